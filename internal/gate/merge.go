// Package gate holds the conditions of the writes that can't be taken back. They are data: judged when the write
// is planned, and again on fresh reads just before it.
package gate

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// The codes of a refusal at a gate.
const (
	CodeMerge    = "merge-gate"
	CodeApproval = "approval-gate"
)

// Merge is all that must hold of a pull request for it to be merged. A fact that can't be read closes the gate.
type Merge struct {
	Of plan.Ref
	// Head and Base are as planned. Read is the commit that the agent read, if that is known.
	Head, Base, Read string
	// Expected is the head that the proposal names, if any.
	Expected string

	Protected                  protect.Keys
	BaseBranches, HeadBranches []string
	Checks, Approvers          []string
	CheckApps                  map[string]int64
	RequiredLabels             []string
	RequiredTitlePrefix        string
}

// mergeState is what the gates judge.
type mergeState struct {
	pull    *view.Pull
	repo    *view.Repository
	branch  *view.Branch
	files   []view.PullFile
	reviews []view.Review
	threads []view.ReviewThread
	checks  []view.Check
	login   string
}

func (g Merge) load(ctx context.Context, reader view.GitHub) (f mergeState, err error) {
	var errs [8]error
	var reads sync.WaitGroup
	reads.Go(func() { f.pull, errs[0] = reader.Pull(ctx, g.Of) })
	reads.Go(func() { f.repo, errs[1] = reader.Repository(ctx, g.Of.Repo) })
	reads.Go(func() { f.branch, errs[2] = reader.Branch(ctx, g.Of.Repo, g.Base) })
	reads.Go(func() { f.files, errs[3] = reader.PullFiles(ctx, g.Of) })
	reads.Go(func() { f.reviews, errs[4] = reader.Reviews(ctx, g.Of) })
	reads.Go(func() { f.threads, errs[5] = reader.ReviewThreads(ctx, g.Of) })
	if len(g.Checks) > 0 {
		reads.Go(func() { f.checks, errs[6] = reader.LatestChecks(ctx, g.Of.Repo, g.Head) })
	}
	if len(g.Approvers) > 0 {
		reads.Go(func() { f.login, errs[7] = reader.Login(ctx) })
	}
	reads.Wait()
	return f, errors.Join(errs[:]...)
}

