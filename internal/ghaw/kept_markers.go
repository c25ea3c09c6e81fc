package ghaw

import (
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

var (
	originMarker = lazy.Regexp(`^<!-- (?:gh-aw-(?:workflow-id|workflow-call-id|tracker-id|close-key|group)|safe-outputs-from)` +
		`: [^<>]{1,256} -->$`)
	expiryMarker = lazy.Regexp(`(?m)^> - \[x\] expires <!-- gh-aw-expires: [\dTZ:.-]+ --> on [\w ,:]+ UTC`)
)

// MarkersToKeep are those of a body that say whose it is and when it expires. They outlast a replacement of its text.
func MarkersToKeep(body string, run *plan.Run) []string {
	found := expiryMarker().FindAllString(body, 1)
	for line := range sanitize.HiddenLines(body) {
		if len(found) < maxKeptMarkers && originMarker().MatchString(line) && !slices.Contains(found, line) {
			found = append(found, line)
		}
	}
	slices.Sort(found)
	return plan.Without(found, RunMarkers(run, false))
}

const maxKeptMarkers = 10

// ExpiryLayout is how people are told when an item expires.
const ExpiryLayout = "Jan 2, 2006, 3:04 PM"

// ExpiryOf reads when a description says that its item expires. A person who clears the line's box has called that off.
func ExpiryOf(body string) (time.Time, bool) {
	_, rest, _ := strings.Cut(expiryMarker().FindString(body), markerOpening("expires"))
	stamp, _, _ := strings.Cut(rest, " ")
	at, err := time.Parse(time.RFC3339, stamp)
	return at, err == nil
}
