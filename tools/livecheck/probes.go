package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"strconv"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// probe tries the assumptions that neither GitHub's docs nor its API descriptions settle.
func (c *check) probe(ctx context.Context) {
	for _, p := range []struct {
		claim string
		try   func(context.Context) (seen string, err error)
	}{
		{"A tree's inline content is stored byte for byte", c.inlineContent},
		{"An edit history holds whole texts", c.editHistory},
		{"`resolvedBy` spells an app as REST does, with `[bot]`", c.resolvedBy},
		{"A check's summary takes 65,535 bytes, and no more", c.checkLimit},
		{"Release notes take 125,000 characters, and no more", c.releaseLimit},
		{"An input can't be longer than 128 KiB", inputLimit},
		{"A branch from a commit with older workflow files is made, or clearly refused", c.olderWorkflows},
		{"We know the refusal of a login that can't be assigned", c.badAssignee},
		{"We know the refusal to remove an absent label", c.absentLabel},
		{"We know the answer for an issue with no parent", c.noParent},
		{"We know the refusal to delete an absent branch", c.absentBranch},
		{"We know the refusal to move a branch back", c.movedBranch},
		{"We know the refusal to approve one's own pull request", c.review("APPROVE", c.Head, github.VerdictBarred)},
		{"We know the refusal to review a commit outside the pull request", c.review("COMMENT", strings.Repeat("1", 40), github.BadCommit)},
		{"A comment in a locked conversation is posted, or refused in words that we know", c.lockedComment},
	} {
		seen, err := p.try(ctx)
		c.note(p.claim, seen, err)
	}
	if discussions, err := c.discussions(ctx); c.HasDiscussions && err == nil && len(discussions) > 0 {
		_ = c.env.SetOutputs(map[string]string{"discussion": strconv.Itoa(discussions[0].Number)}) // the next job says if it got none
	}
}

// refusedWith requires that GitHub turned a request down in words that the product matches.
func refusedWith(err error, phrase github.Phrase) (string, error) {
	if github.Says(err, phrase) {
		return words(err), nil
	}
	return "", expect(err, false, "GitHub accepted it")
}

// limit requires that the longest text is taken, and a longer one refused.
func limit(longest string, send func(text string) error) (string, error) {
	if err := send(longest); err != nil {
		return "", err
	}
	err := send(longest + "x")
	if github.HasStatus(err, http.StatusUnprocessableEntity) {
		return words(err), nil
	}
	return "", expect(err, false, "GitHub took a longer one")
}

func (c *check) inlineContent(ctx context.Context) (string, error) {
	stored, err := c.view().File(ctx, c.repo, c.Head, reviewed)
	return "", expect(err, string(stored) == exactText, "it is %q", stored)
}

func (c *check) editHistory(ctx context.Context) (string, error) {
	issue, _, err := c.rest.Issues.Edit(ctx, c.owner, c.name, c.Spare, &gogithub.IssueRequest{Body: new(firstBody + "\n\nA third.")})
	if err != nil {
		return "", err
	}
	text, err := c.view().Text(ctx, issue.GetNodeID())
	if err != nil {
		return "", err
	}
	whole := len(text.Edits) == 1 && text.Edits[0].Before == firstBody && text.Edits[0].After == issue.GetBody()
	return "", expect(nil, whole, "it holds %+v", text.Edits)
}

func (c *check) setResolved(ctx context.Context, thread, mutation string) error {
	document := fmt.Sprintf(`mutation SetResolved($id: ID!) { %s(input: {threadId: $id}) { thread { isResolved } } }`, mutation)
	return c.client.GraphQL(ctx, document, github.Variables{"id": thread}, nil)
}

// resolvedBy leaves the thread open again, for the job with fewer permissions.
func (c *check) resolvedBy(ctx context.Context) (string, error) {
	if c.Pull == 0 {
		return "", noPulls
	}
	threads, err := c.view().ReviewThreads(ctx, c.ref(c.Pull))
	if err := expect(err, len(threads) > 0, "the review left no thread"); err != nil {
		return "", err
	}
	id := threads[0].NodeID
	if err := c.setResolved(ctx, id, "resolveReviewThread"); err != nil {
		return "", err
	}
	thread, err := c.view().ReviewThread(ctx, id)
	err = errors.Join(err, c.setResolved(ctx, id, "unresolveReviewThread"), c.env.SetOutputs(map[string]string{"thread": id}))
	if err != nil {
		return "", err
	}
	return thread.ResolvedBy, expect(nil, thread.ResolvedBy == "github-actions[bot]", "it is %q", thread.ResolvedBy)
}

// checkLimit tells bytes from the characters that GitHub's description speaks of.
func (c *check) checkLimit(ctx context.Context) (string, error) {
	return limit(strings.Repeat("€", 65_535/len("€")), func(text string) error {
		_, _, err := c.rest.Checks.CreateCheckRun(ctx, c.owner, c.name, gogithub.CreateCheckRunOptions{
			Name: "Live check limit", HeadSHA: c.Head, Conclusion: new("neutral"),
			Output: &gogithub.CheckRunOutput{Title: &c.mark, Summary: &text},
		})
		return err
	})
}

