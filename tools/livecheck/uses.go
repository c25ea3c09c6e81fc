package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// use is one proposal, and how to see its effect on GitHub.
type use struct {
	name, fields string
	// lacks says why the repository can't take the proposal.
	lacks error
	// effects counts the times that the effect is there. With active, it leaves out those that are closed or hidden.
	effects func(ctx context.Context, active bool) (int, error)
	// final marks what undo doesn't take back.
	final bool
}

func (c *check) uses() []use {
	var lacksPulls, lacksDiscussions error
	if c.Pull == 0 {
		lacksPulls = noPulls
	}
	if !c.HasDiscussions {
		lacksDiscussions = noDiscussions
	}
	fill := strings.NewReplacer("MARK", c.mark,
		"ISSUE", strconv.Itoa(c.Issue), "SPARE", strconv.Itoa(c.Spare), "PULL", strconv.Itoa(c.Pull))
	all := []use{
		{name: "create_issue", fields: `"title": "MARK issue", "body": "Made by the live check.", "temporary_id": "aw_new"`,
			effects: c.titled("issue")},
		{name: "add_comment", fields: `"item_number": ISSUE, "body": "MARK has made #aw_new."`, effects: c.comments},
		{name: "add_labels", fields: `"item_number": ISSUE, "labels": ["` + label + `"]`,
			effects: c.onIssue(c.Issue, func(issue *gogithub.Issue) int { return count(issue.Labels, named(label)) })},
		{name: "remove_labels", fields: `"item_number": ISSUE, "labels": ["MARK"]`,
			effects: c.onIssue(c.Issue, func(issue *gogithub.Issue) int { return 1 - count(issue.Labels, named(c.mark)) })},
		{name: "update_issue", fields: `"issue_number": ISSUE, "operation": "append", "body": "MARK was here."`,
			effects: c.onIssue(c.Issue, func(issue *gogithub.Issue) int { return strings.Count(issue.GetBody(), " was here.") })},
		{name: "close_issue", fields: `"issue_number": SPARE`,
			effects: c.onIssue(c.Spare, func(issue *gogithub.Issue) int { return strings.Count(issue.GetState(), "closed") })},
		{name: "create_check_run", fields: `"conclusion": "neutral", "title": "MARK", "summary": "Made by the live check."`,
			effects: c.checkRuns, final: true},
		{name: "upload_artifact", fields: `"path": "report.txt", "name": "MARK"`, effects: c.artifacts, final: true},
		{name: "create_discussion", fields: `"title": "MARK discussion", "body": "Made by the live check."`,
			lacks: lacksDiscussions, effects: c.countDiscussions},
		{name: "create_pull_request", fields: `"title": "MARK pull request", "body": "Made by the live check.", "branch": "MARK-new"`,
			lacks: lacksPulls, effects: c.titled("pull request")},
		{name: "push_to_pull_request_branch", fields: `"pull_request_number": PULL, "branch": "MARK", "message": "Add a file."`,
			lacks: lacksPulls, effects: c.commits, final: true},
		{name: "create_pull_request_review_comment",
			fields: `"pull_request_number": PULL, "path": "` + reviewed + `", "line": 1, "body": "MARK"`,
			lacks:  lacksPulls, effects: c.findings},
		{name: "submit_pull_request_review", fields: `"pull_request_number": PULL, "event": "COMMENT", "body": "MARK"`,
			lacks: lacksPulls, effects: c.reviews, final: true},
	}
	for i := range all {
		all[i].fields = fill.Replace(all[i].fields)
	}
	return all
}

// verify comes after the action's two runs.
func (c *check) verify(ctx context.Context) {
	for _, use := range c.uses() {
		err := use.lacks
		if err == nil {
			times, readErr := use.effects(ctx, false)
			err = errors.Join(
				ended("first", use.name, plan.Applied), ended("second", use.name, plan.AlreadyDone),
				expect(readErr, times == 1, "its effect is there %d times", times))
		}
		if err == nil {
			c.Applied = append(c.Applied, use.name)
		}
		c.note("`"+use.name+"` is applied, then found done, and is there once", "", err)
	}
}

func (c *check) verifyUndone(ctx context.Context) {
	for _, use := range slices.DeleteFunc(c.uses(), func(u use) bool { return u.final }) {
		err := use.lacks
		if slices.Contains(c.Applied, use.name) {
			times, readErr := use.effects(ctx, true)
			err = expect(readErr, times == 0, "its effect is still there")
		} else if err == nil {
			err = unavailable("It was not applied as it should be")
		}
		c.note("`"+use.name+"` is undone", "", err)
	}
}

// ended requires an outcome of a type in one of the action's results.
func ended(run, name string, want plan.Outcome) error {
	var result plan.Result
	content, err := os.ReadFile(filepath.Join(folder, run, "result.json"))
	if err := errors.Join(err, json.Unmarshal(content, &result)); err != nil {
		return fmt.Errorf("the %s run left no result", run)
	}
	for _, item := range result.Items {
		if item.Type == name {
			return expect(nil, item.Outcome == want, "in the %s run it ended as %s. %s", run, item.Outcome, item.Message)
		}
	}
	return fmt.Errorf("the %s run stopped: %s", run, result.Error)
}

