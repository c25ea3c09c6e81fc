package output

import (
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// OfSeries reports whether body belongs to the series that a close-older-key, or else this workflow, defines.
func (c Context) OfSeries(body, closeKey string) bool {
	if markers := ghaw.CloseKeyMarkers(closeKey); markers != nil {
		return strings.Contains(body, markers[0])
	}
	// Text that the workflow has added to another's item carries all of its markers but this one.
	id := c.Run.Workflow.ID
	return ghaw.ByWorkflow(body, c.Run.Workflow) && (id == "" || strings.Contains(body, ghaw.Marker("workflow-id", id)))
}

var originMarker = regexp.MustCompile(`<!-- gh-aw-(?:workflow-id|workflow-call-id|tracker-id|close-key|group): [^<>\n]{1,256} -->` +
	`|> - \[x\] expires <!-- gh-aw-expires: [\dTZ:.-]+ --> on [\w ,:]+ UTC`)

// MarkersToKeep are those of the target's body that say whose it is and when it expires. They outlast a replacement of its text.
func (c Context) MarkersToKeep() []string {
	found := originMarker.FindAllString(c.Subject.Body, maxKeptMarkers)
	slices.Sort(found)
	return plan.Without(slices.Compact(found), ghaw.RunMarkers(c.Run, false))
}

const maxKeptMarkers = 10
