package issue

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type assignToUserOptions struct {
	output.NameLists
	output.IntentKey
	UnassignFirst bool `json:"unassign-first" help:"Replace the present assignees, in place of adding to them."`
}

type assigneesFields struct {
	Assignees []string `json:"assignees" items:"10" help:"The people's logins."`
	Assignee  string   `json:"assignee" help:"One login, in place of the list."`
}

func (f assigneesFields) named() []string { return append(slices.Clip(f.Assignees), f.Assignee) }

// checkNamed skips a proposal whose list is empty.
func (f assigneesFields) checkNamed() error {
	if f.Assignees != nil && len(f.Assignees) == 0 && f.Assignee == "" {
		return plan.Skip("no-assignees", "The proposal lists no assignees.")
	}
	return nil
}

type assignToUserFields struct {
	assigneesFields
	output.ProposalIntent
}

// assignmentPermissions asks for pull requests only where the policy does, since gh-aw's compiler never does.
func assignmentPermissions[O any](_ O, common output.Common) output.Permissions {
	permissions := output.OnKinds(common.Kinds(output.AssignmentTarget))
	if !output.IsTrue(common.PullRequests) && !output.IsFalse(common.Issues) {
		delete(permissions, "pull-requests")
	}
	return permissions
}

func init() {
	output.Register(output.Spec[assignToUserOptions, assignToUserFields]{
		Type: output.Type{
			Name: "assign_to_user", Help: "Assign people to an issue or pull request. max also caps the people in one proposal.", Max: 1,
			Target: output.AssignmentTarget, Repos: true,
			Example: output.Example{Policy: `{allowed: [octocat, hubot]}`, Proposal: `{"assignees": ["octocat"]}`},
		},
		Permissions: assignmentPermissions[assignToUserOptions],
		Grant: func(o assignToUserOptions) output.Grant {
			return output.Grant{Lists: output.SharedLists{Assignees: o.NameLists}}
		},
		Plan: func(ctx context.Context, c output.Context, o assignToUserOptions, f assignToUserFields) (output.Steps, error) {
			if err := f.checkNamed(); err != nil {
				return nil, err
			}
			people := atMostMax(c, assignable(c, f.named(), o.NameLists))
			if len(people) == 0 {
				return nil, c.NoneLeft("assignee")
			}
			intent, err := c.Intent(ctx, o.IntentKey, output.IntentFields(f.ProposalIntent))
			if err != nil {
				return nil, err
			}
			var steps output.Steps
			steps.Do(op.Assign{To: c.Target, Logins: people, Intent: intent})
			if o.UnassignFirst && !intent.Suggest {
				// It comes second, so that a failure doesn't leave the item with nobody.
				steps.Do(op.Unassign{From: c.Target, Logins: people, AllBut: true})
			}
			return steps, nil
		},
		Outputs: output.AnyHolds[assignToUserOptions]("assigned"),
	})
}

// atMostMax keeps the first max of the people, as gh-aw does, and warns of the others.
func atMostMax(c output.Context, people []string) []string {
	if c.Max < 0 || len(people) <= c.Max {
		return people
	}
	c.Warn("These people were left out, since max is %d: %s. Raise max under %s:.", c.Max, strings.Join(people[c.Max:], ", "), c.Type.Key())
	return people[:c.Max]
}

var loginPattern = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9_-]{0,38}(\[bot\])?$`)

// logins spells names as GitHub lists assignees.
func logins(names []string) []string {
	spelt := slices.Clone(names) // an absent allow list stays nil
	for i, name := range names {
		spelt[i] = strings.TrimPrefix(strings.TrimSpace(name), "@")
		if op.IsCopilot(spelt[i]) {
			spelt[i] = op.Copilot
		}
	}
	return spelt
}

// permittedLogins keeps the well-formed logins that the lists allow, and warns of the others.
func permittedLogins(c output.Context, names []string, lists output.NameLists) []string {
	wellFormed := slices.DeleteFunc(logins(names), func(login string) bool {
		if login != "" && !loginPattern().MatchString(login) {
			c.Warn("The assignee %q was left out: it is no GitHub login.", login)
		}
		return !loginPattern().MatchString(login)
	})
	return c.Permitted("assignee", wellFormed, output.NameLists{
		Allowed: loginPatterns(lists.Allowed), Blocked: loginPatterns(lists.Blocked),
	})
}

// loginPatterns spells a policy's list as logins does the names that are held against it.
func loginPatterns(patterns []string) []string {
	spelt := logins(patterns)
	if plan.MatchesAny(spelt, "copilot-swe-agent[bot]") && !plan.MatchesAny(spelt, op.Copilot) {
		spelt = append(spelt, op.Copilot)
	}
	return spelt
}

// assignable is permittedLogins without the coding agent, whose assignment starts work and has a type of its own.
func assignable(c output.Context, names []string, lists output.NameLists) []string {
	people := permittedLogins(c, names, lists)
	if slices.Contains(people, op.Copilot) {
		c.Warn("Copilot is not assigned this way: use assign_to_agent.")
	}
	return WithoutCopilot(people)
}

// WithoutCopilot leaves out the coding agent, which takes another request than people do.
func WithoutCopilot(logins []string) []string {
	return slices.DeleteFunc(slices.Clone(logins), op.IsCopilot)
}
