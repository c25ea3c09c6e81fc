package report

import (
	"encoding/json"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// Difference words a change of policy.
func Difference(d policy.Difference) string {
	var text strings.Builder
	list := func(heading string, findings []policy.Finding) {
		if len(findings) > 0 {
			text.WriteString(heading + "\n")
		}
		for _, finding := range findings {
			text.WriteString("  " + finding.Key + ": " + finding.Message + "\n")
		}
	}
	list("The agent gains, or may gain:", d.Gains)
	list("The agent loses:", d.Losses)
	switch {
	case len(d.Gains) > 0:
		return text.String() + "The new policy is wider."
	case len(d.Losses) > 0:
		return text.String() + "Nothing widens."
	}
	return "The agent gains nothing, and loses nothing."
}

// Checked is what check has found out about one policy.
type Checked struct {
	File string `json:"file"`
	// Job is set for a policy within a workflow.
	Job    string   `json:"job,omitempty"`
	Valid  bool     `json:"valid"`
	Errors []string `json:"errors,omitempty"`
	Staged bool     `json:"staged,omitempty"`
	// Types holds the keys of each type, defaults included.
	Types       map[string]json.RawMessage `json:"types,omitempty"`
	Permissions output.Permissions         `json:"permissions,omitempty"`
	Unevaluated map[string]string          `json:"unevaluated,omitempty"`
	// Narrowed says what a ceiling takes away.
	Narrowed []string         `json:"narrowed,omitempty"`
	Warnings []policy.Finding `json:"warnings,omitempty"`
	Notes    []string         `json:"notes,omitempty"`
}

// Check describes a valid policy, as data and in words.
func Check(file, job string, p *policy.Policy, warnings []policy.Finding) (Checked, string) {
	c := Checked{
		File: file, Job: job, Valid: true, Staged: p.Staged, Types: map[string]json.RawMessage{},
		Permissions: p.Permissions(), Unevaluated: p.Unevaluated, Warnings: warnings, Notes: p.Notes,
	}
	for _, rule := range p.Proposable() {
		c.Types[rule.Key()] = rule.Keys()
	}
	heading := file + " is a valid policy.\n"
	if job != "" {
		heading = "The job " + job + " in " + file + " has a valid policy.\n"
	}
	var text strings.Builder
	text.WriteString(heading + Policy(p))
	if p.Layers != nil {
		c.Narrowed = p.Layers.Narrowed
		text.WriteString(Ceiling(p))
	}
	for _, warning := range warnings {
		text.WriteString("Warning: " + warning.Key + ": " + warning.Message + "\n")
	}
	return c, text.String()
}

// Ceiling says what a ceiling takes from a policy.
func Ceiling(p *policy.Policy) string {
	const rest = "The ceiling's targets, repositories and text rules hold too.\n"
	if len(p.Layers.Narrowed) == 0 {
		return rest
	}
	return "The ceiling narrows the policy:\n  " + strings.Join(p.Layers.Narrowed, "\n  ") + "\n" + rest
}
