package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/cli"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

const projectRoot = ".."

func TestEveryTypesExampleIsAccepted(t *testing.T) {
	for _, definition := range output.All() {
		if definition.Internal {
			continue
		}
		t.Run(definition.Name, func(t *testing.T) {
			t.Parallel()
			r := &rig{folder: t.TempDir(), github: githubtest.New()}
			defer r.github.Close()
			// Types that read a file find it among their scenario's.
			archive, err := readScenario(definition.Name)
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range archive.Files {
				_ = r.write(file.Name, string(file.Data))
			}
			_, _ = r.write("policy.yml", definition.Key()+": "+definition.Example.Policy),
				r.write("example.json", definition.ExampleProposal())
			o := r.exec("", "plan", "--policy", "policy.yml", "--repo", "acme/app", "--target", "7", "--format", "json", "example.json")
			if len(o.result.Items) == 1 && o.result.Items[0].Code == plan.CodeIncomplete {
				return // to fail the step is what that report is for
			}
			if o.code != 0 || o.result.Count(plan.Previewed, plan.Recorded) != 1 || len(o.result.Items[0].Warnings) > 0 {
				t.Errorf("exit status %d\n%s%s", o.code, o.stdout, o.stderr)
			}
		})
	}
}

var (
	fenced       = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
	codeAnywhere = regexp.MustCompile("(?s)```.*?```|``.*?``|`[^`]*`")
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	top, _ := filepath.Glob(projectRoot + "/*.md")
	manual, _ := filepath.Glob(projectRoot + "/docs/*.md")
	texts := map[string]string{}
	for _, path := range append(top, manual...) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(content)
	}
	return texts
}

// policiesIn finds the policies in a YAML example: the whole of it, or the policy inputs of its steps.
func policiesIn(example string) (policies []string) {
	var root yaml.Node
	if yaml.Unmarshal([]byte(example), &root) != nil || len(root.Content) == 0 {
		return []string{example}
	}
	var walk func(*yaml.Node)
	walk = func(node *yaml.Node) {
		for i, inner := range node.Content {
			if node.Kind == yaml.MappingNode && i%2 == 0 && inner.Value == "policy" {
				policies = append(policies, node.Content[i+1].Value)
			}
			walk(inner)
		}
	}
	walk(&root)
	if root.Content[0].Kind == yaml.MappingNode &&
		!regexp.MustCompile(`(?m)^\s*(- )?(uses|run|jobs|permissions|on|repos):`).MatchString(example) {
		policies = append(policies, example)
	}
	return policies
}

func TestExamplesInTheDocsLoad(t *testing.T) {
	r := &rig{folder: t.TempDir(), github: githubtest.New()}
	defer r.github.Close()
	checked := 0
	for path, text := range pages(t) {
		if strings.HasSuffix(path, "/outputs.md") {
			continue // TestEveryTypesExampleIsAccepted runs these
		}
		for _, example := range fenced.FindAllStringSubmatch(text, -1) {
			if example[1] == "json" && strings.Contains(example[2], `"type": "`) && !strings.Contains(example[2], `"version"`) {
				if _, err := proposal.Read(strings.NewReader(example[2])); err != nil {
					t.Errorf("%s: %v", path, err)
				}
			}
			if example[1] != "yaml" {
				continue
			}
			for _, policy := range policiesIn(example[2]) {
				checked++
				_ = r.write("policy.yml", policy)
				if r.exec("", "check", "policy.yml").code != 0 {
					t.Errorf("%s: %s", path, r.exec("", "check", "policy.yml").stderr)
				}
			}
		}
	}
	if checked < 5 {
		t.Errorf("only %d policies were found", checked)
	}
}

func TestLinksInTheDocsLead(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range relativeLink.FindAllStringSubmatch(codeAnywhere.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestActionDeclaresWhatTheBinaryReadsAndSets(t *testing.T) {
	var action struct{ Inputs, Outputs map[string]any }
	content, err := os.ReadFile(projectRoot + "/action.yml")
	if err != nil || yaml.Unmarshal(content, &action) != nil {
		t.Fatal(err)
	}
	read := []string{"policy", "ceiling", "github-token"}
	for _, in := range new(cli.Options).Inputs() {
		read = append(read, in.Name)
	}
	if len(read) != len(action.Inputs) || slices.ContainsFunc(read, func(name string) bool { return action.Inputs[name] == nil }) {
		t.Errorf("the binary reads %q", read)
	}
	eachScenario(t, func(t *testing.T, s scenario) {
		for name := range s.setUp(t).runFast(t.Context()).outputs {
			if action.Outputs[name] == nil && !strings.HasPrefix(name, "slot_") {
				t.Errorf("action.yml lacks the output %s", name)
			}
		}
	})
}
