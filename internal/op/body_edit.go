package op

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// BodyOperation says where new text goes in an existing body.
type BodyOperation string

// The operations, as gh-aw names them.
const (
	Append        BodyOperation = "append"
	Prepend       BodyOperation = "prepend"
	Replace       BodyOperation = "replace"
	ReplaceIsland BodyOperation = "replace-island"
)

// BodyEdit is a way to put new text into an existing body.
type BodyEdit struct {
	Operation BodyOperation
	// Island names the part that ReplaceIsland overwrites. It is the workflow's ID.
	Island string
	// Key is the one that the new text carries.
	Key plan.Key
	// Run is the root of the run's other keys, if Key has a root of its own.
	Run plan.Key
}

const rule = "\n\n---\n\n"

// Apply gives existing with added put in. What the operation doesn't overwrite stays byte for byte.
// It doesn't check the size: see Room.
func (e BodyEdit) Apply(existing, added string) string {
	switch e.Operation {
	case Replace:
		return plan.Paragraphs(added, e.keysOfRun(existing))
	case Prepend:
		if strings.TrimSpace(existing) == "" {
			return added
		}
		return added + rule + existing
	case ReplaceIsland:
		opening, closing := ghaw.IslandMarkers(e.Island)
		if start, end, found := e.islandIn(existing); found {
			return existing[:start] + opening + "\n" + plan.Paragraphs(added, e.keysOfRun(existing[start:end])) + "\n" + existing[end:]
		}
		added = opening + "\n" + added + "\n" + closing
	}
	if strings.TrimSpace(existing) == "" {
		return added
	}
	return withBlocksClosed(existing) + rule + added
}

// islandIn gives the positions of the island's two markers.
func (e BodyEdit) islandIn(existing string) (start, end int, found bool) {
	opening, closing := ghaw.IslandMarkers(e.Island)
	// The nearest opening counts, so that one which has lost its closing doesn't take a person's text with it.
	end = strings.LastIndex(existing, closing)
	start = strings.LastIndex(existing[:max(end, 0)], opening)
	return start, end, start >= 0 && !strings.Contains(existing[start:end], closing) && sanitize.Closer(existing[:start]) == ""
}

// Room is how many UTF-16 units of new text fit beside what stays of existing, in a body of at most limit.
func (e BodyEdit) Room(existing string, limit int) int {
	const standIn = "x"
	return limit - sanitize.Length(e.Apply(existing, standIn)) + len(standIn)
}

// keysOfRun saves this run's other keys from text that is overwritten, so that a re-run doesn't redo their edits.
func (e BodyEdit) keysOfRun(overwritten string) string {
	var kept []string
	for _, marker := range slices.Compact(slices.Sorted(sanitize.HiddenLines(overwritten))) {
		if (e.Key.RunIn(marker) || e.Run.RunIn(marker)) && !e.Key.In(marker) {
			kept = append(kept, marker)
		}
	}
	return strings.Join(kept, "\n")
}

// withBlocksClosed ends a code fence or HTML block that was left open. Text after it was cleaned as a document
// of its own: inside an open fence, its code would turn into prose.
func withBlocksClosed(markdown string) string {
	if closer := sanitize.Closer(markdown); closer != "" {
		return markdown + "\n" + closer
	}
	return markdown
}