// Check refuses with every gate that is closed, so that one run tells all there is to mend.
func (g Merge) Check(ctx context.Context, reader view.GitHub) error {
	f, err := g.load(ctx, reader)
	if err != nil {
		return err
	}
	closed := slices.Concat(g.stateGates(f.pull), g.branchGates(f), g.reviewGates(f), g.checkGates(f.checks), noticeGates(f),
		fileGates(g.Protected, f.pull, f.files))
	if len(closed) > 0 {
		return plan.Refuse(CodeMerge, "%s may not be merged: %s.", g.Of, strings.Join(closed, "; "))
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

func (g Merge) stateGates(pull *view.Pull) (closed reasons) {
	closed.addIf(pull.Closed, "it is closed")
	closed.addIf(pull.Draft, "it is a draft")
	closed.addIf(pull.Mergeable != nil && !*pull.Mergeable, "it has conflicts")
	closed.addIf(pull.MergeableState == "blocked", "a rule of the repository blocks it")
	closed.addIf(g.Read != "" && g.Read != g.Head, "the agent read commit %s, and the head is %s", g.Read, g.Head)
	closed.addIf(g.Expected != "" && g.Expected != g.Head, "the proposal is for commit %s, and the head is %s", g.Expected, g.Head)
	closed.addIf(pull.HeadSHA != g.Head || pull.BaseBranch != g.Base, "its head or its base has changed since it was judged")
	unlabelled := len(plan.Without(g.RequiredLabels, pull.Labels)) > 0
	closed.addIf(unlabelled || !strings.HasPrefix(pull.Title, g.RequiredTitlePrefix),
		"it no longer meets required-labels or required-title-prefix")
	return closed
}

func (g Merge) branchGates(f mergeState) (closed reasons) {
	closed.addIf(g.Base == f.repo.DefaultBranch, "its base, %s, is the default branch", g.Base)
	closed.addIf(f.branch.Protected, "its base, %s, is protected", g.Base)
	closed.addIf(!plan.MatchesPath(g.BaseBranches, g.Base), "its base, %s, is not in allowed-base-branches", g.Base)
	closed.addIf(g.HeadBranches != nil && !plan.MatchesPath(g.HeadBranches, f.pull.HeadBranch),
		"its branch, %s, is not in allowed-branches", f.pull.HeadBranch)
	// Anyone can give a branch of their fork an allowed name.
	closed.addIf(len(g.HeadBranches) > 0 && !f.pull.HeadRepo.Is(g.Of.Repo),
		"it comes from a fork, and allowed-branches names branches of %s", g.Of.Repo)
	return closed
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

func (g Merge) reviewGates(f mergeState) (closed reasons) {
	approved := false
	for _, review := range standingVerdicts(f.reviews) {
		closed.addIf(review.State == view.ChangesRequested, "%s asks for changes", review.Author)
		independent := !strings.HasSuffix(review.Author, "[bot]") && !plan.HasName([]string{f.pull.Author, f.login}, review.Author)
		approved = approved || review.State == view.Approved && review.Commit == g.Head && independent &&
			plan.HasName(g.Approvers, review.Author)
	}
	closed.addIf(len(g.Approvers) > 0 && !approved,
		"none of required-approvers, other than its author and the merging account, has approved its head")
	awaited := slices.Concat(f.pull.Reviewers, f.pull.TeamReviewers)
	closed.addIf(len(awaited) > 0, "a review by %s is still awaited", strings.Join(awaited, ", "))
	closed.addIf(slices.ContainsFunc(f.threads, func(thread view.ReviewThread) bool {
		return !thread.Resolved
	}), "it has an unresolved review thread")
	return closed
}

func (g Merge) checkGates(checks []view.Check) (closed reasons) {
	for _, name := range g.Checks {
		app, pinned := g.CheckApps[name]
		runs := slices.DeleteFunc(slices.Clone(checks), func(check view.Check) bool {
			return check.Name != name || pinned && check.AppID != app
		})
		closed.addIf(len(runs) == 0 && !pinned, "the check %q has not run on its head", name)
		closed.addIf(len(runs) == 0 && pinned, "app %d has not run the check %q on its head", app, name)
		closed.addIf(slices.ContainsFunc(runs, func(check view.Check) bool { return check.AppID != runs[0].AppID }),
			"several apps report the check %q, and required-check-apps doesn't say which counts", name)
		closed.addIf(slices.ContainsFunc(runs, func(check view.Check) bool {
			return !check.Succeeded
		}), "the check %q has not succeeded", name)
	}
	return closed
}

// cautionNotice matches what we and gh-aw put on a pull request that needs a person's eye, and a person's own caution.
var cautionNotice = regexp.MustCompile(`(?i)\[!CAUTION\]|` + ghaw.ThreatPattern + `|(?m:^>.*protected files)`)

func noticeGates(f mergeState) (closed reasons) {
	closed.addIf(cautionNotice.MatchString(f.pull.Body), "its description carries a caution, threat or protected-file notice")
	closed.addIf(slices.ContainsFunc(f.pull.Labels, cautionNotice.MatchString), "it is labelled as a threat")
	closed.addIf(slices.ContainsFunc(f.reviews, func(review view.Review) bool { return cautionNotice.MatchString(review.Body) }),
		"a review of it carries a caution, threat or protected-file notice")
	return closed
}

// fileGates judge both names of a renamed file.
func fileGates(k protect.Keys, pull *view.Pull, files []view.PullFile) (closed reasons) {
	if k.ProtectionOr(protect.Blocked) == protect.Allowed {
		return nil
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
		if file.PreviousPath != "" {
			paths = append(paths, file.PreviousPath)
		}
	}
	protected := k.ProtectedAmong(paths)
	closed.addIf(len(files) < pull.ChangedFiles, "GitHub lists only %d of its %d files, so protected ones can't be ruled out",
		len(files), pull.ChangedFiles)
	closed.addIf(len(protected) > 0, "it changes protected files (%s)", strings.Join(protected, ", "))
	return closed
}
