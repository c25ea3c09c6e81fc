// Command demo runs the real program against a fake GitHub on loopback: a preview, a live run, a re-run and a refusal.
// It needs no token and no network.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

var (
	//go:embed policy.yml
	policy string
	//go:embed agent_output.json
	proposals string
	//go:embed refused.json
	refused string
)

func main() {
	if err := demo(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func demo(out io.Writer) error {
	folder, err := os.MkdirTemp("", "safe-outputs-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) }

	say("Building safe-outputs…")
	binary := filepath.Join(folder, "safe-outputs.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "github.com/safeoutputs/safe-outputs/cmd/safe-outputs")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	github := githubtest.New()
	defer github.Close()
	github.AddArtifact(githubtest.Artifact{Name: "agent", Files: map[string]string{"agent_output.json": proposals}})
	github.AddArtifact(githubtest.Artifact{Name: "misled", Files: map[string]string{"agent_output.json": refused}})
	event := filepath.Join(folder, "event.json")
	if err := errors.Join(
		github.Seed("issues: {470: {title: Fix the login bypass}}"),
		os.WriteFile(event, []byte(`{"issue": {"number": 7, "user": {"login": "reporter"}}}`), 0o600),
	); err != nil {
		return err
	}

	say("An agent proposed two labels and a comment for issue #7. The policy allows labels and comments.")
	for _, act := range []struct {
		title string
		env   map[string]string
	}{
		{"1. A staged job previews them.", map[string]string{"INPUT_STAGED": "true"}},
		{"2. A live job writes them.", nil},
		{"3. A re-run writes nothing twice.", map[string]string{"GITHUB_RUN_ATTEMPT": "2"}},
		{"4. The agent is talked into closing #470, and the policy refuses.", map[string]string{"INPUT_ARTIFACT-NAME": "misled"}},
	} {
		env := github.Env()
		env["GITHUB_EVENT_PATH"], env["INPUT_POLICY"], env["TMPDIR"] = event, policy, folder
		maps.Copy(env, act.env)
		log, code, err := runAction(binary, env)
		if err != nil {
			return err
		}
		say("\n%s\n%s   Exit status %d. %s", act.title, log, code, describe(github))
	}
	return nil
}

// aboutProposal matches the log's lines that say how a proposal ended, and what it would write.
var aboutProposal = regexp.MustCompile(`^(\[\d+\]|    [^ →]|      Labels|      \| [^>\s])`)

func runAction(binary string, env map[string]string) (log string, code int, err error) {
	command := exec.Command(binary, "action")
	for name, value := range env {
		command.Env = append(command.Env, name+"="+value)
	}
	output, err := command.CombinedOutput()
	if command.ProcessState == nil || command.ProcessState.ExitCode() > 1 {
		return "", 0, fmt.Errorf("%w\n%s", err, output)
	}
	var shown strings.Builder
	for line := range strings.Lines(string(output)) {
		if aboutProposal.MatchString(line) {
			shown.WriteString("   " + line)
		}
	}
	return shown.String(), command.ProcessState.ExitCode(), nil
}

func describe(github *githubtest.Server) (text string) {
	writes := 0
	for _, request := range github.Requests() {
		if request.Write {
			writes++
		}
	}
	github.Inspect(func(state *githubtest.State) {
		issues := state.Repos[githubtest.Home].Issues
		text = fmt.Sprintf("GitHub got %d writes. Comments on #7: %d. Its labels: %s. #470 is %s.", writes,
			len(issues[7].Comments), strings.Join(issues[7].Labels, ", "),
			map[bool]string{false: "open", true: "closed"}[issues[470].Closed])
	})
	return text
}
