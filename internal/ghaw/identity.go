package ghaw

import (
	"net/url"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// The tests in this file read only the markers that stand where we and gh-aw put them. Pass them to view.Ours, which checks the author.

// PostedFor tests whether a comment or a review ends in the markers of this workflow, or of one with one of the other IDs.
// A reply that quotes them, or has anything to say after them, doesn't.
func PostedFor(workflow plan.Workflow, otherIDs ...string) func(text string) bool {
	return func(text string) bool {
		markers := slices.Collect(sanitize.LastHiddenLines(text))
		if len(markers) == 1 && strings.HasPrefix(markers[0], plan.KeyOpening) {
			// We have added a line ourselves, as to a status comment, so the markers stand further up.
			markers = slices.Collect(sanitize.HiddenLines(text))
		}
		return namesWorkflow(markers, workflow) || slices.ContainsFunc(otherIDs, func(id string) bool { return namesID(markers, id) })
	}
}

// OpenedFor tests whether a description is of the series that a close-older-key, or else this workflow, defines.
// People and other apps add to descriptions, so text may follow the markers.
func OpenedFor(workflow plan.Workflow, closeKey string) func(text string) bool {
	own := CloseKeyMarkers(closeKey)
	return func(text string) bool {
		if own != nil {
			return sanitize.HasHiddenLine(text, own[0])
		}
		// Text that the workflow has added to another's item carries all of its markers but this one.
		return sanitize.HasHiddenLine(text, Marker("workflow-id", workflow.ID)) && MarkedFor(workflow)(text)
	}
}

// MarkedFor tests whether a text carries this workflow's markers, whatever follows them.
func MarkedFor(workflow plan.Workflow) func(text string) bool {
	return func(text string) bool { return namesWorkflow(slices.Collect(sanitize.HiddenLines(text)), workflow) }
}

// HasMarker reports whether text carries a marker of this name, whatever its value.
func HasMarker(text, name string) bool { return sanitize.HasHiddenLine(text, markerOpening(name)) }

// GoesOnAfterMarkers reports whether a comment holds a workflow's markers and doesn't end in any, as a reply that repeats ours.
func GoesOnAfterMarkers(text string) bool {
	return HasMarker(text, "agentic-workflow") && len(slices.Collect(sanitize.LastHiddenLines(text))) == 0
}

// namesWorkflow goes by the caller where both sides name one, since several callers can share a reusable workflow.
func namesWorkflow(markers []string, workflow plan.Workflow) bool {
	namesCaller := func(marker string) bool {
		return strings.HasPrefix(marker, markerOpening("workflow-call-id")) || strings.HasPrefix(marker, reviewCallOpening)
	}
	if id := workflow.CallerID; id != "" && slices.ContainsFunc(markers, namesCaller) {
		return slices.Contains(markers, Marker("workflow-call-id", id)) || slices.Contains(markers, ReviewCallMarker(id))
	}
	return namesID(markers, workflow.ID)
}

var combinedMarker = lazy.Regexp(`^<!-- gh-aw-agentic-workflow: .*?workflow_id: ([^,]*?)(?:,| -->)`)

func namesID(markers []string, id string) bool {
	return id != "" && slices.ContainsFunc(markers, func(marker string) bool {
		match := combinedMarker().FindStringSubmatch(marker)
		return match != nil && match[1] == id || marker == Marker("workflow-id", id)
	})
}

const reviewCallOpening = "[gh-aw-workflow-call-id]: # "

// asURIComponent turns Go's query escaping into JavaScript's encodeURIComponent, which gh-aw's marker is spelt in.
var asURIComponent = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")

// ReviewCallMarker names the calling workflow in a review.
func ReviewCallMarker(callerID string) string {
	return reviewCallOpening + `"` + asURIComponent.Replace(url.QueryEscape(callerID)) + `"`
}
