package validate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// homeOf is the repository that a type's proposal is for if it names none. It is * if the proposal must name one.
func (j *judge) homeOf(rule *policy.Rule) string {
	return cmp.Or(rule.Common.TargetRepo, j.Run.DefaultRepo, string(j.Run.Repo))
}

// Authorize implements output.Directory.
func (c *call) Authorize(named string) (plan.Repo, error) {
	repo, err := c.authorize(named)
	if ceiling := c.underCeiling(); ceiling != nil && err == nil {
		_, err = ceiling.authorize(string(repo))
	}
	return repo, err
}

func (c *call) authorize(named string) (plan.Repo, error) {
	home := c.judge.homeOf(c.rule)
	named = strings.TrimSpace(named)
	if named == "" && home == output.Any {
		return "", plan.Refuse("repo-missing", `The policy's target-repo is "*", so the proposal must name a repo.`)
	}
	if named != "" && !strings.Contains(named, "/") && home != output.Any {
		named = plan.Repo(home).Owner() + "/" + named
	}
	repo, err := plan.ParseRepo(cmp.Or(named, home))
	switch {
	case err != nil:
		return "", plan.Refuse("repo-not-allowed", "%v.", err)
	case repo.Is(plan.Repo(home)):
		return plan.Repo(home), nil
	case home == output.Any || plan.MatchesAny(c.Common.AllowedRepos, string(repo)):
		return repo, nil
	case !c.rule.Repos:
		return "", plan.Refuse("repo-not-allowed", "The proposal is for %s, and %s works only in %s.", repo, c.rule.Name, home)
	}
	allowed := strings.Join(append([]string{home}, c.Common.AllowedRepos...), ", ")
	return "", plan.Refuse("repo-not-allowed",
		"The proposal is for %s, and the policy allows only %s. To allow it, add it to allowed-repos.", repo, allowed)
}

// Resolve implements output.Directory.
func (c *call) Resolve(item output.ItemRef) (plan.Ref, error) {
	if number, err := strconv.Atoi(string(item)); err == nil {
		return plan.Ref{Repo: c.Target.Repo, Number: number}, nil
	}
	creator := c.judge.byTempID[plan.TempID(item)]
	if creator == nil {
		return plan.Ref{}, plan.Refuse("unknown-temporary-id", "No proposal has the temporary_id %s. Define it, or use a number.", item)
	}
	if creator.Self.Repo == "" {
		// It was turned down before it had a repository. What needs it is blocked later.
		return plan.Ref{Repo: c.Target.Repo, Pending: plan.TempID(item)}, nil
	}
	repo, err := c.Authorize(string(creator.Self.Repo))
	return plan.Ref{Repo: repo, Pending: creator.Self.Pending}, err
}

// policyTarget is the one item that the policy allows, or under "*" the one meant by default. Its Number may be 0.
func (c *call) policyTarget() plan.Ref {
	home := plan.Repo(c.judge.homeOf(c.rule))
	if home == output.Any {
		home = c.Target.Repo
	}
	trigger := c.Run.Trigger
	switch number, err := strconv.Atoi(string(c.Common.Target)); {
	case err == nil:
		return plan.Ref{Repo: home, Number: number}
	case trigger.Given:
		return plan.Ref{Repo: home, Number: trigger.Number}
	case trigger.Kind != "" && !slices.Contains(c.rule.Target.Kinds, trigger.Kind):
		return plan.Ref{}
	}
	return trigger.Ref
}

// aim settles the item that the proposal acts on.
func (c *call) aim() error {
	named, fixed := c.routing.Number, c.policyTarget()
	if c.Common.Target == "" && named == "" {
		return nil // the type works without an item
	}
	if named != "" {
		ref, err := c.Resolve(named)
		if err != nil {
			return err
		}
		if ref.Pending != "" && c.routing.Repo != "" && !ref.Repo.Is(c.Target.Repo) {
			return plan.Refuse("target-not-allowed", "The proposal names %s, and %s is created in %s.", c.Target.Repo, named, ref.Repo)
		}
		return c.aimAt(ref)
	}
	if c.Common.Listed() && (!c.lists(fixed) || !fixed.Repo.Is(c.Target.Repo)) {
		c.untargeted = plan.Refuse("target-missing", "The policy's target is a list, so the proposal must give %s: one of %s.",
			cmp.Or(c.rule.Target.Field, "an item"), c.Common.Target)
		return nil
	}
	if c.Common.Target == output.Any && (fixed.Number == 0 || !fixed.Repo.Is(c.Target.Repo)) {
		c.untargeted = plan.Refuse("target-missing", `The policy's target is "*", so the proposal must give %s.`,
			cmp.Or(c.rule.Target.Field, "an item"))
		c.untargeted = cmp.Or(c.unknownTrigger(), c.untargeted)
		return nil
	}
	return c.aimAt(plan.Ref{Repo: c.Target.Repo, Number: fixed.Number})
}

// aimAt checks an item in an authorised repository against the target key.
func (c *call) aimAt(ref plan.Ref) error {
	c.Item.Ref = ref
	switch fixed := c.policyTarget(); {
	case ref.Pending != "", c.Common.Target == output.Any, c.lists(ref):
	case c.Common.Listed():
		return plan.Refuse("target-not-allowed",
			"The proposal is for %s, and the policy allows only the items %s in %s. To allow it, add it to target.",
			ref, c.Common.Target, c.judge.homeOf(c.rule))
	case fixed.Number == 0 && c.unknownTrigger() != nil:
		return c.unknownTrigger()
	case fixed.Number == 0 && ref.Number == 0:
		return plan.Skip("no-triggering-item",
			`No %s triggered this run. Pass a number as the target input, or set the type's target to a number or "*".`,
			plan.AnyOf(c.rule.Target.Kinds))
	case fixed.Number == 0:
		return plan.Refuse("target-not-allowed", `The proposal is for %s. The policy allows only the triggering %s, and there is none. `+
			`Pass the number as the target input, or to let the agent choose, set target: "*".`, ref, plan.AnyOf(c.rule.Target.Kinds))
	case !ref.Is(fixed):
		return plan.Refuse("target-not-allowed",
			`The proposal is for %s, and the policy allows only %s. To let the agent choose, set target: "*".`, ref, fixed)
	}
	if ceiling := c.underCeiling(); ceiling != nil {
		if err := ceiling.aimAt(ref); err != nil {
			return err
		}
	}
	c.Target = ref
	return nil
}

// unknownTrigger says why the pull request that would be the type's target was not found, if the run is for one.
func (c *call) unknownTrigger() error {
	if !slices.Contains(c.rule.Target.Kinds, plan.KindPullRequest) {
		return nil
	}
	return c.Run.Trigger.Unknown
}

// lists reports whether target names the item by its number, which counts in the type's own repository.
func (c *call) lists(ref plan.Ref) bool {
	home := c.judge.homeOf(c.rule)
	atHome := ref.Repo.Is(plan.Repo(home)) || home == output.Any && ref.Repo.Is(c.Target.Repo)
	return atHome && slices.Contains(c.Common.Numbers(), ref.Number)
}
