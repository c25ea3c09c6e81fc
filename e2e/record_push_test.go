package e2e

import (
	"net/http"
	"testing"
)

const commitTwo = "echo two > src/a.txt; git commit -qam 'Count on'; "

func TestRecordReportsAPushThatNoPullRequestClaims(t *testing.T) {
	a := newAgent(t, "create-pull-request:")
	a.cloneFromGitHub()
	r := a.record()
	r.shell(commitTwo+"git push "+tokenURL+" HEAD:refs/heads/one; git push git@github.com:acme/app HEAD:refs/heads/two",
		`new branch.*new branch`)
	r.shell("git push origin HEAD:refs/heads/three && git push origin --delete three", `\[deleted\]`)
	r.shell("git push --atomic origin HEAD:refs/heads/four HEAD:refs/heads/five", `rejected.*four.*atomic.*rejected.*five.*atomic`)
	r.shell("git push origin HEAD:main", `remote rejected.*default branch`)
	r.shell("git push origin --delete faster-parser", `remote rejected.*no output type`)
	r.api("POST pulls", "{title: Count, head: 'acme:two', base: main}", http.StatusCreated, "{head: {ref: two}, draft: true}")
	r.stop()
	o := a.exec("", "action")
	a.must(match(o.stdout, `~(?s)applied +create_pull_request.*pushed the branch "one" and opened no pull request`, "the writer's log"))
	if o.code != 1 || o.result.Count("refused") != 1 {
		t.Errorf("the writer exits with %d\n%s", o.code, o.stdout)
	}
}

func TestRecordTakesPushesToThePullRequest(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {allowed-files: ['src/*.txt']}")
	a.cloneFromGitHub()
	a.env["GITHUB_EVENT_NAME"] = "pull_request"
	a.must(a.write("event.json", `{"pull_request": {"number": 12, "base": {"repo": {"full_name": "acme/app"}},
		"head": {"ref": "faster-parser", "sha": "`+a.git("rev-parse", "origin/faster-parser")+`", "repo": {"full_name": "acme/app"}}}}`))
	r := a.record()
	r.shell("git checkout -q faster-parser; git commit -q --amend -m Mine; git push --force", "remote rejected.*new commits on top")
	r.shell("git reset -q --hard @{u}; echo x > src/a.sh; git add src; git commit -qm Script; git push", "remote rejected.*src/a.sh")
	r.shell("git reset -q --hard @{u}; "+commitTwo+"git push; git push", "faster-parser -> faster-parser.*up-to-date")
	// The agent's own commits were never on GitHub, so it may rewrite them.
	r.shell("echo three > src/a.txt; git commit -qa --amend -m 'Count further'; git push --force-with-lease --atomic -o note",
		"forced update")
	r.stop()
	a.requireSaved("items: [{type: push_to_pull_request_branch, pull_request_number: 12}]")
	a.must(a.write("event.json", events["pull_request"]))
	a.publish("applied")
	a.requireState("branches.faster-parser", `[{}, {message: ~^Theirs}, {message: ~^Count further, files: {src/a.txt: "three\n"}}]`)
}

func TestRecordTakesAPushThatMergesTheBase(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {target: 12}")
	a.cloneFromGitHub()
	r := a.record()
	r.shell(commitTwo+"git update-ref refs/remotes/origin/main HEAD", "^$")
	main := a.git("rev-parse", "HEAD")
	a.must(a.pushFrom(a.folder, map[string]string{"main": main}))
	r.shell("git checkout -q faster-parser; git merge -q --no-edit origin/main; git push", "faster-parser -> faster-parser")
	r.stop()
	a.publish("applied")
	a.requireState("branches.faster-parser.-1", `{message: ~^Merge, parents: ["~.", "`+main+`"], files: {src/a.txt: "two\n"}}`)
}

func TestRecordTakesAPushFromAnotherClone(t *testing.T) {
	a := newAgent(t, "{create-pull-request: {preserve-branch-name: true}, create-issue: {}}")
	a.cloneFromGitHub()
	r := a.record()
	r.api("POST issues", "{title: Count, body: It stops at one.}", http.StatusCreated, "number: 900000001")
	r.shell(`git clone -q --depth 1 "file://$PWD" elsewhere; cd elsewhere; git remote set-url origin https://github.com/acme/app
		echo 'two, see #900000001' > src/a.txt; git -c user.name=A -c user.email=a@example.com commit -qam 'Count on' -m 'Fixes #900000001'
		git push origin HEAD:fix`, "new branch")
	r.refused("POST pulls", "{title: 'Fix #900000001', head: fix, base: main}", "Cite it in the body")
	r.api("POST pulls", "{title: Fix, body: 'Fixes #900000001', head: fix, base: main}", http.StatusCreated, "")
	r.stop()
	a.publish("applied applied")
	a.requireState("branches.fix", `[{}, {message: "~^Count on\n\nFixes #101", files: {src/a.txt: "two, see #101\n"}}]`)
	a.requireState("issues.102", "{title: Fix, body: '~^Fixes #101'}")
}

func TestMCPOpensThePullRequestOfARecordedPush(t *testing.T) {
	a := newAgent(t, "create-pull-request: {preserve-branch-name: true}")
	a.cloneFromGitHub()
	r := a.record()
	a.connect()
	r.shell("git checkout -qb fix; "+commitTwo+"git push -u origin fix", "new branch")
	a.expect("create_pull_request", `{"title": "Count", "body": "On.", "branch": "fix"}`, "^Accepted.*It changes: src/a.txt")
	r.stop()
	a.publish("applied")
	a.requireState("branches.fix", `[{}, {files: {src/a.txt: "two\n"}}]`)
}
