package e2e

import (
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// appending sets up one append to a description that holds existing.
func appending(t *testing.T, existing, text string) *trial {
	t.Helper()
	r, err := newRig(t.TempDir())
	t.Cleanup(r.github.Close)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.github.Seed("issues: {7: {body: " + show(existing) + "}}"); err != nil {
		t.Fatal(err)
	}
	r.env["INPUT_POLICY-FILE"], r.env["INPUT_AGENT-OUTPUT"] = r.path("policy.yml"), r.path("agent_output.json")
	return &trial{
		rig: r, t: t, policy: map[string]any{"update-issue": nil}, items: []map[string]any{{"type": "update_issue", "body": text}},
	}
}

func TestAnAppendIsCutToTheRoomThatIsLeft(t *testing.T) {
	t.Parallel()
	existing, text := strings.Repeat("A person's words. ", 3000), strings.Repeat("Ещё 🙂 ", 5000)+"end"
	tr := appending(t, existing, text)
	first := tr.mustPass(tr.run())
	tr.github.Inspect(func(state *githubtest.State) {
		body := state.Repos[githubtest.Home].Issues[7].Body
		if length := sanitize.Length(body); !strings.HasPrefix(body, existing+"\n\n---\n\nЕщё") || length > plan.MaxBody ||
			length < plan.MaxBody-1000 {
			t.Errorf("the description has %d units, and ends in %q", length, body[len(body)-500:])
		}
	})
	if item := first.result.Items[0]; item.Text != text || len(item.Warnings) != 1 {
		t.Errorf("the result keeps %d bytes, with the warnings %q", len(item.Text), item.Warnings)
	}

	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	if second := tr.mustPass(tr.run()); len(second.writes()) > 0 || second.result.Digest != first.result.Digest {
		t.Errorf("the re-run wrote %q, with the digest %s for %s", second.writes(), second.result.Digest, first.result.Digest)
	}
}

func TestAFullDescriptionIsNotCut(t *testing.T) {
	t.Parallel()
	appending(t, strings.Repeat("x", plan.MaxBody-10), "One more thing.").mustRefuse("body-full")
}
