package issue

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const noIssueArtifacts = "GitHub's API has no documented call for issue artifacts"

var issueArtifactKeys = map[string]string{"max-issue-artifacts": noIssueArtifacts, "max-issue-artifact-size": noIssueArtifacts}

type artifactsField struct {
	Artifacts []json.RawMessage `json:"artifacts" is:"internal" help:"Issue artifacts are not supported."`
}

func (f artifactsField) check() error {
	if len(f.Artifacts) > 0 {
		return plan.Refuse("unsupported", "The proposal has artifacts, which would be lost: %s. Put their text in the body.",
			noIssueArtifacts)
	}
	return nil
}

type fieldEntry struct {
	Name  string        `json:"name" is:"required" min:"1" help:"The field's name."`
	Value output.Scalar `json:"value" is:"required" help:"Text, a number, a date as YYYY-MM-DD, or an option's name. Separate several options with commas."`
}

// issueDetails are what a new issue gets once it exists. They are checked before it is created.
type issueDetails struct {
	fields   []op.SetIssueField
	blockers []plan.Ref
}

func newIssueDetails(ctx context.Context, c output.Context, o createIssueOptions, f createIssueFields) (issueDetails, error) {
	var details issueDetails
	for _, entry := range f.Fields {
		operation, err := o.allowedFieldsKey.setting(ctx, c, fieldName{Name: entry.Name}, entry.Value)
		if err != nil {
			return details, err
		}
		if slices.ContainsFunc(details.fields, func(other op.SetIssueField) bool {
			return strings.EqualFold(other.Field.Name, operation.Field.Name)
		}) {
			return details, plan.Refuse("invalid-proposal", "fields has two values for %q. Keep one.", operation.Field.Name)
		}
		operation.Of = c.Self
		details.fields = append(details.fields, operation)
	}
	for _, named := range f.BlockedBy {
		blocker, err := otherIssue(ctx, c, "blocked_by", named.Item)
		switch verdict, _ := errors.AsType[*plan.Verdict](err); {
		case verdict != nil && verdict.Code == codeNoSuchIssue:
			c.Warn("A blocker was left out. %s", verdict.Message)
		case err != nil:
			return details, err
		case blocker.Is(c.Self):
			c.Warn("A blocker was left out: an issue can't block itself.")
		case !slices.ContainsFunc(details.blockers, blocker.Is):
			details.blockers = append(details.blockers, blocker)
		}
	}
	return details, nil
}

// follow adds the steps, each of which needs only the issue.
func (d issueDetails) follow(c output.Context, steps *output.Steps, creation *plan.Step) {
	for _, blocker := range d.blockers {
		steps.FollowUp(op.AddBlocker{To: c.Self, Blocker: blocker})
	}
	for _, o := range d.fields {
		steps.Do(o).After = []*plan.Step{creation}
	}
}

// AssignCopilotToNew starts the coding agent on the new issue if it is among the assignees, with the token that gh-aw passes for that.
func AssignCopilotToNew(c output.Context, steps *output.Steps, assignees []string) {
	switch {
	case !slices.ContainsFunc(assignees, op.IsCopilot):
	case strings.EqualFold(c.Run.Copilot, "false"):
		c.Warn("Copilot was not assigned: GH_AW_ASSIGN_COPILOT is false.")
	default:
		step := steps.FollowUp(op.AssignAgent{To: c.Self})
		if _, held := c.ViewAs(ghaw.AssignAgentToken); held {
			step.Credential = ghaw.AssignAgentToken
		}
	}
}

// CopilotTokens lists the credential with which AssignCopilotToNew assigns the coding agent, for a type's grant.
func CopilotTokens(assignees []string) []plan.Credential {
	if slices.ContainsFunc(assignees, op.IsCopilot) {
		return []plan.Credential{ghaw.AssignAgentToken}
	}
	return nil
}
