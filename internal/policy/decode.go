package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

const (
	// maxValues bounds what YAML aliases can expand to.
	maxValues = 100_000
	maxErrors = 100
)

// decoder checks nodes against shapes, collecting every fault.
type decoder struct {
	Loader
	file     string
	inline   bool
	compiled bool
	// lockEnv holds a lock file's env maps, the innermost first.
	lockEnv []*yaml.Node
	// calledWith names the workflow_call inputs of the workflow that holds the policy.
	calledWith []string
	// top is the mapping that holds the policy.
	top     *yaml.Node
	policy  *Policy
	errors  Errors
	visited int
	bytes   int
}

// tree holds checked JSON values by key, on their way into a struct.
type tree map[string]any

func (t tree) only(keys []shape.Key) tree {
	kept := maps.Clone(t)
	maps.DeleteFunc(kept, func(name string, _ any) bool {
		return !slices.ContainsFunc(keys, func(key shape.Key) bool { return key.JSON == name })
	})
	return kept
}

func (d *decoder) fail(at *yaml.Node, path, format string, args ...any) {
	fault := Error{File: d.file, Message: fmt.Sprintf(format, args...)}
	if path != "" {
		fault.Message = path + ": " + fault.Message
	}
	if at != nil {
		fault.Line = at.Line
	}
	if len(d.errors) < maxErrors {
		d.errors = append(d.errors, fault)
	}
}

func (d *decoder) fill(target any, values tree, at *yaml.Node, path string) {
	if err := shape.Fill(target, values); err != nil {
		d.fail(at, path, "%v", err)
	}
}

