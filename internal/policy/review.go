package policy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Keys gives the values that hold for the type at run time, as a JSON object.
func (r *Rule) Keys() json.RawMessage {
	_, values := r.settled()
	return values.Nested()
}

// WideGrants names what a reviewer should look at twice.
func (p *Policy) WideGrants() []Finding {
	var found []Finding
	for _, rule := range p.Proposable() {
		_, values := rule.settled()
		warn := func(when bool, message string) {
			if when {
				found = append(found, Finding{Key: rule.Key(), Message: message})
			}
		}
		unprotected := string(values["protection.policy"]) == `"allowed"`
		warn(string(values["target"]) == `"*"` && rule.Max == Unlimited,
			`With target: "*" and max: -1, one run can write to every item. Set a limit.`)
		warn(rule.Common.TargetRepo == output.Any || slices.Contains(rule.Common.AllowedRepos, output.Any),
			"The agent can write to any repository that the token reaches. List the repositories under allowed-repos.")
		warn(unprotected && values["auto-merge"] != nil && string(values["auto-merge"]) != `""`,
			"With protected-files: allowed and auto-merge, a change to a manifest or to agent instructions can merge unread.")
		warn(unprotected && rule.Name == "merge_pull_request",
			"With protected-files: allowed, the agent can merge a change to a manifest or to agent instructions.")
		warn(strings.Contains(string(values["allowed-events"]), "APPROVE") && p.Rule("merge_pull_request") != nil,
			"The agent can both approve and merge a pull request.")
	}
	if slices.Contains(p.AllowedDomains, sanitize.AnyHost) {
		found = append(found, Finding{Key: "allowed-domains", Message: "With *, agent text can link to any site."})
	}
	return found
}

// AllowedLabels gives, by key, the labels and patterns that a type allows and wouldn't create.
func (r *Rule) AllowedLabels() map[string][]string {
	_, values := r.settled()
	if string(values["create-if-missing"]) == "true" || string(values["create-listed-labels"]) == "true" {
		return nil
	}
	keys := []string{"allowed-labels", "allowed-add", "allowed-remove"}
	if strings.HasSuffix(r.Name, "_labels") {
		keys = append(keys, "allowed")
	}
	byKey := map[string][]string{}
	for _, key := range keys {
		var names []string
		if json.Unmarshal(values[key], &names) == nil && len(names) > 0 {
			byKey[key] = names
		}
	}
	var transitions []struct{ From, To string }
	_ = json.Unmarshal(values["allowed-transitions"], &transitions) // only one type has them
	for _, transition := range transitions {
		byKey["allowed-transitions"] = append(byKey["allowed-transitions"], transition.From, transition.To)
	}
	return byKey
}

// ComparePermissions names what the job's token lacks for the policy, and what it can write without need.
func (u Use) ComparePermissions(p *Policy) []Finding {
	var found []Finding
	warn := func(format string, args ...any) {
		found = append(found, Finding{Key: "permissions", Message: fmt.Sprintf(format, args...)})
	}
	needed := p.Permissions()
	token := strings.ToLower(u.With.At("github-token").Text())
	if token != "" && !strings.Contains(token, "github.token") && !strings.Contains(token, "secrets.github_token") {
		return nil // the block doesn't apply to another token
	}
	if file := u.With.At("policy-file").Text(); file != "" && !strings.HasPrefix(file, "/") && !strings.HasPrefix(file, "${{") {
		needed.Add(output.Permissions{"contents": "read"})
	}
	switch {
	case !u.Permissions.Exists():
		warn("The job %s has no permissions block, so the repository's default decides what its token can do.", u.Job)
		return found
	case u.Permissions.Text() == "write-all":
		warn("The job %s has write-all, which is more than the policy needs.", u.Job)
		return found
	}
	for _, scope := range slices.Sorted(maps.Keys(needed)) {
		level := cmp.Or(u.Permissions.At(scope).Text(), strings.TrimSuffix(u.Permissions.Text(), "-all"))
		if level != "write" && level != needed[scope] {
			warn("The job %s lacks %s: %s, so a proposal that needs it will fail.", u.Job, scope, needed[scope])
		}
	}
	for _, scope := range u.Permissions.Entries() {
		if name := scope.Key.Value; scope.Text() == "write" && needed[name] != "write" && name != "id-token" {
			warn("The job %s has %s: write, which the policy doesn't need.", u.Job, name)
		}
	}
	return found
}
