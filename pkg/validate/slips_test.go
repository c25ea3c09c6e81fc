package validate

import (
	"strings"
	"testing"
)

func TestSlipIn(t *testing.T) {
	escaped := `## Summary\n\nThe parser reads past the end of empty input.\n\n- Check the length first\n- Add a test`
	for _, body := range []string{
		"@-", " @-\n", "/tmp/body.md", "@/tmp/body", "./out", "../out/x", "~/notes", "body.md", "@comment.txt", `C:\temp\body`,
		"$RUNNER_TEMP/body", "$(cat /tmp/body.md)", escaped,
	} {
		if slipIn(body) == "" {
			t.Errorf("%q passes", body)
		}
	}
	for _, body := range []string{
		"", "-", "/retest", "/area ui/forms", "@octocat", "@acme/docs", "https://example.com/notes.md",
		"See README.md", "`README.md`", "LGTM.", "and/or", `Use \n, not \r\n.`,
		escaped + "\nA second line.", strings.Repeat("Split it at `\\n` and nowhere else. ", 5),
	} {
		if slip := slipIn(body); slip != "" {
			t.Errorf("%q: %s", body, slip)
		}
	}
}
