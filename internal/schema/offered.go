package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// offer is what decides whether the agent can use a field.
type offer struct {
	policy *policy.Policy
	*policy.Rule
	// set has the JSON of each of the type's keys that has a value.
	set map[string]string
}

func (o offer) has(key string) bool { return o.set[key] != "" && o.set[key] != `""` }

func (o offer) isAny(key string) bool { return strings.Contains(o.set[key], output.Any) }

// creates reports whether the run may create something of one of the kinds.
func (o offer) creates(kinds ...plan.Kind) bool {
	return slices.ContainsFunc(o.policy.Proposable(), func(rule *policy.Rule) bool { return slices.Contains(kinds, rule.Creates) })
}

func choosesProject(o offer) bool { return o.isAny("project") || o.creates(plan.KindProject) }

func givesGrounds(o offer) bool { return o.set["issue-intent"] != "false" }

// usable says when a field is of use, for those whose policy key isn't named after them. A key is "TYPE.FIELD", or "*.FIELD".
var usable = map[string]func(offer) bool{
	"add_comment.comment_id": func(o offer) bool { return o.has("allows-comment-ids") },
	"add_comment.reply_to_id": func(o offer) bool {
		return slices.Contains(o.Common.Kinds(o.Target), plan.KindDiscussion)
	},
	"assign_to_agent.pull_request_repo": func(o offer) bool { return o.has("allowed-pull-request-repos") },
	"create_discussion.category":        func(o offer) bool { return !o.has("category") },
	"create_issue.parent":               func(o offer) bool { return o.isAny("parent") || o.Max != 1 },
	"create_project.owner":              func(o offer) bool { return o.isAny("target-owner") },
	"create_pull_request.base": func(o offer) bool {
		return o.has("allowed-base-branches") || o.set["stacked"] == "true" && o.Max != 1
	},
	"dispatch_workflow.ref":                func(o offer) bool { return o.has("allowed-refs") },
	"create_project_status_update.project": choosesProject,
	"update_project.project":               choosesProject,
	"update_project.target_repo":           func(o offer) bool { return len(o.Common.AllowedRepos) > 0 },
	"update_discussion.operation":          func(o offer) bool { return o.set["body"] != "false" },
	"update_issue.operation":               func(o offer) bool { return o.set["body"] != "false" },
	"update_pull_request.operation":        func(o offer) bool { return o.set["body"] != "false" },
	"*.rationale":                          givesGrounds,
	"*.confidence":                         givesGrounds,
	"*.suggest":                            givesGrounds,
}

// dropUnusable takes out the fields that could only get a proposal refused, or be left out of it.
func dropUnusable(schema *shape.Schema, p *policy.Policy, rule *policy.Rule) {
	o := offer{policy: p, Rule: rule, set: map[string]string{}}
	for _, option := range optionsOf(rule) {
		o.set[shape.Kebab(option.Name)] = string(option.value)
		if string(option.value) == "[]" || string(option.value) == "null" {
			delete(o.set, shape.Kebab(option.Name))
		}
	}
	for _, field := range slices.Collect(maps.Keys(schema.Properties)) {
		for _, name := range []string{rule.Name + "." + field, "*." + field} {
			if can := usable[name]; can != nil && !can(o) {
				drop(schema, field)
			}
		}
	}
	// Where the policy fixes the item, only a new one could be named.
	if rule.Common.Target != output.Any && rule.Target.Field != "" && !o.creates(rule.Common.Kinds(rule.Target)...) {
		drop(schema, rule.Target.Field)
	}
}
