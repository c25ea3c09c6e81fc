package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// git runs in the agent's checkout.
func (a *agent) git(args ...string) string {
	a.Helper()
	return strings.TrimSpace(gitRepo{a.T, a.folder}.git("", args...))
}

// checkOut makes the job's folder a checkout of files that the fake has too, with settings that would spoil a patch
// that relied on the defaults.
func (a *agent) checkOut(files map[string]string) {
	a.Helper()
	a.git("init", "--quiet", "--initial-branch=main")
	a.must(a.write(".git/info/exclude", "/*\n!/out\n!/src\n!/docs\n*.log\n"))
	for name, value := range map[string]string{
		"user.name": "Agent", "user.email": "agent@example.com", "diff.noprefix": "true", "format.coverLetter": "true",
		"format.signOff": "true", "format.from": "Other <other@example.com>",
	} {
		a.git("config", name, value)
	}
	for name, content := range files {
		a.must(a.write(name, content))
	}
	a.git("add", "--all")
	a.git("commit", "--quiet", "--message", "Start")
	a.git("update-ref", "refs/remotes/origin/main", "HEAD")
	a.must(a.github.Seed(show(map[string]any{"files": files})))
}

func (a *agent) requireState(path, pattern string) {
	a.Helper()
	got, err := descend(a.github.Snapshot(), "repos."+githubtest.Home+"."+path)
	a.must(err)
	want, err := githubtest.ParseYAML(strings.ReplaceAll(pattern, "\n\t\t", " "))
	a.must(err)
	a.must(match(got, want, path))
}

func TestMCPRecordsTheWorkTree(t *testing.T) {
	a := newAgent(t, "create-pull-request: {preserve-branch-name: true, max: 2, if-no-changes: error, allowed-files: ['src/**']}")
	a.checkOut(map[string]string{"src/a.txt": "one\n", "src/old.txt": "old\n"})
	const proposal = `{"title": "Improve", "body": "Better.", "branch": "Fix/It"}`
	a.connect()
	a.expect("create_pull_request", proposal, "Not accepted.*changes nothing")
	a.expect("create_pull_request", `{"title": "Improve", "body": "Better."}`, "Not accepted.*branch")

	a.must(a.write("src/a.txt", "two\n"))
	a.git("commit", "--quiet", "--all", "--message", "Count on")
	a.must(a.write("src/staged.txt", "staged\n"))
	a.git("add", "src/staged.txt")
	a.must(a.write("src/image.png", "\x89PNG\x00"))
	a.must(a.write("src/ignored.log", "noise\n"))
	a.must(os.Remove(a.path("src/old.txt")))
	a.must(a.write("docs/outside.md", "text\n"))
	a.expect("create_pull_request", proposal, "Not accepted.*docs/outside.md")
	if a.read("out/aw-fix-it.patch") != "" {
		t.Error("a refused call left its patch")
	}

	// The agent's commit isn't taken for the base by a server that starts after it.
	a.connect()
	a.must(os.RemoveAll(a.path("docs")))
	checkout := func() string { return a.read(".git/index") + a.git("count-objects") + a.git("for-each-ref") }
	before := checkout()
	a.expect("create_pull_request", proposal, "^Accepted.*It changes: src/a.txt, src/image.png, src/old.txt, src/staged.txt$")
	if checkout() != before {
		t.Error("the call changed the agent's index, objects or branches")
	}
	if patch := a.read("out/aw-fix-it.patch"); !strings.Contains(patch, "X-GH-AW-Base-Commit: "+a.git("rev-parse", "origin/main")) {
		t.Errorf("the patch doesn't name its base:\n%s", patch)
	}

	a.must(a.write("src/a.txt", "three\n"))
	a.expect("create_pull_request", `{"title": "Another", "body": "Better.", "branch": "fix-it"}`, "Not accepted.*has that branch already")
	a.expect("create_pull_request", proposal, "^Accepted.*proposal 0")
	a.must(a.write("docs/outside.md", "text\n"))
	a.expect("create_pull_request", proposal, "Not accepted.*docs/outside.md")

	a.publish("applied")
	a.requireState("branches.Fix/It", `[{message: ~^Count on, files: {src/a.txt: "two\n"}},
		{message: ~^Improve, files: {src/a.txt: "three\n", src/staged.txt: "staged\n"},
			binary: {src/image.png: iVBORwA=}, deleted: [src/old.txt]}]`)
	a.requireState("issues.101.pull.files.#", "4")
}

