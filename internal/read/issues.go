package read

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Issue is REST's form of an issue, with what go-github lacks.
type Issue struct {
	gogithub.Issue
	Type struct {
		Name string `json:"name"`
	} `json:"type"`
	SubIssues struct {
		Total int `json:"total"`
	} `json:"sub_issues_summary"`
}

// refAt reads the repository, and the number if there is one, from an API URL. Where it can't, it keeps assumed.
func refAt(address string, assumed plan.Ref) plan.Ref {
	_, path, _ := strings.Cut(address, "/repos/")
	segments := append(strings.Split(path, "/"), "", "", "")
	if repo, err := plan.ParseRepo(segments[0] + "/" + segments[1]); err == nil && !repo.Is(assumed.Repo) {
		assumed.Repo = repo
	}
	if number, err := strconv.Atoi(segments[3]); err == nil {
		assumed.Number = number
	}
	return assumed
}

// Subject converts an issue that was asked of the repository.
func (i *Issue) Subject(asked plan.Repo) view.Subject {
	subject := view.Subject{
		Ref: refAt(i.GetRepositoryURL(), plan.Ref{Repo: asked, Number: i.GetNumber()}), Kind: plan.KindIssue,
		ID: i.GetID(), NodeID: i.GetNodeID(), URL: i.GetHTMLURL(), Title: i.GetTitle(), Body: i.GetBody(),
		Author: i.GetUser().GetLogin(), Labels: LabelNames(i.Labels), Assignees: Logins(i.Assignees),
		Milestone: i.GetMilestone().GetNumber(), Closed: i.GetState() == "closed", StateReason: i.GetStateReason(),
		Locked: i.GetLocked(), IssueType: i.Type.Name, SubIssues: i.SubIssues.Total, Comments: i.GetComments(),
		CreatedAt: i.GetCreatedAt().Time, ClosedAt: i.GetClosedAt().Time,
	}
	if i.IsPullRequest() {
		subject.Kind = plan.KindPullRequest
	}
	return subject
}

// LabelNames lists the labels' names.
func LabelNames(labels []*gogithub.Label) []string {
	var names []string
	for _, label := range labels {
		names = append(names, label.GetName())
	}
	return names
}

// Logins lists the users' logins.
func Logins(users []*gogithub.User) []string {
	var logins []string
	for _, user := range users {
		logins = append(logins, user.GetLogin())
	}
	return logins
}

// Issue implements view.GitHub.
func (c *Client) Issue(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	subject, err := c.issueAt(ctx, ref.Repo, github.IssuePath(ref))
	if !plan.HasCode(err, plan.CodePermission) {
		return subject, err
	}
	// In a private repository this read takes issues: read even for a pull request, and a reviewer's token has none.
	pull, pullErr := c.Pull(ctx, ref)
	switch {
	case pullErr == nil:
		return &pull.Subject, nil
	case plan.HasCode(pullErr, plan.CodePermission), errors.Is(pullErr, plan.ErrNotFound):
		return nil, err
	}
	return nil, pullErr
}

// Parent reads the issue that ref is a sub-issue of. It gives plan.ErrNotFound if there is none.
func (c *Client) Parent(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	return c.issueAt(ctx, ref.Repo, github.IssuePath(ref)+"/parent")
}

func (c *Client) issueAt(ctx context.Context, repo plan.Repo, path string) (*view.Subject, error) {
	return Get(ctx, c, path, func(issue *Issue) view.Subject { return issue.Subject(repo) })
}

// Issues implements view.GitHub. A token that may read only pull requests gets those.
func (c *Client) Issues(ctx context.Context, query view.IssueQuery) ([]view.Subject, error) {
	return github.Remember(c.Client, fmt.Sprintf("issues %v", query), func() ([]view.Subject, error) {
		filters := url.Values{}
		if query.Creator != "" {
			filters.Set("creator", query.Creator)
		}
		if !query.UpdatedSince.IsZero() {
			filters.Set("since", query.UpdatedSince.UTC().Format(time.RFC3339))
		}
		all, err := newestFirst(ctx, c, "issues", query, filters, func(issue *Issue) view.Subject { return issue.Subject(query.Repo) })
		if !plan.HasCode(err, plan.CodePermission) {
			return all, err
		}
		pulls, pullErr := newestFirst(ctx, c, "pulls", query, url.Values{}, func(pull *gogithub.PullRequest) view.Subject {
			return PullOf(pull, query.Repo).Subject
		})
		if plan.HasCode(pullErr, plan.CodePermission) {
			return nil, err
		}
		return slices.DeleteFunc(pulls, func(pull view.Subject) bool {
			return query.Creator != "" && !strings.EqualFold(pull.Author, query.Creator)
		}), pullErr
	})
}

// newestFirst reads one of a repository's lists as far back as the query reaches.
func newestFirst[Entry any](
	ctx context.Context, c *Client, list string, query view.IssueQuery, values url.Values, convert func(Entry) view.Subject,
) ([]view.Subject, error) {
	maps.Copy(values, url.Values{"state": {query.State}, "sort": {"created"}, "direction": {"desc"}})
	var all []view.Subject
	pages := 0
	err := github.Pages(ctx, c.Client, github.Path("repos/%s/%s", query.Repo, list), values, func(page []Entry) bool {
		for _, entry := range page {
			all = append(all, convert(entry))
		}
		pages++
		return pages != query.Pages && len(all) > 0 && !all[len(all)-1].CreatedAt.Before(query.Since)
	})
	return all, err
}

// Suggestions implements view.GitHub.
func (c *Client) Suggestions(ctx context.Context, ref plan.Ref) ([]view.Suggestion, error) {
	path := github.IssuePath(ref) + "/suggestions"
	return github.Remember(c.Client, path, func() ([]view.Suggestion, error) {
		return github.List(ctx, c.Client, path, url.Values{"state": {"all"}}, func(suggestion view.Suggestion) view.Suggestion {
			return suggestion
		})
	})
}
