package outputs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// ofSeries reports whether body belongs to the series that a close-older-key, or else this workflow, defines.
func (c *Call) ofSeries(body, closeKey string) bool {
	if markers := closeKeyMarkers(closeKey); markers != nil {
		return strings.Contains(body, markers[0])
	}
	// Text that the workflow has added to another's item carries all of its markers but this one.
	id := c.Run.Workflow.ID
	return ByWorkflow(body, c.Run.Workflow) && (id == "" || strings.Contains(body, marker("workflow-id", id)))
}

var originMarker = regexp.MustCompile(`<!-- gh-aw-(?:workflow-id|workflow-call-id|tracker-id|close-key|group): [^<>\n]{1,256} -->` +
	`|> - \[x\] expires <!-- gh-aw-expires: [\dTZ:.-]+ --> on [\w ,:]+ UTC`)

// markersToKeep are those of the target's body that say whose it is and when it expires. They outlast a replacement of its text.
func (c *Call) markersToKeep() []string {
	found := originMarker.FindAllString(c.Subject.Body, maxKeptMarkers)
	slices.Sort(found)
	return plan.Without(slices.Compact(found), runMarkers(c.Run, false))
}

const maxKeptMarkers = 10
