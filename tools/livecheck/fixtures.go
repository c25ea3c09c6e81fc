package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

const (
	label     = "live-check"
	firstBody = "The workflow Live check made this issue.\n\nIt has two paragraphs."
	// reviewed is the file that the pull request adds.
	reviewed = "live-check.txt"
)

// prepare makes the items that the proposals act on, and writes the agent's output.
func (c *check) prepare(ctx context.Context) error {
	repository, err := c.view().Repository(ctx, c.repo)
	if err != nil {
		return err
	}
	forum, err := c.view().Forum(ctx, c.repo)
	if err != nil {
		return err
	}
	c.HasDiscussions = len(forum.Categories) > 0
	_, _, err = c.rest.Issues.CreateLabel(ctx, c.owner, c.name, &gogithub.Label{Name: new(label), Color: new("ededed")})
	if err != nil && !github.Says(err, github.AlreadyExists) {
		return err
	}

	issue, err := c.openIssue(ctx, gogithub.IssueRequest{Labels: &[]string{c.mark}})
	if err != nil {
		return fmt.Errorf("no issue can be opened. A fork has Issues turned off until you turn them on in its settings: %w", err)
	}
	c.note("A new issue's unknown label is created", "", expect(nil, len(issue.Labels) == 1, "the label was left out"))
	spare, err := c.openIssue(ctx, gogithub.IssueRequest{})
	c.Issue, c.Spare = issue.GetNumber(), spare.GetNumber()
	if err := errors.Join(err, c.openPull(ctx, repository.DefaultBranch)); err != nil {
		return err
	}
	return c.writeAgentOutput()
}

func (c *check) openIssue(ctx context.Context, request gogithub.IssueRequest) (*gogithub.Issue, error) {
	request.Title, request.Body = new(c.mark+" fixture"), new(firstBody)
	issue, _, err := c.rest.Issues.Create(ctx, c.owner, c.name, &request)
	return issue, err
}

func (c *check) openPull(ctx context.Context, base string) error {
	branch, err := c.view().Branch(ctx, c.repo, base)
	if err != nil {
		return err
	}
	c.Base = branch.SHA
	commit, err := c.branchFrom(ctx, c.Base, c.mark)
	if err != nil {
		return err
	}
	c.Head = commit.GetSHA()
	c.note("A commit through the API, with no author, is verified", "", expect(nil, commit.GetVerification().GetVerified(), "it is not"))
	request := &gogithub.NewPullRequest{Title: new(c.mark + " fixture"), Head: &c.mark, Base: &base}
	pull, _, err := c.rest.PullRequests.Create(ctx, c.owner, c.name, request)
	if github.Says(err, github.PullsDisabled) {
		return nil
	}
	c.Pull = pull.GetNumber()
	return err
}

// exactText has all that a server might tidy: a byte order mark, three kinds of line ending, a decomposed letter, and no last newline.
const exactText = "\ufeffone\r\ntwo \t\ne\u0301 \U0001F600\rend"

// branchFrom makes a branch with one commit, which adds the reviewed file.
func (c *check) branchFrom(ctx context.Context, parent, name string) (*gogithub.Commit, error) {
	start, _, err := c.rest.Git.GetCommit(ctx, c.owner, c.name, parent)
	if err != nil {
		return nil, err
	}
	entry := &gogithub.TreeEntry{Path: new(reviewed), Mode: new("100644"), Type: new("blob"), Content: new(exactText)}
	tree, _, err := c.rest.Git.CreateTree(ctx, c.owner, c.name, start.GetTree().GetSHA(), []*gogithub.TreeEntry{entry})
	if err != nil {
		return nil, err
	}
	commit := &gogithub.Commit{Message: &c.mark, Tree: tree, Parents: []*gogithub.Commit{{SHA: &parent}}}
	if commit, _, err = c.rest.Git.CreateCommit(ctx, c.owner, c.name, commit, nil); err != nil {
		return nil, err
	}
	ref := &gogithub.Reference{Ref: new("refs/heads/" + name), Object: &gogithub.GitObject{SHA: commit.SHA}}
	_, _, err = c.rest.Git.CreateRef(ctx, c.owner, c.name, ref)
	return commit, err
}

func (c *check) writeAgentOutput() error {
	var items []json.RawMessage
	for _, use := range c.uses() {
		if use.lacks == nil {
			items = append(items, json.RawMessage(fmt.Sprintf(`{"type": %q, %s}`, use.name, use.fields)))
		}
	}
	encoded, err := json.Marshal(items)
	for name, content := range map[string]string{
		"agent_output.json":           string(encoded),
		"report.txt":                  c.mark,
		"aw-" + c.mark + ".patch":     patchThatAdds("live-check-pushed.txt", c.Head),
		"aw-" + c.mark + "-new.patch": patchThatAdds("live-check-new.txt", c.Base),
	} {
		err = errors.Join(err, runner.WriteFile(filepath.Join(folder, "agent", name), []byte(content)))
	}
	return err
}

func patchThatAdds(path, base string) string {
	return fmt.Sprintf(`From %s Mon Sep 17 00:00:00 2001
X-GH-AW-Base-Commit: %s
From: Live check <live-check@example.com>
Subject: [PATCH] Add %[3]s

---
diff --git a/%[3]s b/%[3]s
new file mode 100644
--- /dev/null
+++ b/%[3]s
@@ -0,0 +1 @@
+Added by the live check.
`, strings.Repeat("1", 40), base, path)
}

// cleanUp closes what is still open, and deletes the branches and the label of this attempt.
func (c *check) cleanUp(ctx context.Context) error {
	items, err := c.items(ctx, "")
	branches := []string{c.mark}
	for _, item := range items {
		if item.GetState() == "open" {
			_, _, closeErr := c.rest.Issues.Edit(ctx, c.owner, c.name, item.GetNumber(), &gogithub.IssueRequest{State: new("closed")})
			err = errors.Join(err, closeErr)
		}
		if item.IsPullRequest() && item.GetNumber() != c.Pull {
			pull, _, readErr := c.rest.PullRequests.Get(ctx, c.owner, c.name, item.GetNumber())
			if err = errors.Join(err, readErr); strings.HasPrefix(pull.GetHead().GetRef(), c.mark) {
				branches = append(branches, pull.GetHead().GetRef())
			}
		}
	}
	for _, branch := range branches {
		err = errors.Join(err, c.deleteBranch(ctx, branch))
	}
	_, labelErr := c.rest.Issues.DeleteLabel(ctx, c.owner, c.name, c.mark)
	return errors.Join(err, labelErr)
}

func (c *check) deleteBranch(ctx context.Context, name string) error {
	_, err := c.rest.Git.DeleteRef(ctx, c.owner, c.name, "heads/"+name)
	return err
}
