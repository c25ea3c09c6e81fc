package validate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// checkSteps is the one check of what a type asks for. A step outside the policy refuses its proposal. One that a brake
// or a threat warning holds back is left out, with the steps that wait for it. So is a side effect that a fork may not have.
func (c *call) checkSteps(ctx context.Context) error {
	if err := c.checkForkHandover(); err != nil {
		return err
	}
	grant := c.rule.Grant()
	described := make([]plan.Description, len(c.Steps))
	for i, step := range c.Steps {
		described[i] = step.Op.Describe()
		c.staged = c.staged || step.Staged
		if c.needsLook(described[i].Target, grant) {
			go func() { _, _ = c.readItem(ctx, described[i].Target, described[i].OnDiscussion) }() // it is picked up below
		}
	}
	held := map[*plan.Step]error{}
	for i, step := range c.Steps {
		d := described[i]
		if err := cmp.Or(c.checkCredential(step, grant), c.checkRepos(d, grant), c.checkLists(d, grant), c.checkText(d)); err != nil {
			return err
		}
		held[step] = c.checkFork(d)
		if held[step] != nil && step.Role.Essential() {
			return held[step]
		}
		if err := c.checkItem(ctx, d, grant); err != nil {
			return err
		}
		stopped := c.checkStepBrakes(ctx, d)
		if stopped != nil && (step.Role.Essential() || !plan.HasCode(stopped, codeStopLabel, codeStopCommand)) {
			c.holdsSlot = true
			return stopped
		}
		held[step] = cmp.Or(held[step], stopped, c.checkReviewable(d, grant))
		if step.Role == plan.Main {
			c.Item.Gist = cmp.Or(c.Item.Gist, d.Gist)
		}
		if step.Role == plan.Main && len(c.rule.Target.Kinds) == 0 && d.Target.Repo != "" && !step.IsFallback {
			c.Item.Repo = d.Target.Repo
		}
	}
	return c.leaveOut(held)
}

// leaveOut drops the steps that are held back. If nothing that the proposal asked for is left, it ends for the first such reason.
func (c *call) leaveOut(held map[*plan.Step]error) error {
	var first error
	var warnings []error
	c.dropSteps(func(step *plan.Step) bool {
		if reason := held[step]; reason != nil {
			warnings = append(warnings, fmt.Errorf("%s: left out. %w", step.Op.Describe().Summary(), reason))
			first = cmp.Or(first, reason)
		}
		return held[step] != nil
	})
	if first != nil && len(mainSteps([]*call{c})) == 0 {
		return first
	}
	for _, warning := range warnings {
		c.Warn("%v", warning)
	}
	return nil
}

// dropSteps removes the steps for which drop is true, and those that wait for them or stand in for them.
func (c *call) dropSteps(drop func(*plan.Step) bool) {
	dropped := map[*plan.Step]bool{}
	isDropped := func(step *plan.Step) bool { return dropped[step] }
	c.Steps = slices.DeleteFunc(slices.Clone(c.Steps), func(step *plan.Step) bool {
		dropped[step] = slices.ContainsFunc(step.After, isDropped) || slices.ContainsFunc(step.InsteadOf, isDropped) || drop(step)
		return dropped[step]
	})
}

func (c *call) checkCredential(step *plan.Step, grant output.Grant) error {
	if step.Credential == plan.DefaultToken || step.Credential == c.credential {
		return nil
	}
	if _, held := c.ViewAs(step.Credential); held && slices.Contains(grant.Tokens, step.Credential) {
		return nil
	}
	return plan.Refuse("token-not-allowed", "A step would use the token %s, which the policy doesn't give to %s.",
		step.Credential, c.rule.Name)
}

// checkRepos holds every repository that a step names to the policy. A new item's was checked with the proposal that creates it.
func (c *call) checkRepos(d plan.Description, grant output.Grant) error {
	refs := []plan.Ref{d.Target}
	for _, ref := range slices.Concat(d.Related, d.Alters) {
		if ref.Pending == "" || slices.Contains(d.Alters, ref) {
			refs = append(refs, ref)
		}
	}
	for _, ref := range refs {
		if ref.Repo == "" && ref.Number == 0 || d.OnRun && grant.OnRun && ref.Repo.Is(c.Run.Repo) {
			continue
		}
		if _, err := plan.ParseRepo(string(ref.Repo)); err != nil {
			return plan.Refuse("repo-not-allowed", "%v.", err)
		}
		if _, err := c.Authorize(string(ref.Repo)); err != nil && !plan.MatchesAny(grant.Repos, string(ref.Repo)) {
			return err
		}
	}
	return nil
}

// checkLists holds every type to the labels that any type blocks, and keeps people's text unless the policy says replace.
func (c *call) checkLists(d plan.Description, grant output.Grant) error {
	for _, name := range plan.Without(d.Labels, grant.Labels) {
		if plan.MatchesAny(c.Lists.AddLabels.Blocked, name) {
			return plan.Refuse("label-not-allowed", "A step would add the label %q, which the policy blocks.", name)
		}
	}
	for _, name := range d.Unlabels {
		if plan.MatchesAny(c.Lists.RemoveLabels.Blocked, name) {
			return plan.Refuse("label-not-allowed", "A step would remove the label %q, which the policy blocks.", name)
		}
	}
	if d.Overwrites && !grant.Replace {
		return plan.Refuse("field-not-permitted", "A step would replace a text in %s, and the policy doesn't say replace.", d.Target)
	}
	return nil
}