func TestMCPPushesToAPullRequest(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {target: 12}")
	a.checkOut(map[string]string{"src/a.txt": "one\n"})
	a.must(a.pushFrom(a.folder, map[string]string{"faster-parser": a.git("rev-parse", "HEAD")}))
	a.git("update-ref", "-d", "refs/remotes/origin/main")
	a.connect()

	a.git("checkout", "--quiet", "-b", "side")
	a.git("commit", "--quiet", "--allow-empty", "--message", "Aside")
	a.git("checkout", "--quiet", "main")
	a.git("merge", "--quiet", "--no-ff", "--no-edit", "side")
	a.must(a.write("src/a.txt", "two\n"))
	a.expect("push_to_pull_request_branch", `{"message": "Count on"}`, "Not accepted.*merge commit")
	a.git("reset", "--quiet", "--soft", "HEAD^")

	// What the server saved in the checkout is no part of the change, even once the agent has committed it.
	a.git("add", "--all")
	a.git("commit", "--quiet", "--message", "Count on")
	a.expect("push_to_pull_request_branch", `{"message": "Counted"}`, "^Accepted")
	a.publish("applied")
	a.requireState("branches.faster-parser", `[{message: ~^Start}, {message: ~^Count on, files: {src/a.txt: "two\n"}}]`)
	a.requireState("branches.faster-parser", `"!~agent_output"`)
}

func TestMCPLeavesOutTheCommitsOfAFetchedPullRequest(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {target: 12, max: 2}")
	a.checkOut(map[string]string{"src/a.txt": "one\n"})
	a.must(a.write("src/theirs.txt", "theirs\n"))
	a.git("add", "--all")
	a.git("commit", "--quiet", "--message", "Theirs")
	a.must(a.pushFrom(a.folder, map[string]string{"faster-parser": a.git("rev-parse", "HEAD")}))
	a.git("update-ref", "refs/pull/12/head", "HEAD")
	a.git("fetch", "--quiet", ".", "pull/12/head")
	a.git("config", "i18n.commitEncoding", "ISO-8859-1")
	// With these, both calls make the same patch.
	a.must(a.write(".git/info/exclude", "/*\n!/src\n"))
	a.env["GIT_AUTHOR_DATE"], a.env["GIT_COMMITTER_DATE"] = "@1700000000 +0000", "@1700000000 +0000"
	a.connect()

	a.must(a.write("src/a.txt", "two\n"))
	a.expect("push_to_pull_request_branch", `{"message": "Compté"}`, "^Accepted.*It changes: src/a.txt$")
	a.expect("push_to_pull_request_branch", `{"message": "Compté", "branch": "other"}`, "saved already")
	a.publish("applied")
	a.requireState("branches.faster-parser", `[{}, {message: ~^Theirs}, {message: ~^Compté, files: {src/a.txt: "two\n"}}]`)
	a.requireState("branches.faster-parser.-1.message", `"!~Signed-off-by|From:"`)
}

func TestMCPNamesAMissingCheckout(t *testing.T) {
	a := newAgent(t, "create-pull-request:")
	a.env["GIT_CEILING_DIRECTORIES"] = os.TempDir()
	a.connect()
	a.expect("create_pull_request", `{"title": "Improve", "body": "Better.", "branch": "fix"}`,
		"Not accepted.*needs a git checkout.*--work-tree")
	a.expect("noop", `{"message": "I could not."}`, "^Accepted")
}
