package policy

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// ValuePrefix starts the variables that a compiled policy may take a value from, as {"$env": "NAME"}.
// An adopted lock file uses them in place of expressions spliced into JSON text.
const ValuePrefix = "SAFE_OUTPUTS_VALUE_"

// unevaluated reports whether text holds an expression that was accepted without a value.
func (d *decoder) unevaluated(text string) bool {
	return d.Env == nil && !d.inline && strings.Contains(text, "${{")
}

// evaluate replaces a node that holds expressions by their value. That value is data: it is not searched again.
func (d *decoder) evaluate(s *shape.Shape, node *yaml.Node, at place) (*yaml.Node, place, bool) {
	if at.literal {
		return node, at, true
	}
	source, literal := node, d.inline
	if name := child(node, "$env"); name != nil && len(node.Content) == 2 && d.compiled {
		source, literal = d.variable(name.Value), d.lockEnv == nil
		if source == nil && d.Env == nil {
			source, literal = textNode("${{ env."+name.Value+" }}", node.Line), false
		}
		if source == nil || !strings.HasPrefix(name.Value, ValuePrefix) {
			d.fail(node, at.path, "$env must name a variable that is set and starts with %s", ValuePrefix)
			return nil, at, false
		}
		source = textNode(source.Value, node.Line)
	} else if literal || node.Kind != yaml.ScalarNode || !strings.Contains(node.Value, "${{") {
		return node, at, true
	}

	at.literal = true
	if !literal {
		var err error
		if source, err = d.template(source); err != nil {
			d.fail(node, at.path, "%v", err)
			return nil, at, false
		}
	}
	at.computed = true
	if d.unevaluated(source.Value) {
		if at.noWildcard && strings.Contains(source.Value, "*") {
			d.fail(node, at.path, "%s has both an expression and a *, and only a fixed value may hold a *. Write the value out",
				describe(source))
		}
		d.policy.Unevaluated[at.path] = source.Value
		return source, at, holdsFreeText(s)
	}
	if at.noWildcard && holdsWildcard(source) {
		d.fail(node, at.path, "the expression gave a value with *, which only the policy itself may say")
		return nil, at, false
	}
	return source, at, true
}

func holdsFreeText(s *shape.Shape) bool {
	if s.Kind == shape.List {
		return holdsFreeText(s.Elem)
	}
	return s.Kind == shape.Secret || s.Kind == shape.JSON || (s.Kind == shape.String || s.Kind == shape.Scalar) && len(s.Enum) == 0
}

func holdsWildcard(node *yaml.Node) bool {
	// A list may arrive as JSON text, in which * can be escaped.
	return strings.ContainsAny(node.Value, `*\`) || slices.ContainsFunc(node.Content, holdsWildcard)
}

// template evaluates the expressions in a text. One that is the whole text keeps its type, so it can be a list.
func (d *decoder) template(node *yaml.Node) (*yaml.Node, error) {
	var text strings.Builder
	for rest := node.Value; rest != ""; {
		before, after, found := strings.Cut(rest, "${{")
		text.WriteString(before)
		if !found {
			break
		}
		expression, length, err := parseExpression(after)
		if err != nil {
			return nil, err
		}
		whole := len(after) == length && rest == node.Value && before == ""
		rest = after[length:]
		if d.Env == nil {
			continue
		}
		value, err := evaluator{env: d.Env, event: d.Event, calledWith: d.calledWith}.run(expression)
		if err != nil {
			return nil, err
		}
		if list, isList := value.([]any); isList && whole {
			encoded, err := json.Marshal(list)
			if parsed := d.parseJSON(string(encoded), max(node.Line, 1)); parsed != nil {
				return parsed, err
			}
		}
		text.WriteString(asText(value))
		if text.Len() > MaxSize {
			return nil, errors.New("the expression's value is over the limit of 1 MiB")
		}
	}
	if d.Env == nil {
		return node, nil
	}
	return textNode(text.String(), node.Line), nil
}
