//go:build corpus

package e2e

import (
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/schema"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func TestCorpusFitsTheSchemas(t *testing.T) {
	editors, err := shape.Compile(schema.PolicyFile().JSON())
	if err != nil {
		t.Fatal(err)
	}
	loaded := 0
	for _, row := range corpusRows(t) {
		p, err := policy.Loader{}.Load(policy.Source{Name: "workflow.md", Content: strings.NewReader(row.workflow())})
		if err != nil {
			continue
		}
		loaded++
		tree, _ := githubtest.ParseYAML(row.Frontmatter)
		// The schema is for hand-written policies, which have no keys for gh-aw's other jobs.
		if err := editors.ValidateJSON([]byte(show(tree))); err != nil && len(p.NotEnforced) == 0 {
			t.Errorf("%s: %v", row.Source, err)
		}
		output := schema.Output(p)
		if err := schema.MakeStrict(output); err != nil {
			t.Errorf("%s: %v", row.Source, err)
		} else if _, err := shape.Compile(output.JSON()); err != nil {
			t.Errorf("%s: the schema of its output: %v", row.Source, err)
		}
	}
	t.Logf("%d policies load", loaded)
	if loaded == 0 {
		t.Error("none was tried")
	}
}
