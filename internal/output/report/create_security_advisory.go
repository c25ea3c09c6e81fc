package report

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type advisoryFields struct {
	Summary         output.Title       `json:"summary" is:"required" min:"1" help:"The advisory's title."`
	Description     output.Markdown    `json:"description" is:"required" min:"1" help:"The impact, patches and workarounds, in Markdown."`
	Vulnerabilities []op.Vulnerability `json:"vulnerabilities" is:"required" items:"100" help:"The affected products: at least one."`
	Severity        string             `json:"severity" enum:"critical,high,medium,low" help:"How grave it is."`
	CWEs            []string           `json:"cwe_ids" items:"100" pattern:"^CWE-[1-9][0-9]{0,5}$" help:"The weaknesses, such as CWE-79."`
}

// GitHub's limits, in characters.
const (
	maxAdvisorySummary     = 1024
	maxAdvisoryDescription = 65535
)

func init() {
	output.Register(output.Spec[output.None, advisoryFields]{
		Type: output.Type{
			Name: "create_security_advisory", Max: 1, Footer: true, Reviewable: true, Posts: plan.KindAdvisory,
			OtherJobs: []string{"inputs"},
			Help: "Draft a repository security advisory. " +
				"It needs a github-token with write access to advisories, which a workflow's own token can't have. " +
				"The agent's artifact, result.json and a staged preview hold its text, so mind who can read the run.",
			Example: output.Example{
				Policy: `{max: 1}`,
				Proposal: `{"summary": "Path traversal in the importer", "description": "An archive can write outside its folder.", ` +
					`"severity": "high", ` +
					`"vulnerabilities": [{"package": {"ecosystem": "go", "name": "example.com/app"}, "vulnerable_version_range": "< ` +
					`2.1.1"}]}`,
			},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f advisoryFields) (output.Steps, error) {
			if len(f.Vulnerabilities) == 0 {
				return nil, plan.Refuse("invalid-proposal", "vulnerabilities is empty. Name at least one affected package.")
			}
			summary, cut := c.Text.FitTitle(f.Summary.String(), maxAdvisorySummary)
			if cut {
				c.Warn("The summary was cut to GitHub's limit of %d characters.", maxAdvisorySummary)
			}
			return output.Do(op.DraftAdvisory{
				Repo: c.Target.Repo, Summary: summary, Severity: f.Severity, CWEs: f.CWEs, Vulnerabilities: f.Vulnerabilities,
				Body: c.Body(f.Description, output.Layout{Limit: maxAdvisoryDescription}),
			}), nil
		},
	})
}
