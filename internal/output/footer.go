package output

import (
	"slices"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func (c Context) frame() ghaw.Frame {
	frame := ghaw.Frame{Run: c.Run, Messages: *c.Messages, Repo: c.Target.Repo, Kind: c.Type.Creates}
	if c.Subject != nil && c.Subject.Kind == plan.KindDiscussion {
		frame.Kind = plan.KindDiscussion
	}
	return frame
}

func (c Context) header() string { return c.frame().Header() }

func (c Context) footer(layout Layout) string {
	// Text that is added to another's post must not say whose that is.
	if from := c.From(); from != "" && (layout.comment || c.Type.Counted() != "") {
		layout.Markers = append(slices.Clip(layout.Markers), from.Marker())
	}
	return c.frame().Footer(ghaw.Footer{
		Attributed: !layout.Bare && !IsFalse(c.Common.Footer), Standalone: layout.Standalone,
		Expires: time.Duration(layout.Expires) * time.Hour, Template: c.Common.BodyFooter, Markers: layout.Markers,
	})
}

// Expand fills the placeholders of one of the policy's templates.
func (c Context) Expand(template string) string { return c.frame().Expand(template) }

// MarkersToKeep are those of the target's body that outlast a replacement of its text.
func (c Context) MarkersToKeep() []string { return ghaw.MarkersToKeep(c.Subject.Body, c.Run) }
