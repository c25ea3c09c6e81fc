package merge

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/code"
	"github.com/safeoutputs/safe-outputs/internal/output/review"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const codeMergeGate = "merge-gate"

// mergeGates are all that must hold of a pull request for it to be merged. They are checked when
// the merge is planned, and on fresh reads just before it. A fact that can't be read closes them.
type mergeGates struct {
	mergeOptions
	common output.Common
	of     plan.Ref
	// head and base are as planned. read is the commit that the agent read, if that is known.
	head, base, read string
}

// mergeFacts are what the gates judge.
type mergeFacts struct {
	pull    *view.Pull
	repo    *view.Repository
	branch  *view.Branch
	files   []view.PullFile
	reviews []view.Review
	threads []view.ReviewThread
	checks  []view.Check
	login   string
}

func mergeReads(pull plan.Ref) []output.Read {
	return append(review.FindingReads(pull), output.ReadOf(pull, view.GitHub.ReviewThreads), output.ReadOf(pull.Repo, view.GitHub.Repository))
}

func (g mergeGates) facts(ctx context.Context, reader view.GitHub) (f mergeFacts, err error) {
	var errs [8]error
	output.ReadTogether(ctx, reader,
		func(ctx context.Context, reader view.GitHub) { f.pull, errs[0] = reader.Pull(ctx, g.of) },
		func(ctx context.Context, reader view.GitHub) { f.repo, errs[1] = reader.Repository(ctx, g.of.Repo) },
		func(ctx context.Context, reader view.GitHub) {
			f.branch, errs[2] = reader.Branch(ctx, g.of.Repo, g.base)
		},
		func(ctx context.Context, reader view.GitHub) { f.files, errs[3] = reader.PullFiles(ctx, g.of) },
		func(ctx context.Context, reader view.GitHub) { f.reviews, errs[4] = reader.Reviews(ctx, g.of) },
		func(ctx context.Context, reader view.GitHub) { f.threads, errs[5] = reader.ReviewThreads(ctx, g.of) },
		func(ctx context.Context, reader view.GitHub) {
			if len(g.Checks) > 0 {
				f.checks, errs[6] = reader.LatestChecks(ctx, g.of.Repo, g.head)
			}
		},
		func(ctx context.Context, reader view.GitHub) {
			if len(g.Approvers) > 0 {
				f.login, errs[7] = reader.Login(ctx)
			}
		})
	return f, errors.Join(errs[:]...)
}

// check refuses with every gate that is closed, so that one run tells all there is to mend.
func (g mergeGates) check(ctx context.Context, view view.GitHub) error {
	f, err := g.facts(ctx, view)
	if err != nil {
		return err
	}
	closed := slices.Concat(g.stateGates(f.pull), g.branchGates(f), g.reviewGates(f), g.checkGates(f.checks), noticeGates(f), fileGates(g.ProtectedKeys, f.pull, f.files))
	if len(closed) > 0 {
		return plan.Refuse(codeMergeGate, "%s may not be merged: %s.", g.of, strings.Join(closed, "; "))
	}
	return nil
}

// reasons lists the gates that are closed.
type reasons []string

func (r *reasons) addIf(closed bool, format string, args ...any) {
	if closed {
		*r = append(*r, fmt.Sprintf(format, args...))
	}
}

func (g mergeGates) stateGates(pull *view.Pull) (closed reasons) {
	closed.addIf(pull.Closed, "it is closed")
	closed.addIf(pull.Draft, "it is a draft")
	closed.addIf(output.IsFalse(pull.Mergeable), "it has conflicts")
	closed.addIf(pull.MergeableState == "blocked", "a rule of the repository blocks it")
	closed.addIf(g.read != "" && g.read != g.head, "the agent read commit %s, and the head is %s", g.read, g.head)
	closed.addIf(pull.HeadSHA != g.head || pull.BaseBranch != g.base, "its head or its base has changed since it was judged")
	unlabelled := len(plan.Without(g.common.RequiredLabels, pull.Labels)) > 0
	closed.addIf(unlabelled || !strings.HasPrefix(pull.Title, g.common.RequiredTitlePrefix), "it no longer meets required-labels or required-title-prefix")
	return closed
}

func (g mergeGates) branchGates(f mergeFacts) (closed reasons) {
	closed.addIf(g.base == f.repo.DefaultBranch, "its base, %s, is the default branch", g.base)
	closed.addIf(f.branch.Protected, "its base, %s, is protected", g.base)
	closed.addIf(!fitsBranchPattern(g.BaseBranches, g.base), "its base, %s, is not in allowed-base-branches", g.base)
	closed.addIf(len(g.HeadBranches) > 0 && !fitsBranchPattern(g.HeadBranches, f.pull.HeadBranch), "its branch, %s, is not in allowed-branches", f.pull.HeadBranch)
	// Anyone can give a branch of their fork an allowed name.
	closed.addIf(len(g.HeadBranches) > 0 && !f.pull.HeadRepo.Is(g.of.Repo), "it comes from a fork, and allowed-branches names branches of %s", g.of.Repo)
	return closed
}

