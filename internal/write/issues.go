package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.CreateIssue]{Permission: "issues: write", Additive: true, Find: findIssue, Write: createIssue})
	register(Executor[op.LinkSubIssue]{Permission: "issues: write", Additive: true, Find: findParent, Write: linkSubIssue})
	register(Executor[op.AddBlocker]{Permission: "issues: write", Additive: true, Find: findBlocker, Write: addBlocker})
}

// subjectIf is the look for a change of state: it gives the item's receipt if the wanted state holds.
func (j *Job) subjectIf(ctx context.Context, ref plan.Ref, holds func(*view.Subject) bool) (*plan.Receipt, error) {
	subject, err := j.subject(ctx, ref)
	if err != nil || !holds(subject) {
		return nil, err
	}
	return new(subject.Receipt()), nil
}

// patch changes fields of an issue or pull request, and gives the item as it then is.
func (j *Job) patch(ctx context.Context, ref plan.Ref, fields map[string]any) (*view.Subject, error) {
	var reply read.Issue
	err := j.GitHub.Do(ctx, http.MethodPatch, github.IssuePath(ref), fields, &reply)
	subject := new(reply.Subject(ref.Repo))
	if err == nil {
		j.patched = subject
	}
	return subject, err
}

// ignored is the verdict on a write that GitHub accepted without making the change.
func ignored(change string) error {
	return plan.Fail("ignored", "GitHub accepted the request, but didn't %s. It does so if the token lacks push access.", change)
}

func findIssue(ctx context.Context, j *Job, o op.CreateIssue) (*plan.Receipt, error) {
	issues, err := j.ownIssues(ctx, o.Repo, o.Body.Key)
	if err != nil {
		return nil, err
	}
	issues = slices.DeleteFunc(slices.Clone(issues), func(issue view.Subject) bool { return issue.Kind != plan.KindIssue })
	return findPost(ctx, j, issues, o.Body.Key, (*view.Subject).Receipt)
}

func createIssue(ctx context.Context, j *Job, o op.CreateIssue) (plan.Receipt, error) {
	request := &gogithub.IssueRequest{Title: &o.Title, Body: new(j.render(o.Body, o.Repo))}
	o.Labels, _ = j.withoutUncreated(o.Repo, o.Labels) // an issue needs none
	if len(o.Labels) > 0 {
		request.Labels = &o.Labels
	}
	if len(o.Assignees) > 0 {
		request.Assignees = &o.Assignees
	}
	var reply read.Issue
	path := github.Path("repos/%s/issues", o.Repo)
	err := j.GitHub.Do(ctx, http.MethodPost, path, request, &reply)
	if github.HasStatus(err, http.StatusUnprocessableEntity) && request.Assignees != nil && github.Says(err, github.BadAssignee) {
		// One login that can't be assigned must not cost the issue.
		request.Assignees = nil
		err = j.GitHub.Do(ctx, http.MethodPost, path, request, &reply)
	}
	issue := reply.Subject(o.Repo)
	receipt := created(issue.Receipt())
	receipt.Warnings = slices.Concat(dropped("labels", o.Labels, issue.Labels), dropped("assignees", o.Assignees, issue.Assignees))
	return receipt, err
}

// dropped warns of the names that GitHub left out of an otherwise successful write.
func dropped(what string, sent, kept []string) []string {
	lost := plan.Without(sent, kept)
	if len(lost) == 0 {
		return nil
	}
	return []string{
		"GitHub left out these " + what + ": " + strings.Join(lost, ", ") + ". It does so if the token or the person lacks push access.",
	}
}

func findParent(ctx context.Context, j *Job, o op.LinkSubIssue) (*plan.Receipt, error) {
	if j.isNew(o.Child) {
		return nil, nil
	}
	child := j.Resolve(o.Child)
	parent, err := j.GitHub.Parent(ctx, child)
	switch {
	case errors.Is(err, plan.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case !parent.Is(j.Resolve(o.Parent)):
		return nil, plan.Skip("has-parent", "%s is already a sub-issue of %s.", child, parent.Ref)
	}
	return new(parent.Receipt()), nil
}

// issueID is the database ID of an issue, which relations between issues take in place of its number.
func (j *Job) issueID(ctx context.Context, ref plan.Ref) (int64, error) {
	if receipt, bound := j.receiptOf(ref.Pending); bound && receipt.Kind == plan.KindIssue && receipt.ID != 0 {
		return receipt.ID, nil
	}
	issue, err := j.subject(ctx, ref)
	if err != nil {
		return 0, err
	}
	return issue.ID, nil
}

func linkSubIssue(ctx context.Context, j *Job, o op.LinkSubIssue) (plan.Receipt, error) {
	if err := j.leftAlone(ctx, j.Resolve(o.Child), read.ParentAspect, ""); err != nil {
		return plan.Receipt{}, err
	}
	id, err := j.issueID(ctx, o.Child)
	if err != nil {
		return plan.Receipt{}, err
	}
	parent := j.Resolve(o.Parent)
	j.changing("sub-issue", "", j.Resolve(o.Child).String())
	err = j.GitHub.Do(ctx, http.MethodPost, github.IssuePath(parent)+"/sub_issues", map[string]int64{"sub_issue_id": id}, nil)
	if errors.Is(err, plan.ErrNotFound) {
		err = plan.Fail("unsupported", "Sub-issues are unsupported on this server, or %s is gone.", parent)
	}
	return plan.Receipt{Ref: parent, Kind: plan.KindIssue}, err
}

func findBlocker(ctx context.Context, j *Job, o op.AddBlocker) (*plan.Receipt, error) {
	if j.isNew(o.To) {
		return nil, nil
	}
	to := j.Resolve(o.To)
	blockers, err := j.GitHub.Blockers(ctx, to)
	if !slices.ContainsFunc(blockers, j.Resolve(o.Blocker).Is) {
		return nil, err
	}
	return &plan.Receipt{Ref: to, Kind: plan.KindIssue}, nil
}

func addBlocker(ctx context.Context, j *Job, o op.AddBlocker) (plan.Receipt, error) {
	if err := j.leftAlone(ctx, j.Resolve(o.To), read.BlockerAspect, j.Resolve(o.Blocker).String()); err != nil {
		return plan.Receipt{}, err
	}
	id, err := j.issueID(ctx, o.Blocker)
	if err != nil {
		return plan.Receipt{}, err
	}
	to := j.Resolve(o.To)
	j.changing("blocked-by", "", j.Resolve(o.Blocker).String())
	err = j.GitHub.Do(ctx, http.MethodPost, github.IssuePath(to)+"/dependencies/blocked_by", map[string]int64{"issue_id": id}, nil)
	return plan.Receipt{Ref: to, Kind: plan.KindIssue}, err
}