func count[T any](all []T, matches func(T) bool) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(entry T) bool { return !matches(entry) }))
}

func named(name string) func(*gogithub.Label) bool {
	return func(label *gogithub.Label) bool { return label.GetName() == name }
}

// items lists this attempt's issues and pull requests whose title goes on as given.
func (c *check) items(ctx context.Context, title string) ([]*gogithub.Issue, error) {
	newest := &gogithub.IssueListByRepoOptions{State: "all", ListOptions: gogithub.ListOptions{PerPage: 100}}
	all, _, err := c.rest.Issues.ListByRepo(ctx, c.owner, c.name, newest)
	return slices.DeleteFunc(all, func(issue *gogithub.Issue) bool {
		return !strings.HasPrefix(issue.GetTitle(), c.mark+" "+title) || issue.GetUser().GetType() != "Bot"
	}), err
}

func (c *check) titled(title string) func(context.Context, bool) (int, error) {
	return func(ctx context.Context, active bool) (int, error) {
		items, err := c.items(ctx, title)
		return count(items, func(issue *gogithub.Issue) bool { return !active || issue.GetState() == "open" }), err
	}
}

func (c *check) onIssue(number int, effects func(*gogithub.Issue) int) func(context.Context, bool) (int, error) {
	return func(ctx context.Context, _ bool) (int, error) {
		issue, _, err := c.rest.Issues.Get(ctx, c.owner, c.name, number)
		if err != nil {
			return 0, err
		}
		return effects(issue), nil
	}
}

func (c *check) comments(ctx context.Context, active bool) (int, error) {
	comments, err := c.view().Comments(ctx, c.ref(c.Issue))
	if err != nil {
		return 0, err
	}
	return c.countComments(ctx, comments, active)
}

func (c *check) findings(ctx context.Context, active bool) (int, error) {
	comments, err := c.view().ReviewComments(ctx, c.ref(c.Pull))
	if err != nil {
		return 0, err
	}
	return c.countComments(ctx, comments, active)
}

func (c *check) countComments(ctx context.Context, comments []view.Comment, active bool) (int, error) {
	times := 0
	for _, comment := range comments {
		text, err := c.view().Text(ctx, comment.NodeID)
		if err != nil {
			return 0, err
		}
		if strings.Contains(comment.Body, c.mark) && !strings.Contains(comment.Body, "#aw_") && (!active || text.HiddenAs == "") {
			times++
		}
	}
	return times, nil
}

func (c *check) checkRuns(ctx context.Context, _ bool) (int, error) {
	all := &gogithub.ListCheckRunsOptions{CheckName: new("Live check result"), Filter: new("all")}
	list, _, err := c.rest.Checks.ListCheckRunsForRef(ctx, c.owner, c.name, c.env["GITHUB_SHA"], all)
	if err != nil {
		return 0, err
	}
	return count(list.CheckRuns, func(run *gogithub.CheckRun) bool { return run.GetOutput().GetTitle() == c.mark }), nil
}

func (c *check) artifacts(ctx context.Context, _ bool) (int, error) {
	id, _ := strconv.ParseInt(c.env["GITHUB_RUN_ID"], 10, 64) // without one, GitHub finds no run
	list, _, err := c.rest.Actions.ListWorkflowRunArtifacts(ctx, c.owner, c.name, id, nil)
	if err != nil {
		return 0, err
	}
	return count(list.Artifacts, func(artifact *gogithub.Artifact) bool { return artifact.GetName() == c.mark }), nil
}

func (c *check) discussions(ctx context.Context) ([]view.Subject, error) {
	all, err := c.view().Discussions(ctx, view.DiscussionQuery{Repo: c.repo, Paging: view.Paging{Pages: 1}})
	return slices.DeleteFunc(all, func(discussion view.Subject) bool { return discussion.Title != c.mark+" discussion" }), err
}

func (c *check) countDiscussions(ctx context.Context, active bool) (int, error) {
	all, err := c.discussions(ctx)
	return count(all, func(discussion view.Subject) bool { return !active || !discussion.Closed }), err
}

func (c *check) commits(ctx context.Context, _ bool) (int, error) {
	commits, err := c.view().BranchCommits(ctx, c.repo, c.mark)
	return slices.IndexFunc(commits, func(commit view.BranchCommit) bool { return commit.SHA == c.Head }), err
}

func (c *check) reviews(ctx context.Context, _ bool) (int, error) {
	reviews, _, err := c.rest.PullRequests.ListReviews(ctx, c.owner, c.name, c.Pull, nil)
	return count(reviews, func(review *gogithub.PullRequestReview) bool { return strings.Contains(review.GetBody(), c.mark) }), err
}
