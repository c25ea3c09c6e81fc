package policy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rhysd/actionlint"
)

// maxExpression is the runner's own limit, in characters.
const maxExpression = 21000

// parseExpression reads from just after "${{", and also returns the length up to and including "}}".
func parseExpression(text string) (actionlint.ExprNode, int, error) {
	lexer := actionlint.NewExprLexer(text[:min(len(text), maxExpression)])
	expression, err := actionlint.NewExprParser().Parse(lexer)
	if err != nil {
		return nil, 0, fmt.Errorf("the expression is not valid: %s", err.Message)
	}
	return expression, lexer.Offset(), nil
}

// evaluator computes an expression as the runner does, over JSON values.
type evaluator struct {
	env   map[string]string
	event []byte
	// calledWith names the inputs that the workflow takes from a caller. The runner shows them to no action.
	calledWith []string
}

const passThroughEnv = "Set a variable in the step's env: to that value, and write ${{ env.NAME }} here"

func (e evaluator) run(expression actionlint.ExprNode) (value any, err error) {
	// Every context is checked first, so that a fault doesn't depend on which branch is taken.
	actionlint.VisitExprNode(expression, func(node, parent actionlint.ExprNode, _ bool) {
		variable, ok := node.(*actionlint.VariableNode)
		if !ok {
			return
		}
		if !slices.Contains([]string{"github", "inputs", "env"}, variable.Name) {
			err = fmt.Errorf("a policy file can use the contexts github, inputs and env, but not %s. %s", variable.Name, passThroughEnv)
		} else if deref, ok := parent.(*actionlint.ObjectDerefNode); ok && variable.Name == "github" && deref.Property == "token" {
			err = errors.New("a policy file can't use github.token. " + passThroughEnv)
		}
	})
	if err != nil {
		return nil, err
	}
	return e.eval(expression)
}

// runnerVariable matches the step's inputs and the runner's own variables. They hold tokens, which a policy from another team
// could put in a footer, and the runner's env context lacks them too.
var runnerVariable = regexp.MustCompile(`^(INPUT|ACTIONS)_`)

func (e evaluator) context(name string) any {
	var event any
	_ = json.Unmarshal(e.event, &event) // outside a workflow there is none
	values := map[string]any{}
	for variable, value := range e.env {
		if property, ok := strings.CutPrefix(variable, "GITHUB_"); name == "github" && ok && property != "TOKEN" {
			values[property] = value
		} else if name == "env" && !runnerVariable.MatchString(variable) {
			values[variable] = value
		}
	}
	switch name {
	case "inputs":
		return e.inputs(event)
	case "github":
		values["event"] = event
	}
	return values
}

func (e evaluator) eval(node actionlint.ExprNode) (any, error) {
	switch node := node.(type) {
	case *actionlint.NullNode:
		return nil, nil
	case *actionlint.BoolNode:
		return node.Value, nil
	case *actionlint.IntNode:
		return float64(node.Value), nil
	case *actionlint.FloatNode:
		return node.Value, nil
	case *actionlint.StringNode:
		return node.Value, nil
	case *actionlint.VariableNode:
		return e.context(node.Name), nil
	case *actionlint.ObjectDerefNode:
		receiver, err := e.eval(node.Receiver)
		return known(member(receiver, node.Property), err)
	case *actionlint.IndexAccessNode:
		values, err := e.all(node.Operand, node.Index)
		return known(member(values[0], asText(values[1])), err)
	case *actionlint.NotOpNode:
		operand, err := e.eval(node.Operand)
		return !truthy(operand), err
	case *actionlint.LogicalOpNode:
		left, err := e.eval(node.Left)
		if err != nil || truthy(left) == (node.Kind == actionlint.LogicalOpNodeKindOr) {
			return left, err
		}
		return e.eval(node.Right)
	case *actionlint.CompareOpNode:
		values, err := e.all(node.Left, node.Right)
		return compare(node.Kind.String(), values[0], values[1]), err
	case *actionlint.FuncCallNode:
		arguments, err := e.all(node.Args...)
		if err != nil {
			return nil, err
		}
		return call(strings.ToLower(node.Callee), arguments)
	}
	return nil, errors.New("a policy file can't use the .* filter. " + passThroughEnv)
}

