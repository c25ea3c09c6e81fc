package op

import "github.com/safeoutputs/safe-outputs/internal/plan"

// RestoreBody puts an earlier text back into an item or a comment, byte for byte.
type RestoreBody struct {
	Of   plan.Receipt
	Text string
}

// Describe implements Op.
func (o RestoreBody) Describe() plan.Description {
	return plan.Description{Kind: "restore-body", Action: "Restore a text in", Target: o.Of.Ref,
		Fields: []plan.Field{{Name: "Where", Value: o.Of.URL}, {Name: "Text", Value: o.Text, Format: plan.Markdown}}}
}
