// Package report holds the output types that report findings, or on the run itself.
package report

import (
	"cmp"
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type createCheckRunOptions struct {
	Name          string          `json:"name" max:"256" help:"The check's name. The default is the workflow's, followed by (Result)."`
	Output        checkRunOutput  `json:"output" help:"Stands in for what a proposal leaves out."`
	OutputTitle   output.Title    `json:"output-title" is:"compiled" help:"The title, if the proposal has none."`
	OutputSummary output.Markdown `json:"output-summary" is:"compiled" help:"The summary, if the proposal has none."`
}

type checkRunOutput struct {
	Title   output.Title    `json:"title" help:"The title, if the proposal has none."`
	Summary output.Markdown `json:"summary" help:"The summary, if the proposal has none."`
}

type createCheckRunFields struct {
	Conclusion string          `json:"conclusion" is:"required" enum:"success,failure,neutral,cancelled,skipped,timed_out,action_required" help:"How the check ended."`
	Title      output.Title    `json:"title" help:"The result, in one line. It is required unless the policy has one."`
	Summary    output.Markdown `json:"summary" help:"The result, in Markdown. It is required unless the policy has one."`
	Text       output.Markdown `json:"text" help:"The details, in Markdown."`
}

func init() {
	output.Register(output.Spec[createCheckRunOptions, createCheckRunFields]{
		Type: output.Type{
			Name: "create_check_run", Max: 1, Reviewable: true,
			Help:   "Report a completed check on the triggering pull request's head, or else on the commit that the agent read.",
			Target: output.Target{Kinds: []plan.Kind{plan.KindPullRequest}, Field: "pull_request_number", Optional: true},
			Example: output.Example{
				Policy:   `{name: Security review}`,
				Proposal: `{"conclusion": "success", "title": "No findings", "summary": "The change touches no trust boundary."}`,
			},
		},
		// Without a target too, a proposal may name the triggering pull request, which is then read.
		Permissions: func(createCheckRunOptions, output.Common) output.Permissions {
			return output.Permissions{"checks": "write", "pull-requests": "read"}
		},
		Configure: func(o *createCheckRunOptions, common *output.Common) error {
			o.Output = checkRunOutput{cmp.Or(o.Output.Title, o.OutputTitle), cmp.Or(o.Output.Summary, o.OutputSummary)}
			if common.Filters() {
				common.Target = cmp.Or(common.Target, output.Triggering) // filters need a pull request to look at
			}
			return nil
		},
		Grant: func(createCheckRunOptions) output.Grant { return output.Grant{Trigger: true} },
		Plan:  planCreateCheckRun,
	})
}

func planCreateCheckRun(ctx context.Context, c output.Context, o createCheckRunOptions, f createCheckRunFields) (output.Steps, error) {
	title, summary := cmp.Or(f.Title, o.Output.Title), cmp.Or(f.Summary, o.Output.Summary)
	if title.String() == "" || summary.Blank() {
		return nil, plan.Refuse("invalid-proposal",
			"A check needs a title and a summary. Give them in the proposal, or under output: in the policy.")
	}
	if c.Target.Number == 0 && c.Target.Pending == "" && triggerIsPull(ctx, c) {
		c.Target = c.Run.Trigger.Ref
	}
	sha, err := checkedCommit(ctx, c)
	if err != nil {
		return nil, err
	}
	// GitHub lists a check that is named like the workflow as if it were the workflow's own.
	name := cmp.Or(o.Name, c.Run.Workflow.Name)
	if name == c.Run.Workflow.Name {
		name += " (Result)"
	}
	operation := op.CreateCheckRun{
		On: c.Target, SHA: sha, Name: name, Conclusion: f.Conclusion, Title: c.Title("", title),
		Summary: c.Body(summary, output.Layout{Bare: true, Limit: checkTextRoom(summary.String())}),
	}
	if !f.Text.Blank() {
		details := c.Body(f.Text, output.Layout{Bare: true, Limit: checkTextRoom(f.Text.String())})
		operation.Details = plan.Body{Text: details.Text, Cites: details.Cites}
	}
	return output.Do(operation), nil
}

// triggerIsPull reports whether a pull request in the check's repository triggered the run. A failed look counts as yes,
// so that the check fails in turn, and doesn't land on another commit.
func triggerIsPull(ctx context.Context, c output.Context) bool {
	trigger := c.Run.Trigger
	switch {
	case trigger.Number == 0 || !trigger.Repo.Is(c.Target.Repo):
		return false
	case trigger.Kind != "":
		return trigger.Kind == plan.KindPullRequest
	}
	_, err := c.View.Pull(ctx, trigger.Ref)
	return !errors.Is(err, plan.ErrNotFound)
}

// checkTextRoom turns GitHub's limit on a check's text, which counts bytes, into UTF-16 units, each of at most three bytes.
func checkTextRoom(text string) int {
	const limit, frameSlack = 65535, 1024
	return max(limit-frameSlack-(len(text)-sanitize.Length(text)), limit/3)
}

// checkedCommit prefers the commit that the agent read to a pull request's present head: a verdict is on what was seen.
func checkedCommit(ctx context.Context, c output.Context) (string, error) {
	var sha string
	var err error
	switch {
	case c.Target.Pending != "":
		return "", plan.Refuse("target-wrong-kind", "%s has no commit yet. A check can be reported only on a pull request that exists.",
			c.Target)
	case c.Target.Number == 0:
		sha = cmp.Or(c.Run.HeadSHA, c.Run.SHA)
		if sha == "" {
			_, err = c.View.Login(ctx) // only to learn whether this is an offline preview, which needs no commit
		}
	case c.Run.Trigger.Is(c.Target) && c.Run.HeadSHA != "":
		sha = c.Run.HeadSHA
	default:
		var pull *view.Pull
		if pull, err = c.View.Pull(ctx, c.Target); err == nil {
			sha = pull.HeadSHA
		}
	}
	switch {
	case c.Offline(err, "which commit the check is on"):
		return "", nil
	case err == nil && sha == "":
		return "", plan.Refuse("target-missing",
			"No commit is known to report the check on. Pass head-sha, or set the type's target to a pull request.")
	}
	return sha, err
}
