package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// previewedStep is an operation as a person is shown it.
type previewedStep struct {
	plan.Operation
	label string
}

// previewedSteps lists what an item would write. The steps that will probably never run come last, and repeat no long text.
func previewedSteps(item plan.Item) []previewedStep {
	var steps, contingent []previewedStep
	seen := map[string]bool{}
	for _, o := range item.Operations {
		if o.Outcome != plan.Previewed {
			continue
		}
		var fields []plan.Field
		for _, field := range o.Fields {
			content := field.Value
			if field.Body != nil {
				content = field.Body.Text
			}
			field.Value = readable(o, field)
			if field.Value != "" && (!o.Contingent || field.Format == "" || !seen[content]) {
				fields = append(fields, field)
			}
			seen[content] = true
		}
		o.Fields = fields
		if o.Contingent {
			contingent = append(contingent, previewedStep{o, stepLabel(o)})
		} else {
			steps = append(steps, previewedStep{o, stepLabel(o)})
		}
	}
	return append(steps, contingent...)
}

// readable is a field's value without our hidden markers and IDs. The agent's own text is always whole.
func readable(o plan.Operation, field plan.Field) string {
	if body := field.Body; body != nil {
		if o.Contingent {
			return body.Text
		}
		return plan.Paragraphs(sanitize.WithoutHiddenLines(body.Header), body.Text, sanitize.WithoutHiddenLines(body.Footer))
	}
	if at := slices.IndexFunc(o.Related, func(ref plan.Ref) bool { return ref.String() == field.Value }); at >= 0 {
		return o.Related[at].Label()
	}
	return field.Value
}

// stepLabel says what an operation does, and when.
func stepLabel(o plan.Operation) string {
	switch {
	case o.SharedWith != nil:
		return fmt.Sprintf("%s, together with proposal %d", o.Summary(), *o.SharedWith)
	case o.Contingent:
		return "Only if GitHub refuses the proposal: " + o.Summary()
	case o.Fallback:
		return "In place of what was proposed: " + o.Summary()
	}
	return o.Summary()
}

// gist is the start of what an item writes, or else of why it doesn't.
func gist(item plan.Item) string {
	candidates := []string{item.Code, item.Message, item.Gist}
	if item.Outcome == plan.Previewed {
		candidates = []string{item.Gist} // an approver needs this more than the code awaits-approval
	}
	var firstFields []string
	for _, o := range item.Operations {
		if o.Role != plan.Main || o.Contingent && o.Outcome == plan.Previewed {
			continue
		}
		candidates = append(candidates, o.Title)
		if len(o.Fields) > 0 {
			firstFields = append(firstFields, ownText(o.Fields[0]))
		}
	}
	for _, text := range slices.Concat(candidates, firstFields) {
		if line, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); line != "" {
			return sanitize.Clip(strings.ReplaceAll(line, "&lt;", "<"), 80) // as a reader will see it
		}
	}
	return ""
}

// ownText is a field's value without the header and the footer that we add.
func ownText(field plan.Field) string {
	if field.Body != nil {
		return field.Body.Text
	}
	return field.Value
}