var branchWildcards = strings.NewReplacer(`\*\*`, ".*", `\*`, "[^/]*")

// fitsBranchPattern knows only * and **, and heeds case, as git does.
func fitsBranchPattern(patterns []string, branch string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		fits, err := regexp.MatchString("^"+branchWildcards.Replace(regexp.QuoteMeta(pattern))+"$", branch)
		return err == nil && fits
	})
}

// standingVerdicts gives each reviewer's last verdict. A later comment doesn't replace one, and a dismissed one is void.
func standingVerdicts(reviews []view.Review) []view.Review {
	var standing []view.Review
	seen := map[string]bool{}
	for _, review := range slices.Backward(reviews) {
		if author := strings.ToLower(review.Author); review.GaveVerdict() && !seen[author] {
			seen[author], standing = true, append(standing, review)
		}
	}
	return standing
}

func (g mergeGates) reviewGates(f mergeFacts) (closed reasons) {
	approved := false
	for _, review := range standingVerdicts(f.reviews) {
		closed.addIf(review.State == view.ChangesRequested, "%s asks for changes", review.Author)
		independent := !strings.HasSuffix(review.Author, "[bot]") && !plan.HasName([]string{f.pull.Author, f.login}, review.Author)
		approved = approved || review.State == view.Approved && review.Commit == g.head && independent && plan.HasName(g.Approvers, review.Author)
	}
	closed.addIf(len(g.Approvers) > 0 && !approved, "none of required-approvers, other than its author and the merging account, has approved its head")
	awaited := slices.Concat(f.pull.Reviewers, f.pull.TeamReviewers)
	closed.addIf(len(awaited) > 0, "a review by %s is still awaited", strings.Join(awaited, ", "))
	closed.addIf(slices.ContainsFunc(f.threads, func(thread view.ReviewThread) bool { return !thread.Resolved }), "it has an unresolved review thread")
	return closed
}

func (g mergeGates) checkGates(checks []view.Check) (closed reasons) {
	for _, name := range g.Checks {
		app, pinned := g.CheckApps[name]
		runs := slices.DeleteFunc(slices.Clone(checks), func(check view.Check) bool { return check.Name != name || pinned && check.AppID != app })
		closed.addIf(len(runs) == 0 && !pinned, "the check %q has not run on its head", name)
		closed.addIf(len(runs) == 0 && pinned, "app %d has not run the check %q on its head", app, name)
		closed.addIf(slices.ContainsFunc(runs, func(check view.Check) bool { return check.AppID != runs[0].AppID }),
			"several apps report the check %q, and required-check-apps doesn't say which counts", name)
		closed.addIf(slices.ContainsFunc(runs, func(check view.Check) bool { return !check.Succeeded }), "the check %q has not succeeded", name)
	}
	return closed
}

// cautionNotice matches what we and gh-aw put on a pull request that needs a person's eye, and a person's own caution.
var cautionNotice = regexp.MustCompile(`(?i)\[!CAUTION\]|gh-aw-threat-|agentic[ -]threat[ -]detected|(?m:^>.*protected files)`)

func noticeGates(f mergeFacts) (closed reasons) {
	closed.addIf(cautionNotice.MatchString(f.pull.Body), "its description carries a caution, threat or protected-file notice")
	closed.addIf(slices.ContainsFunc(f.pull.Labels, cautionNotice.MatchString), "it is labelled as a threat")
	closed.addIf(slices.ContainsFunc(f.reviews, func(review view.Review) bool { return cautionNotice.MatchString(review.Body) }),
		"a review of it carries a caution, threat or protected-file notice")
	return closed
}

// fileGates judge both names of a renamed file.
func fileGates(k code.ProtectedKeys, pull *view.Pull, files []view.PullFile) (closed reasons) {
	if k.ProtectionOr(code.ProtectBlocked) == code.ProtectAllowed {
		return nil
	}
	var paths []string
	for _, file := range files {
		if paths = append(paths, file.Path); file.PreviousPath != "" {
			paths = append(paths, file.PreviousPath)
		}
	}
	protected := k.ProtectedAmong(paths)
	closed.addIf(len(files) < pull.ChangedFiles, "GitHub lists only %d of its %d files, so protected ones can't be ruled out", len(files), pull.ChangedFiles)
	closed.addIf(len(protected) > 0, "it changes protected files (%s)", strings.Join(protected, ", "))
	return closed
}
