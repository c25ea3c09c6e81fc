package policy

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// BaseKeys are taken by every type.
type BaseKeys struct {
	Max      *int         `json:"max" min:"-1" help:"The most proposals of this type in one run. -1 sets no limit."`
	Staged   bool         `json:"staged" help:"Preview this type, and write nothing for it."`
	Approval bool         `json:"approval" help:"Preview this type while the rest is applied. A later job that has the plan's digest as expect-digest applies it."`
	Token    output.Token `json:"github-token" help:"A token for this type alone."`
}

// TypeKeys lists every key of a type. Its own come first, and hide a shared key of the same name.
func TypeKeys(definition *output.Definition) (own, shared []shape.Key) {
	own = slices.Concat(definition.Options().Keys, elsewhereKeys(definition.OtherJobs), unsupportedKeys(definition.Unsupported))
	shared = slices.Concat(
		shape.Of[BaseKeys]().Keys, definition.CommonKeys(), elsewhereKeys([]string{"github-app", "samples"}),
		unsupportedKeys(map[string]string{"authorization": noAuthorization, "connector-operation": noConnectors}))
	if TakesData(definition) {
		shared = append(shared, shape.Of[DataKeys]().Keys...)
	}
	return own, slices.DeleteFunc(shared, func(key shape.Key) bool {
		return slices.ContainsFunc(own, func(other shape.Key) bool { return other.Answers(key.Name) })
	})
}

// rule decodes the value of a type's key. It returns nil for a type that is turned off or has faults.
func (d *decoder) rule(definition *output.Definition, e entry, settings tree) *Rule {
	own, shared := TypeKeys(definition)
	keys, path, faults := slices.Concat(own, shared), definition.Key(), len(d.errors)
	var given []entry
	switch key, hasShorthand := definition.Options().Shorthand(); {
	case e.value.Kind == yaml.MappingNode:
		given = d.entries(e.value, path)
		if hasShorthand && key.Kind == shape.Map {
			given = gather(key, keys, given)
		}
	case strings.EqualFold(e.value.Value, "false"):
		return nil
	case isNull(e.value), strings.EqualFold(e.value.Value, "true"):
	case hasShorthand:
		given = []entry{{name: key.Name, key: e.key, value: e.value}}
	default:
		d.fail(e.value, path, "expected the type's keys, nothing, or false, and found %s", describe(e.value))
	}
	if d.predatesGuard(path, keys, given) {
		return nil
	}
	given = d.withLooseDefaults(path, keys, given)
	values := d.keys(keys, given, e.key, path)
	inherit(keys, given, values, settings)

	var base struct {
		BaseKeys
		DataKeys
	}
	rule := &Rule{Definition: definition, Max: definition.Max}
	d.fill(&base, values.only(shared), e.key, path)
	d.fill(&rule.Common, values.only(shared), e.key, path)
	d.fill(&rule.Values, values.only(own), e.key, path)
	rule.Staged, rule.Credential = base.Staged, plan.Credential(base.Token)
	rule.Approval = base.Approval
	if base.Max != nil {
		rule.Max = *base.Max
	}
	if limit := 0; definition.MaxKey() != "max" && shape.Fill(&limit, values[definition.MaxKey()]) == nil {
		if base.Max == nil || rule.Max == Unlimited || rule.Max > limit {
			rule.Max = limit
		}
	}
	at := func(name string) *yaml.Node { return cmp.Or(child(e.value, name), e.key) }
	if rule.Max == 0 {
		d.fail(at("max"), path+".max", "0 is not a limit. Use 1 or more, -1 for no limit, or turn the type off with false")
	}
	if rule.Approval && (definition.Implicit || definition.Delegated) {
		d.fail(at("approval"), path+".approval", "this step writes nothing for the type, so it has nothing to hold back. Remove the key")
	}
	d.checkCommon(rule, at)
	if len(d.errors) > faults {
		return nil
	}
	var err error
	if rule.Data, err = base.compile(); err != nil {
		d.fail(cmp.Or(child(e.value, "data"), child(d.top, "data")), "", "%v", err)
	}
	if rule.Handler, err = definition.Configure(rule.Values, &rule.Common); err != nil {
		d.fail(e.key, path, "%v", err)
	} else if !d.policy.FromGhAw {
		d.checkSharedKeys(rule, at)
	}
	return rule
}

// gather puts the entries that the user named, as opposed to the type's own keys, under the key that holds them.
func gather(into shape.Key, keys []shape.Key, given []entry) []entry {
	named := &yaml.Node{Kind: yaml.MappingNode}
	given = slices.DeleteFunc(given, func(e entry) bool {
		if e.value.Kind != yaml.MappingNode || slices.ContainsFunc(keys, func(key shape.Key) bool { return key.Answers(e.name) }) {
			return false
		}
		named.Content = append(named.Content, e.key, e.value)
		return true
	})
	if len(named.Content) == 0 {
		return given
	}
	return append(given, entry{name: into.Name, key: named.Content[0], value: named})
}

func inherit(keys []shape.Key, given []entry, values, settings tree) {
	for _, global := range shape.Of[inherited]().Keys {
		value, set := settings[global.JSON]
		at := slices.IndexFunc(keys, func(key shape.Key) bool { return key.Answers(global.Name) })
		if !set || at < 0 {
			continue
		}
		key := keys[at]
		if key.Kind == shape.Scalar {
			encoded, _ := json.Marshal(value) // a boolean or a number
			value = string(encoded)
		}
		if !sets(given, key) {
			values[key.JSON] = value
		} else if text, isText := value.(string); isText && key.Name == "body-footer" {
			ownText, _ := values[key.JSON].(string)
			values[key.JSON] = plan.Paragraphs(text, ownText)
		}
	}
}

var (
	targetPattern = regexp.MustCompile(`^(triggering|\*|[1-9][0-9]{0,8}(, [1-9][0-9]{0,8})*)$`)
	repoPattern   = regexp.MustCompile(`^(\*|[\w.*-]+/[\w.*-]+)$`)
)

func (d *decoder) checkCommon(rule *Rule, at func(key string) *yaml.Node) {
	common, path := &rule.Common, rule.Key()
	target := strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(string(common.Target)), "#"), ", #", ", ")
	if target == "" && len(rule.Target.Kinds) > 0 && !rule.Target.Optional {
		target = output.Triggering
	}
	common.Target = output.Scalar(target)
	if target != "" && !targetPattern.MatchString(target) && !d.unevaluated(target) {
		d.fail(at("target"), path+".target", `%q is not a target%s. Use triggering, "*", a number or a list of numbers`,
			target, shape.DidYouMean(target, []string{output.Triggering}))
	}
	if repo := common.TargetRepo; repo != "" && repo != output.Any && !d.unevaluated(repo) {
		if _, err := plan.ParseRepo(repo); err != nil {
			d.fail(at("target-repo"), path+".target-repo", "%v", err)
		}
	}
	for _, pattern := range common.AllowedRepos {
		if !repoPattern.MatchString(pattern) && !d.unevaluated(pattern) {
			d.fail(at("allowed-repos"), path+".allowed-repos", "%q is not of the form owner/name, owner/* or *", pattern)
		}
	}
	if _, err := common.Groups(); err != nil && !slices.ContainsFunc(common.OneOf, d.unevaluated) {
		d.fail(at("one-of"), path+".one-of", "%v", err)
	}
	if len(rule.Target.Kinds) > 0 && len(common.Kinds(rule.Target)) == 0 {
		d.fail(at("issues"), path, "every kind of target is turned off. Leave one on, or turn the type off with false")
	}
}
