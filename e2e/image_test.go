//go:build image

package e2e

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// buildah works in the store in which .ci/lib/image.sh built the image.
func buildah(args ...string) *exec.Cmd {
	store := os.Getenv("IMAGE_STORE")
	return exec.Command("buildah", append([]string{"--root", store + "/store", "--runroot", store + "/run", "--storage-driver", "vfs"},
		args...)...)
}

func buildahSays(t *testing.T, args ...string) string {
	t.Helper()
	out, err := buildah(args...).Output()
	if err != nil {
		t.Fatalf("buildah %q: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

// inContainer runs the image's entry point with the runner's mounts, translating paths as the runner does.
func inContainer(t *testing.T, r *rig) outcome {
	t.Helper()
	var image struct {
		OCIv1 struct{ Config struct{ Entrypoint []string } }
	}
	if err := json.Unmarshal([]byte(buildahSays(t, "inspect", "--type", "image", os.Getenv("IMAGE"))), &image); err != nil {
		t.Fatal(err)
	}
	if err := os.MkdirAll(r.path("temp"), 0o755); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"run", "-v", r.folder + ":/github/workspace", "-v", r.path("temp") + ":/github/runner_temp", "--workingdir", "/github/workspace",
	}
	translate := strings.NewReplacer(r.path("temp"), "/github/runner_temp", r.folder, "/github/workspace")
	for name, value := range r.env {
		args = append(args, "-e", name+"="+translate.Replace(value))
	}
	args = append(append(args, buildahSays(t, "from", "--pull=never", os.Getenv("IMAGE")), "--"), image.OCIv1.Config.Entrypoint...)
	return r.observe(func(stdout, stderr *bytes.Buffer) int {
		command := buildah(args...)
		command.Stdout, command.Stderr = stdout, stderr
		_ = command.Run()
		return command.ProcessState.ExitCode()
	})
}

func TestImageRunsTheMainJob(t *testing.T) {
	const runnerUser = 1001
	r, err := newRig(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer r.github.Close()
	if err := os.Mkdir(r.path("temp"), 0o755); err != nil || os.Chown(r.path("temp"), runnerUser, runnerUser) != nil {
		t.Fatal(err)
	}
	r.env["INPUT_POLICY"], r.env["GH_AW_AGENT_OUTPUT"] = "add-labels:\nadd-comment:", "/tmp/gh-aw/agent_output.json"
	r.github.AddArtifact(githubtest.Artifact{Name: "agent", Files: map[string]string{
		"agent_output.json": `{"items": [{"type": "add_labels", "labels": ["bug"]}, {"type": "add_comment", "body": "Triaged."}]}`,
	}})

	o := inContainer(t, r)
	if o.code != 0 || o.result.Count(plan.Applied) != 2 || o.outputs["status"] != "success" || !strings.Contains(o.summary, "2 applied") {
		t.Fatalf("exit status %d\n%s%s", o.code, o.stdout, o.stderr)
	}
	r.github.Inspect(func(state *githubtest.State) {
		if issue := state.Repos[githubtest.Home].Issues[7]; len(issue.Comments) != 1 || !plan.HasName(issue.Labels, "bug") {
			t.Errorf("issue 7 is %+v", issue)
		}
	})
	for _, name := range []string{resultFile, filepath.Dir(resultFile)} {
		if info, err := os.Stat(r.path(name)); err != nil || info.Sys().(*syscall.Stat_t).Uid != runnerUser {
			t.Errorf("later steps can't change %s: %v", name, err)
		}
	}

	r.env["INPUT_AGENT-OUTPUT"] = "/tmp/gh-aw/agent_output.json"
	if o := inContainer(t, r); o.code != 2 || !strings.Contains(o.stdout, "A container action sees only the workspace and RUNNER_TEMP") {
		t.Errorf("exit status %d\n%s", o.code, o.stdout)
	}
}

func TestImageIsSmall(t *testing.T) {
	var size int64
	root := buildahSays(t, "mount", buildahSays(t, "from", "--pull=never", os.Getenv("IMAGE")))
	err := filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return err
	})
	t.Logf("the image holds %.1f MB", float64(size)/1e6)
	if err != nil || size > 25_000_000 {
		t.Errorf("it is over 25 MB, or can't be read: %v", err)
	}
}
