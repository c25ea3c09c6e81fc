package issue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type assignToAgentOptions struct {
	output.IntentKey
	Name             string   `json:"name" default:"copilot" enum:"copilot" help:"The agent to assign if a proposal doesn't say. GitHub has only this one."`
	Allowed          []string `json:"allowed" help:"If set, the only agents that may be assigned."`
	Model            string   `json:"model" help:"Only auto, which leaves the choice to GitHub: its API has no documented place for another."`
	CustomAgent      string   `json:"custom-agent" help:"The custom agent that does the work."`
	Instructions     string   `json:"custom-instructions" help:"Further instructions for the agent."`
	PullRepo         string   `json:"pull-request-repo" help:"The repository in which the agent opens its pull request, in place of the issue's."`
	AllowedPullRepos []string `json:"allowed-pull-request-repos" is:"empty-is-none,no-wildcard" help:"Other repositories that a proposal may name for the pull request. Patterns such as acme/* work."`
	Base             string   `json:"base-branch" help:"The branch that the agent starts from, in place of the default one."`
	IgnoreIfError    bool     `json:"ignore-if-error" help:"Skip a proposal, in place of failing, if the token may not read the item or assign the agent."`
}

type assignToAgentFields struct {
	Agent    string `json:"agent" help:"The agent: copilot."`
	PullRepo string `json:"pull_request_repo" max:"256" help:"The repository for the agent's pull request, if the policy allows several."`
	output.ProposalIntent
}

const noAgentSetting = "GitHub's API has no documented place for it in an assignment"

func init() {
	output.Register(output.Spec[assignToAgentOptions, assignToAgentFields]{
		Type: output.Type{
			Name: "assign_to_agent", Help: "Hand an issue or pull request to the Copilot coding agent. It takes a person's token.", Max: 1,
			Target: output.AssignmentTarget, Repos: true, Token: ghaw.AssignAgentToken,
			Unsupported: map[string]string{"reasoning-effort": noAgentSetting},
			Example:     output.Example{Policy: `{base-branch: develop}`, Proposal: `{"agent": "copilot"}`},
		},
		Configure: func(o *assignToAgentOptions, _ *output.Common) error {
			if o.Model != "" && !strings.EqualFold(o.Model, "auto") {
				return fmt.Errorf("model %q is not supported: %s. Remove it, or use auto", o.Model, noAgentSetting)
			}
			return nil
		},
		Permissions: assignmentPermissions[assignToAgentOptions],
		Grant: func(o assignToAgentOptions) output.Grant {
			return output.Grant{Repos: append([]string{o.PullRepo}, o.AllowedPullRepos...)}
		},
		Locate:  excuseUnreadable,
		Plan:    planAssignToAgent,
		Admit:   admitAgentAssignment,
		Outputs: agentAssignmentOutputs,
	})
}

// excuseUnreadable looks at the target before the engine does, since a token that may not assign often may not read either.
func excuseUnreadable(ctx context.Context, c output.Context, o assignToAgentOptions, _ assignToAgentFields) (plan.Ref, error) {
	if !o.IgnoreIfError || c.Target.Number == 0 {
		return plan.Ref{}, nil
	}
	_, err := c.View.Issue(ctx, c.Target)
	if verdict, ok := errors.AsType[*plan.Verdict](err); ok && (verdict.Code == plan.CodePermission || verdict.Code == plan.CodeBadToken) {
		return plan.Ref{}, plan.Skip(verdict.Code, "%s The policy sets ignore-if-error.", verdict.Message)
	}
	return plan.Ref{}, nil // the engine meets any other error again
}

func planAssignToAgent(ctx context.Context, c output.Context, o assignToAgentOptions, f assignToAgentFields) (_ output.Steps, err error) {
	if agent := cmp.Or(strings.TrimSpace(f.Agent), o.Name); !op.IsCopilot(agent) {
		return nil, plan.Refuse("no-such-agent", "The agent %q is unknown. GitHub has only copilot.", agent)
	}
	if rule := (output.NameLists{Allowed: o.Allowed}).Against(o.Name); rule != "" {
		return nil, plan.Refuse("agent-not-allowed", "%s may not be assigned: %s.", o.Name, rule)
	}
	operation := op.AssignAgent{
		To: c.Target, Base: o.Base, CustomAgent: o.CustomAgent, Instructions: o.Instructions, Optional: o.IgnoreIfError,
	}
	if operation.PullRepo, err = o.pullRepo(c, strings.TrimSpace(f.PullRepo)); err != nil {
		return nil, err
	}
	if operation.Intent, err = c.Intent(ctx, o.IntentKey, output.IntentFields(f.ProposalIntent)); err != nil {
		return nil, err
	}
	return output.Do(operation), nil
}

// pullRepo is empty for the repository of the issue.
func (o assignToAgentOptions) pullRepo(c output.Context, named string) (plan.Repo, error) {
	usual := cmp.Or(o.PullRepo, string(c.Target.Repo))
	repo, err := plan.ParseRepo(cmp.Or(named, usual))
	switch {
	case err != nil:
		return "", plan.Refuse("repo-not-allowed", "%v.", err)
	case !repo.Is(plan.Repo(usual)) && !plan.MatchesAny(o.AllowedPullRepos, string(repo)):
		return "", plan.Refuse("repo-not-allowed",
			"pull_request_repo is %s, and the policy allows only %s. To allow it, add it to allowed-pull-request-repos.",
			repo, strings.Join(append([]string{usual}, o.AllowedPullRepos...), ", "))
	case repo.Is(c.Target.Repo):
		return "", nil
	}
	return repo, nil
}

// admitAgentAssignment refuses a second task on one item, which would look done once the first is.
func admitAgentAssignment(c *output.Draft, _ assignToAgentOptions, earlier []*output.Draft) error {
	pullRepo := func(c *output.Draft) plan.Repo {
		o, _ := c.Steps[0].Op.(op.AssignAgent)
		return o.PullRepo
	}
	at := slices.IndexFunc(earlier, func(other *output.Draft) bool { return other.Target.Is(c.Target) && !pullRepo(other).Is(pullRepo(c)) })
	if at >= 0 {
		return plan.Refuse("already-assigned",
			"Proposal %d assigns the agent to %s for another repository, and an item has the agent only once. "+
				"Use an issue for each repository.", earlier[at].Index, c.Target)
	}
	return nil
}

func agentAssignmentOutputs(o assignToAgentOptions, _ *plan.Run, items []plan.Item) map[string]string {
	var assigned, failures []string
	for _, item := range items {
		kind := "issue"
		if strings.HasSuffix(item.URL, "/pull/"+strconv.Itoa(item.Number)) {
			kind = "pr"
		}
		line := fmt.Sprintf("%s:%d:%s", kind, item.Number, o.Name)
		if item.Outcome.Holds() {
			assigned = append(assigned, line)
		} else if item.Outcome.Lost() {
			failures = append(failures, line+":"+item.Message)
		}
	}
	return map[string]string{
		"assign_to_agent_assigned": strings.Join(assigned, "\n"), "assign_to_agent_assignment_errors": strings.Join(failures, "\n"),
		"assign_to_agent_assignment_error_count": strconv.Itoa(len(failures)),
	}
}