// opens reports whether the policy lets the type write to an item whoever opened it, or to a whole repository.
func (c *call) opens(ref plan.Ref, grant output.Grant) bool {
	return ref.Number == 0 || ref.Is(c.Target) || grant.AnyItem || grant.Trigger && c.IsTrigger(ref) ||
		ref.Repo.Is(c.Run.Repo) && slices.Contains(grant.Numbers, ref.Number)
}

// needsLook reports whether only the item's author can open it to the type.
func (c *call) needsLook(ref plan.Ref, grant output.Grant) bool {
	if !grant.Own || c.opens(ref, grant) {
		return false
	}
	_, forbidden := c.Authorize(string(ref.Repo))
	return forbidden == nil
}

func (c *call) checkItem(ctx context.Context, d plan.Description, grant output.Grant) error {
	if c.opens(d.Target, grant) {
		return nil
	}
	if grant.Own {
		subject, err := c.readItem(ctx, d.Target, d.OnDiscussion)
		if err != nil {
			return err
		}
		if own, err := view.Ours(ctx, c.View, []view.Subject{*subject}, view.AnyText); len(own) > 0 || err != nil {
			return err
		}
	}
	return plan.Refuse("target-not-allowed", "A step would write to %s, which the policy doesn't open to %s.", d.Target, c.rule.Name)
}

func (c *call) readItem(ctx context.Context, ref plan.Ref, isDiscussion bool) (*view.Subject, error) {
	if isDiscussion {
		return c.View.Discussion(ctx, ref)
	}
	return c.View.Issue(ctx, ref)
}

// checkText refuses a body or a title that didn't come from the sanitizer, unless it would come out of it unchanged.
func (c *call) checkText(d plan.Description) error {
	isClean := func(kind shape.Text, text string, clean func(string) (string, []sanitize.Change)) bool {
		if text == "" || c.judge.texts.Has(kind, text) {
			return true
		}
		cleaned, _ := clean(text)
		return cleaned == text
	}
	clean := isClean(shape.Title, d.Title, c.Text.Title)
	for _, field := range d.Fields {
		clean = clean && (field.Body == nil || isClean(shape.Markdown, field.Body.Text, c.Text.Markdown))
	}
	if !clean {
		return plan.Refuse("text-not-cleaned", "A step holds text that was not cleaned. That is a fault in the type %s: please report it.",
			c.rule.Name)
	}
	return nil
}

// checkStepBrakes applies the stop labels and commands to the items that a step changes. The proposal's own target has passed them.
func (c *call) checkStepBrakes(ctx context.Context, d plan.Description) error {
	if !c.judge.Policy.Stops() {
		return nil
	}
	for i, ref := range append([]plan.Ref{d.Target}, d.Alters...) {
		if ref.Number == 0 || ref.Is(c.Target) {
			continue
		}
		subject, err := c.readItem(ctx, ref, i == 0 && d.OnDiscussion)
		if err == nil {
			err = c.checkStops(ctx, subject)
		}
		if err != nil && !c.Offline(err, checkNoBrake) {
			return err
		}
	}
	return nil
}

// checkReviewable holds back, under a threat warning, a step that would take effect before a person could review it.
func (c *call) checkReviewable(d plan.Description, grant output.Grant) error {
	if !c.Run.Detection.Warns() {
		return nil
	}
	adds := d.Reviewable || d.Furnishes && d.Target.Is(c.Self)
	if adds && len(plan.Without(d.Labels, grant.Labels)) == 0 {
		return nil
	}
	return plan.Block("threat-warning", "Threat detection gave a warning, and the step %q would take effect before anyone has reviewed it.",
		d.Action)
}

// repoPatterns gives the patterns of the repositories that a type may write to.
func (j *judge) repoPatterns(rule *policy.Rule) []string {
	grant := rule.Grant()
	repos := slices.Concat([]string{j.homeOf(rule)}, rule.Common.AllowedRepos, grant.Repos)
	if grant.OnRun {
		repos = append(repos, string(j.Run.Repo))
	}
	return repos
}

// grants lists, for each credential, the repositories that the policy lets it write to. It knows nothing of the steps.
func (j *judge) grants() map[plan.Credential][]string {
	grants := map[plan.Credential][]string{}
	for _, rule := range j.Policy.Writers() {
		if rule.Staged || rule.Implicit || rule.Delegated {
			continue
		}
		grant, repos := rule.Grant(), j.repoPatterns(rule)
		if layers := j.Policy.Layers; layers != nil {
			repos = plan.Overlap(repos, j.repoPatterns(layers.Ceiling.Rule(rule.Name)), plan.Covers)
		}
		own, _ := j.credentialOf(rule)
		for _, credential := range append([]plan.Credential{own}, grant.Tokens...) {
			// For a further token, the default one stands for none.
			if credential == own || credential != plan.DefaultToken {
				grants[credential] = append(grants[credential], repos...)
			}
		}
	}
	return grants
}
