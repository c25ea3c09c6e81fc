//go:build image

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sandboxedAgent has no token at first, then a dummy, and a proxy that isn't there.
// It first asks about a repository that its user can't read.
const sandboxedAgent = `set -eu
export HTTPS_PROXY=http://127.0.0.1:9 HTTP_PROXY=http://127.0.0.1:9 NO_PROXY=127.0.0.1 GH_TELEMETRY=false
curl --silent --header "X-Git-Dir: $1" "$GITHUB_API_URL/git-push/acme/app/info/refs"
cat "$GH_CONFIG_DIR/hosts.yml" || true
cd "$HOME/app"
gh issue view 7 --json title --jq .title
export GH_TOKEN=ghp_dummy
git switch --quiet --create fix
echo two >>src/a.txt
git -c user.name=Bot -c user.email=bot@example.com commit --quiet --all --message "Fix the crash"
git push --set-upstream origin fix
gh issue comment 7 --body "See $(gh pr create --title "Fix the crash" --body "It handles empty input.")"
`

func TestRealClientsInASandbox(t *testing.T) {
	skipWithNetwork(t)
	a := newSetup(t, "add-comment:\ncreate-pull-request:")
	a.must(a.write(".github/policy.yml", "add-comment:\ncreate-pull-request:"))
	a.cloneFromGitHub()
	a.must(a.write("gh/hosts.yml", "github.com: {oauth_token: another-token}"))
	a.env["GH_CONFIG_DIR"], a.env["INPUT_POLICY-FILE"] = a.path("gh"), a.path(".github/policy.yml")
	writersToken := a.env["INPUT_GITHUB-TOKEN"]
	a.env["INPUT_AGENT-USER"], a.env["INPUT_GITHUB-TOKEN"] = "nobody", readToken
	variables := a.startSetup()["variables"]

	home, err := os.MkdirTemp("", "sandbox-") // the test's own folder is closed to other users
	a.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	gh, err := exec.LookPath("gh")
	a.must(err)
	for _, command := range [][]string{
		{"cp", "--archive", a.folder, filepath.Join(home, "app")}, {"cp", "--dereference", gh, home},
		{"chown", "--recursive", "nobody", home},
	} {
		a.must(exec.Command(command[0], command[1:]...).Run())
	}
	a.git("commit", "--quiet", "--allow-empty", "--message", "Not the agent's to read")
	args := slices.Concat([]string{"--user=nobody", "env", "HOME=" + home, "PATH=" + home + ":/usr/bin:/bin"},
		strings.Split(variables, "\n"), []string{"bash", "-c", sandboxedAgent, "agent", a.folder})
	out, err := exec.Command("sudo", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	a.must(match(string(out), "~(?s)can't read the repository.*The parser crashes", "the agent's output"))
	a.must(match(string(out), "!~another-token|"+readToken+"|"+a.git("rev-parse", "HEAD"), "the agent's output"))

	if o := a.exec("", "setup", "finish"); o.code != 0 {
		t.Fatalf("exit status %d\n%s", o.code, o.stdout)
	}
	a.env["INPUT_GITHUB-TOKEN"] = writersToken
	a.publish("applied applied")
	a.requireState("issues", `{7: {comments: [{body: "~^See #101"}]}, 101: {title: Fix the crash, pull: {}}}`)
}

func TestRealClientsCannotNameAnotherUsersRepository(t *testing.T) {
	skipWithNetwork(t)
	a := newAgent(t, "create-pull-request:")
	a.cloneFromGitHub()
	theirs := filepath.Join(t.TempDir(), "theirs")
	a.must(exec.Command("cp", "--archive", a.folder, theirs).Run())
	a.git("-C", theirs, "commit", "--quiet", "--allow-empty", "--message", "Theirs")
	commit := a.git("-C", theirs, "rev-parse", "HEAD")
	a.must(a.write("gitconfig", "[safe]\ndirectory = *\n"))
	a.env["GIT_CONFIG_GLOBAL"] = a.path("gitconfig")
	r := a.record()
	ask := `curl --silent --header "X-Git-Dir: ` + theirs + `" "$GITHUB_API_URL/git-push/acme/app/info/refs" | grep -ac ` + commit
	r.shell(ask, "^[1-9]")
	a.must(exec.Command("chown", "--recursive", "nobody", theirs).Run())
	r.shell(ask, "^0")
}
