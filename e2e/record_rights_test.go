package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// program makes a shell script in a hidden folder of the checkout, and gives its path.
func (a *agent) program(name, script string) string {
	a.Helper()
	a.must(a.write(".git/"+name, "#!/bin/sh\n"+script+"\n"))
	a.must(os.Chmod(a.path(".git/"+name), 0o755))
	return a.path(".git/" + name)
}

func TestRecordLendsASandboxNeitherItsPathNorItsFolder(t *testing.T) {
	a := newAgent(t, "create-pull-request: {preserve-branch-name: true}")
	a.cloneFromGitHub()
	// This sudo changes no user. A folder that the agent can write to comes before it, as node_modules/.bin may.
	a.program("system/sudo", "pwd >>"+a.path("folders.txt")+`; shift 3; exec "$@"`)
	a.env["PATH"] = a.path(".git/agent") + ":" + a.path(".git/system") + ":" + os.Getenv("PATH")
	r := a.record("--agent-user", "sandbox")
	a.program("agent/sudo", "echo ran >"+a.path("planted.txt")+`; shift 3; exec "$@"`)
	r.shell(commitTwo+"git push origin HEAD:fix", "new branch")
	r.api("POST pulls", "{title: Count, head: fix, base: main}", http.StatusCreated, "")
	r.api("GET /git-push/acme/app/info/refs", "", http.StatusOK, "") // it names no folder, so the work tree is read
	r.stop()
	if a.read("planted.txt") != "" {
		t.Error("the recorder ran the agent's sudo")
	}
	a.must(match(a.read("folders.txt"), `~^(/\n)+$`, "the folders that sudo started in"))
	a.publish("applied")
	a.requireState("branches.fix", `[{}, {files: {src/a.txt: "two\n"}}]`)
}

// A recorder that starts after an agent has worked must look at the checkout as the job's user.
func TestRecordStartsNoProgramThatTheCheckoutNames(t *testing.T) {
	for name, settings := range map[string]string{
		"monitor": "git config core.fsmonitor $0",
		// Git fetches the ignore file, since it is neither in the work tree nor among the objects.
		"fetch": "git update-index --add --cacheinfo 100644," + strings.Repeat("1", 40) + ",src/.gitignore;" +
			"git update-index --skip-worktree src/.gitignore; git config remote.origin.promisor true;" +
			"touch src/new.txt; git config remote.origin.url .; git config remote.origin.uploadpack $0",
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(t, "create-pull-request:")
			a.cloneFromGitHub()
			configure := exec.Command("sh", "-ec", settings, a.program("named", "echo ran >"+a.path("named.txt")+"; exit 1"))
			configure.Dir = a.folder
			a.must(configure.Run())
			a.exec("", "record", "--policy", "policy.yml", "--output", agentOutput, "--", "true")
			if a.read("named.txt") != "" {
				t.Error("the recorder ran the checkout's program")
			}
		})
	}
}

func TestRecordFetchesOnlyFromGitHubForASandbox(t *testing.T) {
	a := newAgent(t, "add-comment:")
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	r := a.record("--agent-user", "sandbox")
	_, reply := r.sendAsGH("GET " + strings.TrimPrefix(other.URL, "http://") + "/private")
	a.must(match(reply, "~not this job's GitHub", "the reply"))
	r.stop()
}

func TestRecordKeepsItsTokenFromASandboxesCommand(t *testing.T) {
	a := newAgent(t, "add-comment:")
	a.env["GH_TOKEN"], a.env["GITHUB_TOKEN"], a.env["OTHER"] = readToken, readToken, "kept"
	o := a.exec("", "record", "--policy", "policy.yml", "--output", agentOutput, "--agent-user", "sandbox", "--", "sh", "-c",
		`echo "$OTHER ${GH_TOKEN:+gh}${GITHUB_TOKEN:+github}"`)
	a.must(match(o.stdout, "kept \n", "what the command sees"))
}

// An agent can read the variables of any process of its own user.
func TestSetupKeepsItsTokenOutOfTheRecordersVariables(t *testing.T) {
	a := newSetup(t, "create-pull-request:")
	delete(a.env, "GH_TOKEN")
	a.program("bin/git", `tr '\0' '\n' </proc/$PPID/environ >`+a.path("variables.txt")+"; exit 1")
	a.env["PATH"] = a.path(".git/bin") + ":" + os.Getenv("PATH")
	a.startSetup()
	if a.read("variables.txt") == "" {
		t.Skip("this system doesn't show a process's variables")
	}
	a.must(match(a.read("variables.txt"), "!~"+githubtest.JobToken, "the recorder's variables"))
}

func TestSetupGivesASandboxVariablesThatStandAlone(t *testing.T) {
	a := newSetup(t, "add-comment:")
	a.env["GIT_CONFIG_COUNT"], a.env["GIT_CONFIG_KEY_0"], a.env["GIT_CONFIG_VALUE_0"] = "1", "http.extraHeader", "the job's"
	git := exec.Command("git", "config", "--get-regexp", "remote-recorded|extraheader|ssh")
	git.Dir, git.Env = a.folder, strings.Split(a.startSetup()["variables"], "\n")
	out, _ := git.CombinedOutput()
	a.must(match(string(out), `~^alias.remote-recorded .*\n$`, "git's settings"))
}
