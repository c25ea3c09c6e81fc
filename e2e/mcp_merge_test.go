package e2e

import "testing"

func TestMCPSavesABundleWhenTheWorkHoldsAMerge(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {target: 12, allowed-files: [src/a.txt, src/c.txt]}")
	a.checkOut(map[string]string{"src/a.txt": "one\n"})
	tips := map[string]string{}
	for branch, files := range map[string]map[string]string{
		"main": {"src/a.txt": "theirs\n", "src/b.txt": "theirs\n"}, "faster-parser": {"src/a.txt": "ours\n"},
	} {
		a.git("checkout", "--quiet", "--detach", "main")
		for name, content := range files {
			a.must(a.write(name, content))
		}
		a.git("add", "src")
		a.git("commit", "--quiet", "--message", "Work on "+branch)
		tips[branch] = a.git("rev-parse", "HEAD")
		a.git("update-ref", "refs/remotes/origin/"+branch, "HEAD")
	}
	a.must(a.pushFrom(a.folder, tips))
	a.git("checkout", "--quiet", "--detach", "origin/faster-parser")
	a.connect()
	const proposal = `{"message": "Merge main"}`

	// The same call again replaces the patch with the bundle.
	a.must(a.write("src/c.txt", "mine\n"))
	a.git("add", "src")
	a.git("commit", "--quiet", "--message", "Mine")
	a.expect("push_to_pull_request_branch", proposal, "^Accepted")
	if _, err := runGit(a.folder, "", "merge", "origin/main"); err == nil {
		t.Fatal("the merge has no conflict")
	}
	a.expect("push_to_pull_request_branch", proposal, "Not accepted.*still has conflicts in src/a.txt")
	a.must(a.write("src/a.txt", "ours\ntheirs\n"))
	a.git("add", "src")
	a.expect("push_to_pull_request_branch", proposal, "(?s)^Accepted.*It changes: src/a.txt, src/c.txt")
	if a.read("out/aw-work-tree.patch") != "" {
		t.Error("the earlier patch is still there")
	}
	a.git("bundle", "verify", "--quiet", "out/aw-work-tree.bundle")

	a.publish("applied")
	a.requireState("branches.faster-parser.-1", `{message: ~^Merge main, parents: ["~.", "`+tips["main"]+`"],
		files: {src/a.txt: "ours\ntheirs\n", src/b.txt: "theirs\n"}}`)
}
