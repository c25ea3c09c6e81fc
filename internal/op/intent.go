package op

import (
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Intent is the agent's grounds for a change to an issue, which GitHub shows to maintainers.
type Intent struct {
	Rationale string
	// Confidence is LOW, MEDIUM or HIGH.
	Confidence string
	// Suggest leaves the change to a maintainer's approval.
	Suggest bool
}

// Grounds words the rationale and confidence for a change to subject. It is empty without either.
func (i Intent) Grounds(subject string) string {
	if i.Confidence != "" {
		subject += " (" + strings.ToLower(i.Confidence) + " confidence)"
	} else if i.Rationale == "" {
		return ""
	}
	return strings.TrimSuffix(subject+": "+i.Rationale, ": ")
}

// With describes a change by its fields, followed by the intent.
func (i Intent) With(fields ...plan.Field) []plan.Field {
	if i.Suggest {
		fields = append(fields, plan.Field{Name: "Only suggested", Value: "a maintainer decides"})
	}
	return plan.Fields(append(fields, plan.Field{Name: "Rationale", Value: i.Rationale},
		plan.Field{Name: "Confidence", Value: strings.ToLower(i.Confidence)})...)
}