func (e evaluator) all(nodes ...actionlint.ExprNode) ([]any, error) {
	values, errs := make([]any, len(nodes)), make([]error, len(nodes))
	for i, node := range nodes {
		values[i], errs[i] = e.eval(node)
	}
	return values, cmp.Or(errs...)
}

func member(container any, name string) any {
	switch container := container.(type) {
	case map[string]any:
		if value, exact := container[name]; exact {
			return value
		}
		for key, value := range container {
			if strings.EqualFold(key, name) {
				return value
			}
		}
	case []any:
		if index, err := strconv.Atoi(name); err == nil && index >= 0 && index < len(container) {
			return container[index]
		}
	}
	return nil
}

func truthy(value any) bool {
	return value != nil && value != false && value != "" && value != 0.0 && value != switchInput(false)
}

func asText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		return "Array"
	case map[string]any:
		return "Object"
	}
	return fmt.Sprint(value)
}

func asNumber(value any) float64 {
	if value == true || value == switchInput(true) {
		return 1
	} else if !truthy(value) {
		return 0
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(asText(value)), 64)
	if err != nil {
		return math.NaN()
	}
	return number
}

// compare follows the runner: strings ignore case, and values of different types are compared as numbers.
func compare(operator string, left, right any) bool {
	left, right = besideText(left, right), besideText(right, left)
	a, b := asNumber(left), asNumber(right)
	leftText, leftIsText := left.(string)
	if rightText, ok := right.(string); ok && leftIsText {
		a, b = float64(strings.Compare(strings.ToUpper(leftText), strings.ToUpper(rightText))), 0
	}
	return map[string]bool{"==": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[operator]
}

var formatToken = regexp.MustCompile(`\{\{|\}\}|\{\d+\}`)

func call(name string, arguments []any) (any, error) {
	text := func(i int) string { return asText(member(arguments, strconv.Itoa(i))) }
	list, isList := member(arguments, "0").([]any)
	switch name {
	case "format":
		return format(text)
	case "contains":
		if isList {
			return slices.ContainsFunc(list, func(entry any) bool { return compare("==", entry, member(arguments, "1")) }), nil
		}
		return strings.Contains(strings.ToUpper(text(0)), strings.ToUpper(text(1))), nil
	case "startswith":
		return strings.HasPrefix(strings.ToUpper(text(0)), strings.ToUpper(text(1))), nil
	case "endswith":
		return strings.HasSuffix(strings.ToUpper(text(0)), strings.ToUpper(text(1))), nil
	case "tojson":
		encoded, err := json.Marshal(member(arguments, "0"))
		return withinLimit(string(encoded), err)
	case "fromjson":
		var value any
		if err := json.Unmarshal([]byte(text(0)), &value); err != nil {
			return nil, fmt.Errorf("fromJSON was given no valid JSON: %w", err)
		}
		return value, nil
	}
	return nil, fmt.Errorf("a policy file can use format, contains, startsWith, endsWith, toJSON and fromJSON, but not %s. %s",
		name, passThroughEnv)
}

func format(argument func(int) string) (any, error) {
	size := 0
	return withinLimit(formatToken.ReplaceAllStringFunc(argument(0), func(token string) string {
		index, err := strconv.Atoi(token[1 : len(token)-1])
		if err != nil || size > MaxSize {
			return token[:1]
		}
		size += len(argument(index + 1))
		return argument(index + 1)
	}), nil)
}

// withinLimit stops nested calls from multiplying a text without end.
func withinLimit(text string, err error) (any, error) {
	if len(text) > MaxSize {
		return nil, errors.New("the expression's value is over the limit of 1 MiB")
	}
	return text, err
}