// releaseLimit uses a draft, which makes no tag and tells nobody.
func (c *check) releaseLimit(ctx context.Context) (string, error) {
	request := &gogithub.RepositoryRelease{TagName: &c.mark, Draft: new(true)}
	draft, _, err := c.rest.Repositories.CreateRelease(ctx, c.owner, c.name, request)
	if err != nil {
		return "", err
	}
	seen, err := limit(strings.Repeat("é", 125_000), func(text string) error {
		_, _, err := c.rest.Repositories.EditRelease(ctx, c.owner, c.name, draft.GetID(), &gogithub.RepositoryRelease{Body: &text})
		return err
	})
	_, deleteErr := c.rest.Repositories.DeleteRelease(ctx, c.owner, c.name, draft.GetID())
	return seen, errors.Join(err, deleteErr)
}

func inputLimit(ctx context.Context) (string, error) {
	start := func(length int) error {
		command := exec.CommandContext(ctx, "true")
		command.Env = []string{"INPUT_ANSWER=" + strings.Repeat("x", length)}
		return command.Run()
	}
	return "", expect(start(127<<10), start(128<<10) != nil, "a longer one was passed")
}

func (c *check) olderWorkflows(ctx context.Context) (string, error) {
	const workflow = ".github/workflows/live-check.yml"
	commits, err := c.view().BranchCommits(ctx, c.repo, c.mark)
	if err := expect(err, len(commits) > 0, "the check's branch is gone"); err != nil {
		return "", err
	}
	oldest := commits[len(commits)-1].SHA
	then, _ := c.view().File(ctx, c.repo, oldest, workflow) // an absent file differs too
	if now, _ := c.view().File(ctx, c.repo, c.Base, workflow); bytes.Equal(then, now) {
		return "", unavailable("Commit any change to " + workflow + ", so that there is an older one")
	}
	switch _, err := c.branchFrom(ctx, oldest, c.mark+"-old"); {
	case err == nil:
		return "It was made", c.deleteBranch(ctx, c.mark+"-old")
	case github.HasStatus(err, http.StatusForbidden), github.HasStatus(err, http.StatusUnprocessableEntity):
		return words(err), nil
	default:
		return "", err
	}
}

// badAssignee names the account that stands for deleted ones, so that no person is troubled.
func (c *check) badAssignee(ctx context.Context) (string, error) {
	_, err := c.openIssue(ctx, gogithub.IssueRequest{Assignees: &[]string{"ghost"}})
	return refusedWith(err, github.BadAssignee)
}

func (c *check) absentLabel(ctx context.Context) (string, error) {
	_, err := c.rest.Issues.RemoveLabelForIssue(ctx, c.owner, c.name, c.Spare, label)
	return refusedWith(err, github.NoSuchLabel)
}

func (c *check) noParent(ctx context.Context) (string, error) {
	_, err := c.view().Parent(ctx, c.ref(c.Spare))
	if errors.Is(err, plan.ErrNotFound) && strings.Contains(strings.ToLower(words(err)), "no parent issue") {
		return words(err), nil
	}
	return "", expect(err, false, "GitHub named one")
}

func (c *check) absentBranch(ctx context.Context) (string, error) {
	return refusedWith(c.deleteBranch(ctx, c.mark+"-absent"), github.NoSuchRef)
}

func (c *check) movedBranch(ctx context.Context) (string, error) {
	back := &gogithub.Reference{Ref: new("heads/" + c.mark), Object: &gogithub.GitObject{SHA: &c.Base}}
	_, _, err := c.rest.Git.UpdateRef(ctx, c.owner, c.name, back, false)
	return refusedWith(err, github.NotFastForward)
}

func (c *check) review(event, commit string, phrase github.Phrase) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		if c.Pull == 0 {
			return "", noPulls
		}
		request := &gogithub.PullRequestReviewRequest{CommitID: &commit, Event: &event, Body: &c.mark}
		_, _, err := c.rest.PullRequests.CreateReview(ctx, c.owner, c.name, c.Pull, request)
		return refusedWith(err, phrase)
	}
}

func (c *check) lockedComment(ctx context.Context) (string, error) {
	if _, err := c.rest.Issues.Lock(ctx, c.owner, c.name, c.Spare, &gogithub.LockIssueOptions{}); err != nil {
		return "", err
	}
	_, _, err := c.rest.Issues.CreateComment(ctx, c.owner, c.name, c.Spare, &gogithub.IssueComment{Body: &c.mark})
	if plan.HasCode(err, plan.CodeLocked) {
		return words(err), nil
	}
	return "It was posted", err
}

// probeDiscussion runs in a job with no access to issues or pull requests.
func (c *check) probeDiscussion(ctx context.Context, number string) {
	const claim = "A discussion's labels can be read with `discussions: write`, and no access to issues or pull requests"
	parsed, err := strconv.Atoi(number)
	if err != nil {
		c.note(claim, "", unavailable("The first job made no discussion"))
		return
	}
	discussion, err := c.view().Discussion(ctx, c.ref(parsed))
	if err == nil {
		err = expect(nil, plan.HasName(discussion.Labels, label), "it shows the labels %q", discussion.Labels)
	}
	c.note(claim, "", err)
}

// probeThread runs in a job that may write to pull requests, and only read contents.
func (c *check) probeThread(ctx context.Context, id string) {
	const claim = "Resolving a review thread needs `contents: write`"
	if id == "" {
		c.note(claim, "", unavailable("The first job made no review thread"))
		return
	}
	seen, err := refusedWith(c.setResolved(ctx, id, "resolveReviewThread"), github.NotAccessible)
	c.note(claim, seen, err)
}
