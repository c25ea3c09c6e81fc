// Package review holds the output types that review pull requests.
package review

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type addReviewerOptions struct {
	Users []string `json:"allowed-reviewers" alias:"allowed,reviewers" help:"If set, the only people who may be asked. * stands for any text, and case is ignored. If only teams are listed, no person may."`
	Teams []string `json:"allowed-team-reviewers" alias:"team-reviewers" help:"If set, the only teams that may be asked, by slug. If only people are listed, no team may."`
}

type addReviewerFields struct {
	Users []string `json:"reviewers" max:"100" items:"100" help:"Logins. copilot stands for GitHub's own reviewer."`
	Teams []string `json:"team_reviewers" max:"140" items:"100" help:"The slugs of teams of the repository's owner."`
}

func init() {
	output.Register(output.Spec[addReviewerOptions, addReviewerFields]{
		Type: output.Type{
			Name: "add_reviewer", Help: "Ask people, teams or Copilot to review a pull request. " +
				"max also caps the people, and the teams, in one proposal.", Max: 3,
			Target: output.PullTarget, Repos: true,
			Example: output.Example{Policy: `{allowed-reviewers: [octocat, copilot]}`, Proposal: `{"reviewers": ["copilot"]}`},
		},
		Configure: func(o *addReviewerOptions, _ *output.Common) error {
			// Either list closes the other, or a team would be a way round a list of people.
			if o.Users != nil || o.Teams != nil {
				o.Users, o.Teams = append([]string{}, o.Users...), append([]string{}, o.Teams...)
			}
			return nil
		},
		Reads: func(c output.Context, _ addReviewerOptions, _ addReviewerFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.Pull)}
		},
		Plan:    planAddReviewer,
		Outputs: reviewersAdded,
	})
}

func reviewersAdded(_ addReviewerOptions, _ *plan.Run, items []plan.Item) map[string]string {
	var logins []string
	for _, held := range output.HeldOperations[op.RequestReviewers](items...) {
		logins = append(logins, plan.Without(held.Op.Users, logins)...)
	}
	return map[string]string{"reviewers_added": strings.Join(logins, "\n")}
}

func planAddReviewer(_ context.Context, c output.Context, o addReviewerOptions, f addReviewerFields) (output.Steps, error) {
	switch {
	case f.Users == nil && f.Teams == nil:
		return nil, plan.Refuse("invalid-proposal", "The proposal names nobody. Give reviewers or team_reviewers.")
	case len(f.Users)+len(f.Teams) == 0:
		return nil, plan.Skip("no-reviewers", "The proposal lists no reviewers.")
	}
	users := c.Permitted("reviewer", withoutPrefix(f.Users, ""), output.NameLists{Allowed: o.Users})
	teams := c.Permitted("team", withoutPrefix(f.Teams, c.Target.Repo.Owner()+"/"), output.NameLists{Allowed: o.Teams})
	if at := slices.IndexFunc(users, func(login string) bool { return strings.EqualFold(login, c.Subject.Author) }); at >= 0 {
		if len(users)+len(teams) == 1 {
			return nil, plan.Skip("reviewer-is-author", "%s wrote the pull request, and so can't be asked to review it.", users[at])
		}
		c.Warn("The reviewer %q was left out: they wrote the pull request.", users[at])
		users = slices.Delete(users, at, at+1)
	}
	switch most := max(len(users), len(teams)); {
	case most == 0:
		return nil, c.NoneLeft("reviewer")
	case c.Max > 0 && most > c.Max:
		return nil, plan.Refuse("too-many-reviewers",
			"The proposal asks %d people or teams, and max is %d. Name fewer, or raise max under add-reviewer:.", most, c.Max)
	}
	return output.Do(op.RequestReviewers{On: c.Target, Users: users, Teams: teams}), nil
}

// withoutPrefix reads names that are written as mentions, such as @octocat and @acme/docs.
func withoutPrefix(names []string, owner string) []string {
	bare := make([]string, len(names))
	for i, name := range names {
		bare[i] = strings.TrimPrefix(strings.TrimPrefix(name, "@"), owner)
	}
	return bare
}
