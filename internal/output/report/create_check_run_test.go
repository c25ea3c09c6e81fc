package report

import (
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func TestCheckTextFitsGitHubsLimitInBytes(t *testing.T) {
	for _, c := range []struct {
		unit  string
		count int
		whole bool
	}{{"a", 60_000, true}, {"漢", 20_000, true}, {"a", 70_000, false}, {"é", 40_000, false}, {"漢", 30_000, false}, {"🙂", 20_000, false}} {
		call := output.Context{Run: &plan.Run{}, Notes: output.NewNotes(&plan.Item{}, &output.Texts{})}.Copy()
		text := strings.Repeat(c.unit, c.count)
		body := call.Body(call.Markdown(text, "summary"), output.Layout{Bare: true, Limit: checkTextRoom(text)})
		if size := len(body.Draft()); size > 65535 || (body.Text == text) != c.whole {
			t.Errorf("%d times %q: %d of %d bytes are kept, in a body of %d", c.count, c.unit, len(body.Text), len(text), size)
		}
	}
}
