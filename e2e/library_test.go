//go:build image

package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// TestTheLibraryWorksFromAnotherModule runs the examples in a module that can't import what is internal.
func TestTheLibraryWorksFromAnotherModule(t *testing.T) {
	const module = "github.com/safeoutputs/safe-outputs"
	project, _ := filepath.Abs(projectRoot)
	outside := &rig{folder: t.TempDir()}
	own := &rig{folder: project}
	files := map[string]string{
		"go.mod": strings.Replace(own.read("go.mod"), module, "example.com/outside", 1) +
			"require " + module + " v0.0.0\nreplace " + module + " => " + project + "\n",
		"go.sum": own.read("go.sum"), "main.go": own.read("examples/library/main.go"),
	}
	examples, _ := fs.Glob(os.DirFS(project), "pkg/*/example_test.go")
	for _, name := range examples {
		files[name] = own.read(name)
	}
	for name, content := range files {
		if err := outside.write(name, content); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{{"test", "-v", "./pkg/..."}, {"build", "-o", "library", "."}} {
		command := exec.Command("go", args...)
		command.Dir = outside.folder
		if said, err := command.CombinedOutput(); err != nil || args[0] == "test" &&
			!strings.Contains(string(said), "PASS: ExamplePreview") {
			t.Fatalf("go %s: %v\n%s", args[0], err, said)
		}
	}

	tr := newTrial(t, "add-comment:", map[string]any{"type": "add_comment", "body": "Hello, @everyone."})
	tr.save()
	tr.env["GH_TOKEN"] = githubtest.JobToken
	for _, want := range []string{"add_comment applied", "add_comment already-done"} {
		command := tr.command("policy.yml", "agent_output.json")
		command.Path = outside.path("library")
		if said, err := command.CombinedOutput(); err != nil || !strings.HasPrefix(string(said), want) {
			t.Fatalf("%v, want %q\n%s", err, want, said)
		}
	}
	if tr.commentCount() != 1 || !strings.Contains(tr.state(), "`@everyone`") {
		t.Error(tr.state())
	}
}
