package e2e

import (
	"net/http"
	"testing"
)

func TestRecordRefusesAPushOfFilesThatWereThereBefore(t *testing.T) {
	a := newAgent(t, "create-pull-request: {preserve-branch-name: true}")
	a.cloneFromGitHub()
	a.must(a.write("src/key.pem", "secret\n"))
	r := a.record()
	const refused = `remote rejected.*git rm --cached.*src/key.pem`
	r.shell("git checkout -qb fix; echo new > src/new.txt; git add -A; git commit -qm Add; git push origin fix", refused)
	// The first commit still holds it.
	r.shell("git rm -q --cached src/key.pem; git commit -qm Remove; git push origin fix", refused)
	r.shell("git reset -q origin/main", "^$")
	r.stop()
	a.requireSaved("items: []")

	// A restart doesn't take the agent's new file for one that was there before. Google's credentials are known by name.
	r = a.record()
	r.shell("echo secret > src/gha-creds-1.json; git add src/new.txt src/gha-creds-1.json; git commit -qm Add; git push origin fix",
		`remote rejected.*src/gha-creds-1.json`)
	r.shell("git rm -q --cached src/gha-creds-1.json; git commit -q --amend --no-edit; git push origin fix", "new branch")
	r.api("POST pulls", "{title: Add, head: fix, base: main}", http.StatusCreated, "")
	r.stop()
	a.publish("applied")
	a.requireState("branches.fix", `[{}, {files: {src/new.txt: "new\n"}}]`)
	a.must(match(show(a.github.Snapshot()), "!~key.pem|gha-creds", "GitHub's state"))
}

func TestRecordRefusesAMergeWithFilesThatWereThereBefore(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {target: 12}")
	a.cloneFromGitHub()
	a.must(a.write("src/key.pem", "secret\n"))
	r := a.record()
	r.shell(commitTwo+"git update-ref refs/remotes/origin/main HEAD", "^$")
	a.must(a.pushFrom(a.folder, map[string]string{"main": a.git("rev-parse", "HEAD")}))
	r.shell("git checkout -q faster-parser; git merge -q --no-commit origin/main; git add -A; git commit -q --no-edit; git push",
		`remote rejected.*src/key.pem`)
	a.requireSaved("items: []")
	r.shell("git rm -q --cached src/key.pem; git commit -q --amend --no-edit; git push", "faster-parser -> faster-parser")
	r.stop()
	a.publish("applied")
	a.requireState("branches.faster-parser.-1", `{message: ~^Merge, files: {src/a.txt: "two\n"}}`)
	a.must(match(show(a.github.Snapshot()), "!~key.pem", "GitHub's state"))
}

func TestMCPLeavesOutAFileThatCameAfterTheRecorder(t *testing.T) {
	a := newAgent(t, "create-pull-request:")
	a.cloneFromGitHub()
	r := a.record()
	a.must(a.write("src/key.pem", "secret\n"))
	a.connect()
	r.shell("echo two > src/a.txt; git add -A; git commit -qm Count; git push origin HEAD:fix", `remote rejected.*src/key.pem`)
	a.expect("create_pull_request", `{"title": "Count", "body": "On.", "branch": "fix"}`, "It changes: src/a.txt\n.*left out.*src/key.pem")
	r.stop()
}

func TestRecordFindsForeignFilesInSignedCommits(t *testing.T) {
	a := newAgent(t, "create-pull-request: {preserve-branch-name: true}")
	a.cloneFromGitHub()
	a.must(a.write("src/key.pem", "secret\n"))
	a.git("config", "gpg.program", a.program("gpg", `cat >/dev/null; printf 'gpg: Signature made\n[GNUPG:] SIG_CREATED \n' >&2
printf -- '-----BEGIN PGP SIGNATURE-----\n\nx\n-----END PGP SIGNATURE-----\n'`))
	a.git("config", "log.showSignature", "true")
	r := a.record()
	r.shell("echo new > src/new.txt; git add -A; git commit -qSkey -m Add; git push origin HEAD:fix", `remote rejected.*src/key.pem`)
	r.shell("git rm -q --cached src/key.pem; git commit -qSkey --amend --no-edit; git push origin HEAD:fix", "new branch")
	r.api("POST pulls", "{title: Add, head: fix, base: main}", http.StatusCreated, "")
	r.stop()
	a.publish("applied")
	a.requireState("branches.fix", `[{}, {files: {src/new.txt: "new\n"}}]`)
	a.must(match(show(a.github.Snapshot()), "!~key.pem", "GitHub's state"))
}
