package policy

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// idleRemedies say how a hand-written workflow gets what a key of gh-aw's compiler or other jobs stands for.
var idleRemedies = []struct{ keys, remedy string }{
	{"threat-detection", "Run a scan in an earlier job, set GH_AW_RUN_DETECTION to true on this step, " +
		"and pass the verdict in GH_AW_DETECTION_CONCLUSION"},
	{"environment env needs runs-on timeout-minutes steps if name permissions", "Set it on the job, in the workflow's own file"},
	{"uses", "Add a later step that uses the action"},
	{"concurrency-group", "Set concurrency: on the job"},
	{"id-token", "Set it under the job's permissions:"},
	{"github-token", "Pass the token as the github-token input of the step that needs it, or set it on a built-in type"},
	{"app github-app", "Make a token with actions/create-github-app-token in an earlier step, and pass it as github-token"},
	{"head-github-app", "Make a token with actions/create-github-app-token in an earlier step, and pass it as head-github-token"},
	{"github-token-for-extra-empty-commit", "Set GH_AW_CI_TRIGGER_TOKEN in the step's env:"},
	{"allow-workflows", "Give the type a github-token that may write workflows, and list them under protected-files.exclude"},
	{"activation-comments run-started run-success run-failure detection-failure", "To announce a run, add a step that comments"},
	{"create-issue title-prefix labels report-as-issue report-failure-as-issue report-failed-jobs failure-issue-repo group-reports " +
		"agent-failure-issue agent-failure-comment create-missing-data-issue create-missing-tool-issue create-report-incomplete-issue",
		"To open an issue about a run, add a later step that reads this one's result.json"},
	{"base-branch", "A push goes to the pull request's own branch. Narrow that with the key branch"},
	{"branch target-ref fail-on-error wait-for-processing-timeout", "Set it in the later step that does the upload"},
	{"description", "Write it as a YAML comment"},
	{"samples", "To try a policy, write the samples to a file and run safe-outputs plan"},
}

// idle refuses, in a hand-written policy, a key that only gh-aw acts on: its author would believe in an effect that isn't there.
func (d *decoder) idle(e entry, path, name string) {
	var remedy string
	for _, row := range idleRemedies {
		if strings.Contains(" "+row.keys+" ", " "+shape.Kebab(name)+" ") {
			remedy = row.remedy
		}
	}
	d.fail(e.key, path, "%q would do nothing here, since only gh-aw's compiler or its other jobs act on it. %s",
		e.name, cmp.Or(remedy, "Remove it"))
}

// checkNeeds refuses, in a hand-written policy, a key that does nothing unless another is on.
func (d *decoder) checkNeeds(keys []shape.Key, given []entry, values tree, path string) {
	if d.policy.FromGhAw {
		return
	}
	isOn := func(key shape.Key) bool {
		_, undecided := d.policy.Unevaluated[join(path, key.Name)]
		value := values[key.JSON]
		return undecided || value != nil && value != false && value != ""
	}
	isMet := func(name string) bool {
		needed, known := find(keys, name)
		// An expression may turn the other key off for one run only.
		return known && (isOn(needed) || computes(given, needed) || d.inline && sets(given, needed) || d.handsDown(needed))
	}
	for _, e := range given {
		key, known := find(keys, e.name)
		if known && len(key.Needs) > 0 && isOn(key) && !slices.ContainsFunc(key.Needs, isMet) {
			d.fail(e.key, path, "%q would do nothing without %s. Set that too, or remove it", e.name, strings.Join(key.Needs, " or "))
		}
	}
}

// computes reports whether an expression gives the key's value.
func computes(given []entry, key shape.Key) bool {
	return slices.ContainsFunc(given, func(e entry) bool { return key.Answers(e.name) && strings.Contains(e.value.Value, "${{") })
}

// checkSharedKeys refuses the keys that a type takes only because others do, and that would do nothing for it.
func (d *decoder) checkSharedKeys(rule *Rule, at func(key string) *yaml.Node) {
	if rule.Credential != plan.DefaultToken && rule.Tokenless {
		d.fail(at("github-token"), rule.Key(), `"github-token" would do nothing, since this type sends no request with it. Remove it`)
	}
	if output.IsTrue(rule.Common.Discussions) && !slices.Contains(rule.Target.Kinds, plan.KindDiscussion) {
		d.fail(at("discussions"), rule.Key(), `"discussions" would do nothing, since this type can't act on one. Remove it`)
	}
}
