package policy

import (
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// Use is a step of a hand-written workflow, or a call of a reusable one, that is given a policy.
type Use struct {
	Job string
	// With holds its inputs, and Permissions is the block that applies to its job.
	With, Permissions yamlnode.Entry
}

// ourAction matches the action under any owner, and a local copy of it.
var ourAction = regexp.MustCompile(`(?i)safe-outputs|^\./`)

// Uses finds where a workflow passes a policy to the writer. isWorkflow is false for any other file, and for one of gh-aw's.
func Uses(name string, content []byte) (uses []Use, isWorkflow bool) {
	root, err := yamlnode.Parse(content)
	isLock := strings.Contains(strings.ToLower(name), ".lock.y")
	if err != nil || isLock || !root.At("on").Exists() || !root.At("jobs").Exists() || root.At("safe-outputs").Exists() {
		return nil, false
	}
	for _, job := range root.At("jobs").Entries() {
		permissions := job.At("permissions")
		if !permissions.Exists() {
			permissions = root.At("permissions")
		}
		for i, step := range append([]yamlnode.Entry{job}, job.At("steps").Items()...) {
			action, _, _ := strings.Cut(step.At("uses").Text(), "@")
			with, isWriter := step.At("with"), i == 0 || ourAction.MatchString(action) && !strings.HasSuffix(action, "/setup")
			if isWriter && (with.At("policy").Exists() || with.At("policy-file").Exists()) {
				uses = append(uses, Use{Job: job.Key.Value, With: with, Permissions: permissions})
			}
		}
	}
	return uses, true
}

// Inline is the policy input, at the lines that it has in the workflow's file.
func (u Use) Inline(name string) Source {
	node := u.With.At("policy").Value
	above := node.Line - 1
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		above++
	}
	return Source{Name: name, Embedded: true, Content: strings.NewReader(strings.Repeat("\n", above) + node.Value)}
}

// Heed adds to a policy what the step's other inputs take from it.
func (u Use) Heed(p *Policy) {
	p.Staged = p.Staged || strings.EqualFold(u.With.At("staged").Text(), "true")
	for _, input := range []string{"staged", "ceiling", "ceiling-file"} {
		if text := u.With.At(input).Text(); strings.Contains(text, "${{") || input != "staged" && text != "" {
			p.Unevaluated["the input "+input] = strings.Join(strings.Fields(text), " ")
		}
	}
}

var anyExpression = regexp.MustCompile(`(?s)\$\{\{.*?\}\}`)

// hideExpressions puts a plain word in the place of each expression, since the runner replaces them before the text has to be YAML.
// restore puts them back in the parsed nodes.
func hideExpressions(text string) (hidden string, restore func(*yaml.Node)) {
	var pairs []string
	hidden = anyExpression.ReplaceAllStringFunc(text, func(expression string) string {
		word := fmt.Sprintf("\ue000%d\ue000", len(pairs))
		pairs = append(pairs, word, expression)
		return word
	})
	words := strings.NewReplacer(pairs...)
	restore = func(node *yaml.Node) {
		node.Value = words.Replace(node.Value)
		for _, inner := range node.Content {
			restore(inner)
		}
	}
	return hidden, restore
}
