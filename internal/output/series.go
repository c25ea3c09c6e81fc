package output

import (
	"regexp"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

var (
	originMarker = regexp.MustCompile(`^<!-- gh-aw-(?:workflow-id|workflow-call-id|tracker-id|close-key|group): [^<>]{1,256} -->$`)
	expiryMarker = regexp.MustCompile(`(?m)^> - \[x\] expires <!-- gh-aw-expires: [\dTZ:.-]+ --> on [\w ,:]+ UTC`)
)

// MarkersToKeep are those of the target's body that say whose it is and when it expires. They outlast a replacement of its text.
func (c Context) MarkersToKeep() []string {
	found := expiryMarker.FindAllString(c.Subject.Body, 1)
	for line := range sanitize.HiddenLines(c.Subject.Body) {
		if len(found) < maxKeptMarkers && originMarker.MatchString(line) && !slices.Contains(found, line) {
			found = append(found, line)
		}
	}
	slices.Sort(found)
	return plan.Without(found, ghaw.RunMarkers(c.Run, false))
}

const maxKeptMarkers = 10
