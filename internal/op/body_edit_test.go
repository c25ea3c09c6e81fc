package op

import (
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

func TestBodyEditApply(t *testing.T) {
	const opening, closing = "<!-- gh-aw-island-start:ci -->", "<!-- gh-aw-island-end:ci -->"
	const island = opening + "\nnew\n" + closing
	run := plan.RunKey("acme/app", "1")
	sibling, foreign := run.Derive("other").Marker(), plan.RunKey("acme/app", "2").Derive("other").Marker()
	for name, test := range map[string]struct {
		operation      BodyOperation
		existing, want string
	}{
		"append":                       {Append, "old\r\n", "old\r\n\n\n---\n\nnew"},
		"append to nothing":            {Append, " \n", "new"},
		"append after an open fence":   {Append, "````go\nold", "````go\nold\n````\n\n---\n\nnew"},
		"append after open tildes":     {Append, "~~~\n```", "~~~\n```\n~~~\n\n---\n\nnew"},
		"append after an open comment": {Append, "<!-- old", "<!-- old\n-->\n\n---\n\nnew"},
		"append after a quoted fence":  {Append, "> ```\n> old", "> ```\n> old\n\n---\n\nnew"},
		"append after an open script":  {Append, "<script>\n\n```", "<script>\n\n```\n</script>\n\n---\n\nnew"},
		"append after a fence in HTML": {Append, "<center>a\n```", "<center>a\n```\n\n---\n\nnew"},
		"prepend":                      {Prepend, "old", "new\n\n---\n\nold"},
		"prepend to nothing":           {Prepend, "", "new"},
		"replace":                      {Replace, "old\n" + foreign, "new"},
		"replace keeps the run's keys": {Replace, "old\n" + sibling, "new\n\n" + sibling},
		"first island":                 {ReplaceIsland, "old", "old\n\n---\n\n" + island},
		"island":                       {ReplaceIsland, "a\n" + opening + "\nold\n" + closing + "\nb", "a\n" + island + "\nb"},
		"island after a stray opening": {ReplaceIsland, opening + "\nmine\n" + opening + "old" + closing, opening + "\nmine\n" + island},
		"island that lost its opening": {ReplaceIsland, island + "\nmine\n" + closing,
			island + "\nmine\n" + closing + "\n\n---\n\n" + island},
		"island quoted in code": {ReplaceIsland, "```\n" + island + "\n```", "```\n" + island + "\n```\n\n---\n\n" + island},
	} {
		t.Run(name, func(t *testing.T) {
			edit := BodyEdit{Operation: test.operation, Island: "ci", Key: run.Derive("own")}
			if got := edit.Apply(test.existing, "new"); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			filled := edit.Apply(test.existing, strings.Repeat("x", edit.Room(test.existing, 1000)))
			if sanitize.Length(filled) != 1000 {
				t.Errorf("filling the room gave %d units, want 1000", sanitize.Length(filled))
			}
		})
	}
}

func TestAwkwardDescriptionIsEditedQuickly(t *testing.T) {
	for _, unit := range []string{"- ", "[a](", "> 1. ", "`a "} {
		existing, started := strings.Repeat(unit, 60_000/len(unit))+"x\n```", time.Now()
		edited := BodyEdit{Operation: Append}.Apply(existing, "New.")
		if !strings.HasSuffix(edited, "```\n```\n\n---\n\nNew.") || time.Since(started) > 2*time.Second {
			t.Errorf("%q: took %s, and ends in %q", unit, time.Since(started), edited[len(edited)-20:])
		}
	}
}
