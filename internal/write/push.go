package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.PushCommits]{Permission: "contents: write", Find: findPush, Write: push})
}

func (j *Job) pushReceipt(o op.PushCommits, commit string) plan.Receipt {
	page := j.Run.ServerURL + "/" + string(o.Repo)
	if o.Extends == (plan.Ref{}) {
		return created(plan.Receipt{Ref: plan.Ref{Repo: o.Repo}, Kind: plan.KindBranch, SHA: commit,
			URL: page + "/tree/" + github.Segments(o.Branch)})
	}
	return plan.Receipt{Ref: j.Resolve(o.Extends), Kind: plan.KindCommit, SHA: commit, URL: page + "/commit/" + commit}
}

func findPush(ctx context.Context, j *Job, o op.PushCommits) (*plan.Receipt, error) {
	if o.Landed != "" {
		return new(j.pushReceipt(o, o.Landed)), nil
	}
	commit, err := o.Find(ctx, j.GitHub)
	if commit == "" {
		return nil, err
	}
	return new(j.pushReceipt(o, commit)), nil
}

// push touches the branch last. Until then it has made only objects that nothing points at, which GitHub discards.
func push(ctx context.Context, j *Job, o op.PushCommits) (plan.Receipt, error) {
	if o.Onto != nil {
		parent, err := j.GitHub.GitCommit(ctx, o.Repo, j.Results[o.Onto].Receipt.SHA)
		if err != nil {
			return plan.Receipt{}, err
		}
		o.Parent, o.ParentTree = parent.SHA, parent.Tree.SHA
	}
	tip, signed, err := j.writeCommits(ctx, o)
	written := err == nil
	if written {
		err = j.moveBranch(ctx, o, tip)
	}
	receipt := j.pushReceipt(o, tip)
	if !signed && o.Signing == op.SigningWanted {
		receipt.Warnings = []string{"GitHub did not sign the commits: " + signingAdvice + " To accept that, set signed-commits: false."}
	}
	return receipt, explainPush(o, written, err)
}

const signingAdvice = "it signs for the job's token and for an app's, and not for a person's."

// fill writes numbers for the temporary IDs that the push mentions. Text with a NUL is binary, as git sees it, and stays.
func (j *Job) fill(o op.PushCommits, text string) string {
	if strings.ContainsRune(text, 0) {
		return text
	}
	var filled strings.Builder
	done := 0
	for _, at := range plan.CitePattern.FindAllStringIndex(text, -1) {
		id := plan.TempID(strings.ToLower(text[at[0]+1 : at[1]]))
		receipt, bound := j.receiptOf(id)
		isCited := func(ref plan.Ref) bool { return ref.Pending == id || ref.Pending == j.Plan.Aliases[id] }
		if !bound || !slices.ContainsFunc(o.Mentions, isCited) {
			continue
		}
		before, cite := text[done:at[0]], receipt.Cite(o.Repo)
		if strings.HasSuffix(before, "/issues/") || strings.HasSuffix(before, "/pull/") {
			cite = strconv.Itoa(receipt.Number)
		}
		filled.WriteString(before + cite)
		done = at[1]
	}
	return filled.String() + text[done:]
}

func (j *Job) moveBranch(ctx context.Context, o op.PushCommits, tip string) error {
	if o.Extends != (plan.Ref{}) {
		j.changing("head", o.Parent, tip)
		return j.GitHub.AdvanceBranch(ctx, o.Repo, o.Branch, tip)
	}
	if o.Replaces != "" {
		j.changing("head", o.Replaces, tip)
		if err := j.GitHub.DeleteBranch(ctx, o.Repo, o.Branch); err != nil {
			return err
		}
	}
	j.changing("branch", "", o.Branch)
	return j.GitHub.CreateBranch(ctx, o.Repo, o.Branch, tip)
}

// explainPush names the causes that GitHub's replies leave out. written says that the commits were made, so the token has contents: write.
func explainPush(o op.PushCommits, written bool, err error) error {
	failure := github.AsError(err)
	editsWorkflow := slices.ContainsFunc(o.Commits, func(commit op.Commit) bool {
		return slices.ContainsFunc(commit.Changes, func(change op.FileChange) bool {
			return strings.HasPrefix(change.Path, ".github/workflows/")
		})
	})
	switch {
	case failure == nil:
	case github.Says(err, github.NotFastForward):
		return plan.Fail(op.CodeBranchMoved, "Someone pushed to the branch %s meanwhile, and a push never overwrites commits. "+
			"Re-run the job.", o.Branch)
	case editsWorkflow && (failure.Status == http.StatusForbidden || errors.Is(err, plan.ErrNotFound)):
		return plan.Fail("workflow-permission", "%v. The change edits .github/workflows, "+
			"which takes the workflows permission beside contents: write. "+
			"The job's own token can't have it: give the type the github-token of an app or a person.", failure)
	case written && github.Says(err, github.NotAccessible):
		return plan.Fail("workflow-permission", "%v. The token has contents: write, "+
			"but a branch whose .github/workflows differ from the default branch's "+
			"also takes the workflows permission. Have the agent start from the newest commit, "+
			"or give the type the github-token of an app or a person.", failure)
	}
	return err
}
