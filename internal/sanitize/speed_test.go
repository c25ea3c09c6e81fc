package sanitize_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// awkward lists units that, repeated, cost other Markdown parsers quadratic time.
var awkward = []string{
	"[", "[a](", "[a](<b", "[a](b \"", "![[]()", "[^", "[r]: /x\n", "]", "> ", "- ", "- a\n  ", "*a _", "´", "´ ´´ ´´´ ", "\\´",
	"<", "<a ", "<a b=\"", "<b>", "</b>", "<details>\n", "<!--", "<?", "<![CDATA[", "&#", "&a", "|", "a|b\n-|-\n", "-|\n",
	"@a", "@a ", "@<b>", "#1", "a/#", "fix #1 ", " /a", "https://a.example[", "https://github.com/(", "(www.a", "[https://github.com@",
	"\u200d", "\x1b[", "ghp_", "ghs_1_eyJ", "-----BEGIN PRIVATE KEY-----\n", "<!-- gh-aw-", "[gh-aw-", "- [x] expires on\n", "#aw_id",
	"#aw_id ", "a\n\n", "a\r",
	"´´´suggestion\na\n´´´\n", "-glpat-EXAMPLE", "-sk-proj-EXAMPLE",
	"-----BEGIN PGP PRIVATE KEY BLOCK----- Comment: a", "<!-- gh-aw-a:", "[ ](#a)", "<a></a>", "[skip ", "fixes:",
}

func repeated(unit string, size int) string {
	return strings.Repeat(ticks(unit), size/len(ticks(unit)))
}

func timeOfAll(text string) time.Duration {
	start := time.Now()
	cleaned, _ := rules.Markdown(text)
	sanitize.FindInProse(cleaned, temporaryID)
	rules.Fit(cleaned, 1000)
	rules.Title(text)
	rules.CommitMessage(text)
	sanitize.Closer(text)
	return time.Since(start)
}

// Eight times the text takes a quadratic pass 64 times as long. A busy machine gets several tries.
// Below 8 KiB, regexp changes to a quicker engine, which would skew the ratio.
func TestAwkwardTextTakesLinearTime(t *testing.T) {
	const small, factor, allowed, tries = 8 << 10, 8, 24, 8
	for _, unit := range awkward {
		ratio := time.Duration(allowed + 1)
		for try := 0; try < tries && ratio > allowed; try++ {
			ratio = timeOfAll(repeated(unit, small*factor)) / timeOfAll(repeated(unit, small))
		}
		if ratio > allowed {
			t.Errorf("%d times as much of %q took %d times as long", factor, unit, ratio)
		}
	}
}

func BenchmarkMarkdown(b *testing.B) {
	report := strings.Join(harmless[:3], "\n\n") + "\n\nA sentence with a [link](https://github.com/a) for @login-a and @b.\n\n"
	for i, unit := range append([]string{report}, awkward...) {
		text := repeated(unit, 1<<20)
		name := fmt.Sprintf("%q", unit)
		if i == 0 {
			name = "report"
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				rules.Markdown(text)
			}
		})
	}
}

func BenchmarkRedact(b *testing.B) {
	patch := repeated("+\tif err := task-runner.Start(ctx); err != nil { // ASIA, npm_config, ghost\n", 8<<20)
	b.SetBytes(int64(len(patch)))
	for b.Loop() {
		rules.Secrets.Redact(patch)
	}
}
