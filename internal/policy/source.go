package policy

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

const emptyPolicy = `it is empty. Declare at least one output type, such as "add-comment:"`

// root finds the mapping that holds the policy, and settles the spelling. It returns nil after a fault.
func (d *decoder) root(text string) *yaml.Node {
	var root *yaml.Node
	switch name := strings.ToLower(d.file); {
	case strings.TrimSpace(text) == "":
		d.fail(nil, "", emptyPolicy)
	case d.file == CompiledVariable, strings.HasSuffix(name, ".json"):
		d.compiled, d.policy.FromGhAw = true, true
		root = d.parseJSON(text, 0)
	case strings.HasSuffix(name, ".lock.yml"), strings.HasSuffix(name, ".lock.yaml"):
		d.compiled, d.policy.FromGhAw = true, true
		root = d.fromLock(d.parseYAML(text))
	case strings.HasSuffix(name, ".md"):
		d.policy.FromGhAw = true
		root = d.fromWorkflow(text)
	default:
		root = d.unwrap(d.parseYAML(text), false)
	}
	if root != nil && root.Kind != yaml.MappingNode {
		d.fail(root, "", "expected a map of output types, such as \"add-comment: {max: 1}\", and found %s", describe(root))
		return nil
	}
	return root
}

var yamlErrorLine = regexp.MustCompile(`^yaml: line (\d+): `)

func (d *decoder) parseYAML(text string) *yaml.Node {
	var root *yaml.Node
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := documents.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			d.fail(nil, "", emptyPolicy)
			return nil
		case errors.Is(err, io.EOF):
			return root
		case err != nil:
			at, message := &yaml.Node{}, strings.TrimPrefix(err.Error(), "yaml: ")
			if match := yamlErrorLine.FindStringSubmatch(err.Error()); match != nil {
				at.Line, _ = strconv.Atoi(match[1])
				message = strings.TrimPrefix(err.Error(), match[0])
			}
			d.fail(at, "", "it is not valid YAML: %s%s", message, yamlHint(text, at.Line))
			return nil
		case isNull(document.Content[0]):
		case root != nil:
			d.fail(document.Content[0], "", "a second YAML document starts here. A policy is one document")
			return nil
		default:
			root = document.Content[0]
		}
	}
}

var bareStar = regexp.MustCompile(`[:\[,-]\s*\*`)

// yamlHint names the slips that the parser's own message leaves obscure.
func yamlHint(text string, line int) string {
	lines := strings.Split(text, "\n")
	near := strings.Join(lines[min(max(line-1, 0), len(lines)):min(line+1, len(lines))], "\n")
	switch {
	case strings.Contains("\n"+near, "\n\t"):
		return ". Indent with spaces, not tabs"
	case strings.Contains(near, "\u00a0"):
		return ". Replace the no-break space (U+00A0) here, as copying from a web page leaves, with a plain one"
	case strings.HasPrefix(strings.TrimSpace(text), "```"):
		return ". Take the Markdown fence off"
	case bareStar.MatchString(near):
		return `. Put quotes around a value that starts with *, as in target: "*"`
	}
	return ""
}

func (d *decoder) fromWorkflow(text string) *yaml.Node {
	frontmatter, found := yamlnode.Frontmatter(text)
	if !found {
		d.fail(nil, "", "it has no frontmatter. A workflow's policy stands under safe-outputs:, between two lines of ---")
		return nil
	}
	return d.unwrap(d.parseYAML(frontmatter), true)
}

// unwrap descends into safe-outputs:, if the policy stands under it.
func (d *decoder) unwrap(root *yaml.Node, workflow bool) *yaml.Node {
	if root == nil || root.Kind != yaml.MappingNode {
		return root
	}
	if imports := child(root, "imports"); imports != nil && (len(imports.Content) > 0 || imports.Value != "") {
		d.fail(imports, "", "the workflow has imports, which can add to its policy. Use its compiled .lock.yml file instead")
		return nil
	}
	inner := child(root, "safe-outputs")
	if inner == nil {
		if workflow {
			d.fail(root, "", "the frontmatter has no safe-outputs: key")
			return nil
		}
		return root
	}
	workflow, d.calledWith = workflow || child(root, "on") != nil, callInputs(root)
	for _, e := range d.entries(root, "") {
		if e.value != inner && (!workflow || e.name == "staged" || output.Lookup(e.name) != nil) {
			d.fail(e.key, "", "%q stands beside safe-outputs:, where it has no effect. Indent it to put it in the policy", e.name)
		}
	}
	if isNull(inner) {
		return &yaml.Node{Kind: yaml.MappingNode, Line: inner.Line}
	}
	return inner
}

// fromLock finds the compiled policy in a lock file, and keeps the variables around it for settingsFromEnv.
func (d *decoder) fromLock(lock *yaml.Node) *yaml.Node {
	if lock == nil {
		return nil
	}
	workflow := yamlnode.Entry{Value: lock}
	job := workflow.At("jobs", "safe_outputs")
	for _, step := range job.At("steps").Items() {
		if config := step.At("env", CompiledVariable); config.Exists() {
			d.calledWith = callInputs(lock)
			d.policy.RunsDetection = workflow.At("jobs", "detection").Exists() || job.At("if").Mentions("needs.agent.outputs.detection_")
			d.lockEnv = []*yaml.Node{step.At("env").Value, job.At("env").Value, workflow.At("env").Value}
			return d.parseJSON(config.Text(), config.Value.Line)
		}
	}
	d.fail(nil, "", "no step of a safe_outputs job sets %s. Recompile the workflow with a current gh-aw, or use its .md file",
		CompiledVariable)
	return nil
}