func join(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func acceptedNames(keys []shape.Key) []string {
	var names []string
	for _, key := range keys {
		if !key.Is(FlagUnsupported) {
			names = append(names, key.Name)
		}
	}
	slices.Sort(names)
	return names
}

// keys decodes the entries of an object, and adds its defaults.
func (d *decoder) keys(all []shape.Key, given []entry, at *yaml.Node, path string) tree {
	keys := d.inSpelling(all)
	values, seen := tree{}, map[string]string{}
	for _, e := range given {
		key, known := find(keys, e.name)
		if d.unused(e, known, path) {
			continue
		}
		if !known {
			d.unknownKey(e, all, keys, path)
			continue
		}
		if first, twice := seen[key.Name]; twice {
			d.fail(e.key, path, "%q is another name for %q, which is already there. Keep one", e.name, first)
		}
		seen[key.Name] = e.name
		if value, ok := d.key(key, e, path); ok {
			values[key.JSON] = value
		}
	}
	for _, key := range keys {
		switch _, set := values[key.JSON]; {
		case set:
		case key.Default != "":
			values[key.JSON] = key.DefaultValue()
		case key.Is("required") && d.policy.Unevaluated[join(path, key.Name)] == "":
			d.fail(at, path, "the key %q is required. %s", key.Name, strings.TrimSuffix(key.Help, "."))
		}
	}
	d.checkNeeds(keys, given, values, path)
	return values
}

func (d *decoder) unknownKey(e entry, all, keys []shape.Key, path string) {
	names := acceptedNames(keys)
	hint, advice := shape.DidYouMean(e.name, names), ""
	switch {
	case slices.ContainsFunc(all, func(key shape.Key) bool { return key.Answers(e.name) }):
		hint = " (it belongs to the other spelling: compiled JSON is read only from a .json or .lock.yml file, or from " +
			CompiledVariable + ")"
	case d.ignored(e, path):
		return
	default:
		advice = d.ignoreAdvice(e, path)
	}
	d.fail(e.key, path, "unknown key %q%s. Accepted: %s%s", e.name, hint, strings.Join(names, ", "), advice)
}

func (d *decoder) key(key shape.Key, e entry, path string) (any, bool) {
	switch {
	case key.Is(FlagUnsupported):
		d.fail(e.key, path, "%q is not supported: %s", e.name, key.Help)
		return nil, false
	case key.Is(FlagElsewhere) && !d.policy.FromGhAw && !e.literal:
		// A literal entry is from one of gh-aw's variables, not from the policy's author.
		d.idle(e, path, key.Name)
		return nil, false
	case key.Is(FlagElsewhere):
		d.policy.NotEnforced = append(d.policy.NotEnforced, join(path, key.Name))
		return nil, false
	case key.Kind == shape.Secret && d.WithoutTokens && (strings.Contains(e.value.Value, "${{") || child(e.value, "$env") != nil):
		return join(path, key.Name), true
	case key.Is("null-true") && isNull(e.value):
		return true, true
	}
	path, faults := join(path, key.Name), len(d.errors)
	value, ok := d.value(key.Shape, e.value, place{
		path: path, literal: e.literal, noWildcard: key.Is(flagNoWildcard), orList: key.Is(FlagOrList),
		guard: isGuard(key) && key.Kind != shape.JSON, allowList: strings.HasPrefix(key.Name, "allowed"),
	})
	if len(d.errors) == faults {
		d.checkEmpty(key, e, path, value)
	}
	return value, ok
}

// place says where a value stands.
type place struct {
	path       string
	depth      int
	literal    bool
	noWildcard bool
	orList     bool
	// guard marks the entries of a list or map that holds the agent back.
	guard bool
	// allowList marks the entries of a list of what is allowed, and computed a value that an expression gave.
	allowList, computed bool
}

// value decodes a node of any shape. It reports false for one that is faulty, or absent in effect.
func (d *decoder) value(s *shape.Shape, node *yaml.Node, at place) (any, bool) {
	at.depth++
	node = yamlnode.Resolve(node)
	d.visited, d.bytes = d.visited+1, d.bytes+len(node.Value)
	if d.visited > maxValues || d.bytes > 4*MaxSize || at.depth > maxDepth {
		d.fail(nil, "", "it is over the limit of %d values, 4 MiB of text or %d levels, counting what YAML aliases expand to",
			maxValues, maxDepth)
		return nil, false
	}
	node, at, ok := d.evaluate(s, node, at)
	switch {
	case !ok:
		return nil, false
	case s.Kind == shape.JSON:
		return d.anyJSON(s, node, at)
	case isNull(node):
		return nil, false
	case s.Kind == shape.Object:
		return d.object(s, node, at)
	case s.Kind == shape.List:
		return d.list(s.Elem, node, at)
	case s.Kind == shape.Map:
		return d.mapOf(s.Elem, node, at)
	case at.orList && (node.Kind == yaml.SequenceNode || strings.ContainsAny(node.Value, "[,") && !d.unevaluated(node.Value)):
		return d.joined(s, node, at)
	case node.Kind != yaml.ScalarNode:
		d.fail(node, at.path, "expected one %s, and found %s", s.Kind, describe(node))
		return nil, false
	case at.allowList && at.computed && node.Value != "" && strings.Trim(node.Value, "*/ ") == "":
		d.fail(node, at.path, "the expression gave %s, which allows everything. Only the policy itself may say that", describe(node))
		return nil, false
	}
	value, err := d.scalar(s, node.Value, at.path)
	if err != nil {
		d.fail(node, at.path, "%s %v", describe(node), err)
	}
	return value, value != nil
}

func (d *decoder) object(s *shape.Shape, node *yaml.Node, at place) (any, bool) {
	var given []entry
	switch key, hasShorthand := s.Shorthand(); {
	case node.Kind == yaml.MappingNode:
		given = d.entries(node, at.path)
	case node.Kind == yaml.ScalarNode && node.Value == "":
		return nil, false
	case hasShorthand:
		given = []entry{{name: key.Name, key: node, value: node}}
	default:
		d.fail(node, at.path, "expected a map with the keys %s, and found %s", strings.Join(acceptedNames(s.Keys), ", "), describe(node))
		return nil, false
	}
	for i := range given {
		given[i].literal = at.literal
	}
	return d.keys(s.Keys, given, node, at.path), true
}

func (d *decoder) mapOf(elem *shape.Shape, node *yaml.Node, at place) (any, bool) {
	if node.Kind != yaml.MappingNode {
		d.fail(node, at.path, "expected a map, and found %s", describe(node))
		return nil, false
	}
	values := tree{}
	for _, e := range d.entries(node, at.path) {
		inner, faults := at, len(d.errors)
		inner.path = join(at.path, e.name)
		if elem.Kind == shape.Object && isNull(e.value) {
			e.value = &yaml.Node{Kind: yaml.MappingNode, Line: e.key.Line}
		}
		if value, ok := d.value(elem, e.value, inner); ok {
			values[e.name] = value
		} else if _, undecided := d.policy.Unevaluated[inner.path]; at.guard && !undecided && len(d.errors) == faults {
			d.fail(e.key, inner.path, "it is empty. Give it a value and an expression a fallback, or leave it out")
		}
	}
	return values, true
}

func (d *decoder) anyJSON(s *shape.Shape, node *yaml.Node, at place) (any, bool) {
	switch node.Kind {
	case yaml.MappingNode:
		return d.mapOf(s, node, at)
	case yaml.SequenceNode:
		return d.list(s, node, at)
	default:
		var value any = node.Value
		if tag := node.ShortTag(); tag != "!!str" && tag != "!!timestamp" {
			if err := node.Decode(&value); err != nil {
				d.fail(node, at.path, "%s is no JSON value", describe(node))
			}
		}
		return value, true
	}
}
