package code

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// branchKeys say where a new pull request comes from and goes to.
type branchKeys struct {
	BaseBranch      string   `json:"base-branch" help:"The branch to merge into. By default it is the base of the triggering pull request, or else the default branch."`
	AllowedBases    []string `json:"allowed-base-branches" is:"empty-is-none" help:"Globs for other branches that a proposal may name as its base."`
	Stacked         bool     `json:"stacked" default:"true" help:"Let a proposal name the branch of an earlier one as its base."`
	AllowedBranches []string `json:"allowed-branches" help:"If set, the proposal's branch must match one of these globs."`
	BranchPrefix    string   `json:"branch-prefix" help:"Goes before the branch's name."`
	PreserveName    bool     `json:"preserve-branch-name" help:"Use the proposal's branch name without a suffix. It fails if the branch exists."`
	RecreateRef     bool     `json:"recreate-ref" needs:"preserve-branch-name" help:"With preserve-branch-name, delete a branch of that name first. That closes its pull requests."`
}

const maxBranchName = 128

var (
	notInBranch = regexp.MustCompile(`[^A-Za-z0-9_/.]+`)
	// badBranch is what git refuses, or would take for something else than a branch.
	badBranch = lazy.Regexp(`^$|^[-/.]|[/.]$|//|\.\.|/\.|\.lock(/|$)|^(refs|heads|tags)/|^HEAD$|^[0-9a-f]{40}$|[^A-Za-z0-9_/.-]`)
)

func branchMatches(patterns []string, name string) bool {
	return slices.Contains(patterns, output.Any) || plan.MatchesPath(patterns, name)
}

func plainBranch(name string) string {
	return fmt.Sprintf("%.*s", maxBranchName, strings.Trim(notInBranch.ReplaceAllString(name, "-"), "-"))
}

// name is that of the new branch. Its suffix derives from the key, so every attempt arrives at the same.
func (k branchKeys) name(proposed string, key plan.Key) (string, error) {
	plain := plainBranch(proposed)
	name := k.BranchPrefix + strings.TrimPrefix(plain, k.BranchPrefix)
	if k.AllowedBranches != nil && !branchMatches(k.AllowedBranches, plain) && !branchMatches(k.AllowedBranches, name) {
		return "", plan.Refuse("branch-not-allowed", "The branch is %q, and allowed-branches is [%s]. Use such a name.", plain,
			strings.Join(k.AllowedBranches, ", "))
	}
	if !k.PreserveName {
		name = strings.TrimPrefix(name+"-"+key.Short(), "-")
	}
	if badBranch().MatchString(name) {
		return "", plan.Refuse("branch-invalid", "%q can't be the name of a branch. Use letters, digits and dashes, "+
			"with single slashes or dots between them.", cmp.Or(name, proposed))
	}
	return name, nil
}

// declaredBase is the base that the policy or the workflow names. If it is empty, GitHub must be asked.
func (k branchKeys) declaredBase(c output.Context) string {
	base := cmp.Or(k.BaseBranch, c.Run.BaseBranch)
	if c.Target.Repo.Is(c.Run.Repo) {
		base = cmp.Or(base, c.Run.BaseRef)
	}
	return strings.TrimPrefix(base, "refs/heads/")
}

// usualBase is the name of the base for a proposal that names none.
func (k branchKeys) usualBase(ctx context.Context, c output.Context) (string, error) {
	if base := k.declaredBase(c); base != "" {
		return base, nil
	}
	if trigger := c.Run.Trigger; trigger.Kind == plan.KindPullRequest && trigger.Repo.Is(c.Target.Repo) {
		pull, err := c.View.Pull(ctx, trigger.Ref)
		if err != nil {
			return "", err
		}
		return pull.BaseBranch, nil
	}
	branch, err := c.View.DefaultBranch(ctx, c.Target.Repo)
	if err != nil {
		return "", err
	}
	return branch.Name, nil
}

const codeNoBase = "base-not-found"

// baseTip is the last commit of a base branch.
func baseTip(ctx context.Context, c output.Context, name string) (string, error) {
	branch, err := c.View.DefaultBranch(ctx, c.Target.Repo)
	if err == nil && branch.Name != name {
		branch, err = c.View.Branch(ctx, c.Target.Repo, name)
	}
	if errors.Is(err, plan.ErrNotFound) {
		return "", plan.Refuse(codeNoBase, "%s has no branch %q, or the token can't see it. Check base-branch.", c.Target.Repo, name)
	} else if err != nil {
		return "", err
	}
	return branch.SHA, nil
}

// mergeableTip is the last commit of the base that a proposal names, or else of the usual one.
// A name that is an earlier proposal's branch isn't on GitHub yet, and rests on the usual base.
func (k branchKeys) mergeableTip(ctx context.Context, c output.Context, named string) (string, error) {
	if named != "" && branchMatches(k.AllowedBases, named) {
		if tip, err := baseTip(ctx, c, named); !plan.HasCode(err, codeNoBase) {
			return tip, err
		}
	}
	usual, err := k.usualBase(ctx, c)
	if err != nil {
		return "", err
	}
	return baseTip(ctx, c, usual)
}
