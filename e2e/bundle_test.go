package e2e

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func textFile(lines ...string) gitFile { return gitFile{"100644", strings.Join(lines, "\n") + "\n"} }

// conflict is a pull request and its base branch, which both changed a.txt. The base also changed protected files.
type conflict struct {
	gitRepo
	root, main, head string
	// resolved is the tree of an honest merge.
	resolved snapshot
}

func newConflict(t *testing.T) conflict {
	c := conflict{gitRepo: newGitRepo(t)}
	root := snapshot{"a.txt": textFile("one"), "go.mod": textFile("go 1"), ".github/workflows/ci.yml": textFile("old")}
	main := snapshot{
		"a.txt": textFile("theirs", "ghp_"+strings.Repeat("a1B2", 9)), "go.mod": textFile("go 2"),
		".github/workflows/ci.yml": textFile("new"),
		"large.bin":                {"100644", noise(3, 20_000)},
	}
	c.root = c.commit(root)
	c.main, c.head = c.commit(main, c.root), c.commit(merged(root, snapshot{"a.txt": textFile("ours")}), c.root)
	c.resolved = merged(main, snapshot{"a.txt": {"100644", "ours\n" + main["a.txt"].content}})
	return c
}

func (tr *trial) mustEnd(outcome plan.Outcome, code, says string) {
	tr.t.Helper()
	o := tr.runFast(tr.t.Context())
	item := o.result.Items[0]
	if item.Outcome != outcome || item.Code != code || !strings.Contains(item.Message+strings.Join(item.Warnings, " "), says) {
		tr.t.Fatalf("got %s (%s): %s %q\nwant %s (%s) with %q", item.Outcome, item.Code, item.Message, item.Warnings, outcome, code, says)
	}
	if outcome != plan.Applied && len(o.writes()) > 0 {
		tr.t.Fatalf("it wrote %q", o.writes())
	}
}

func TestWhatTheBaseChangedDoesNotCountAgainstAMerge(t *testing.T) {
	t.Parallel()
	c := newConflict(t)
	for _, parents := range [][]string{{c.head, c.main}, {c.main, c.head}} {
		tr := pushTrial(t, c.gitRepo, "allowed-files: [a.txt], max-patch-size: 1", c.main, c.head)
		merge := c.commit(c.resolved, parents...)
		tr.bundle(c.gitRepo, merge, c.head)
		// This is the patch that gh-aw saves beside the bundle. It has the base's commits, and not the merge.
		tr.prepare(map[string]any{"tokens": map[string]any{githubtest.JobToken: map[string]any{
			"permissions": map[string]string{"contents": "write", "pull-requests": "write"},
		}}}, c.git("", "format-patch", "--stdout", c.head+"..work"))
		tr.mustEnd(plan.Applied, "", "")
		if got, _ := tr.lastCommit("faster-parser"); got.Tree != c.id("rev-parse", merge+"^{tree}") || !slices.Equal(got.Parents, parents) {
			t.Errorf("the branch ends in %s", show(got))
		}
		// Another run finds the merge made.
		tr.env["GITHUB_RUN_ID"] = "1"
		tr.mustEnd(plan.AlreadyDone, "", "has all of the commits already")
	}
}

func TestAMergeAnswersForWhatItDoesBeyondMerging(t *testing.T) {
	t.Parallel()
	c := newConflict(t)
	side := c.commit(snapshot{"side.txt": textFile("unreviewed")}, c.root)
	for _, test := range []struct {
		files      snapshot
		parents    []string
		code, says string
	}{
		{snapshot{"go.mod": textFile("go 1")}, []string{c.head, c.main}, "protected-file", `"go.mod"`},
		{snapshot{"b.txt": textFile(githubtest.JobToken)}, []string{c.head, c.main}, "secret-in-patch", `"b.txt"`},
		{snapshot{"b.bin": {"100644", "\x00" + githubtest.JobToken}}, []string{c.head, c.main}, "secret-in-patch", `"b.bin"`},
		{snapshot{"out": {"120000", "../etc"}}, []string{c.head, c.main}, "patch-unsafe", "outside the tree"},
		{snapshot{"b.bin": {"100644", noise(4, 20_000)}}, []string{c.head, c.main}, "patch-too-large", "max-patch-size"},
		{nil, []string{c.head, side}, "patch-has-merge", "not in the history of the base branch"},
		{nil, []string{c.head, c.main, side}, "patch-has-merge", "3 parents"},
	} {
		tr := pushTrial(t, c.gitRepo, "max-patch-size: 10", c.main, c.head)
		tr.bundle(c.gitRepo, c.commit(merged(c.resolved, test.files), test.parents...), c.head)
		tr.mustEnd(plan.Refused, test.code, test.says)
	}
}

func TestANewPullRequestMayHoldAMerge(t *testing.T) {
	t.Parallel()
	c := newConflict(t)
	tr, merge := pullTrial(t), c.commit(c.resolved, c.head, c.main)
	if err := tr.pushFrom(c.folder, map[string]string{"main": c.main}); err != nil {
		t.Fatal(err)
	}
	tr.bundle(c.gitRepo, merge, c.main)
	tr.mustEnd(plan.Applied, "", "")
	if got, _ := tr.lastCommit("work"); got.Tree != c.id("rev-parse", merge+"^{tree}") || len(got.Parents) != 2 ||
		got.Parents[1] != c.main {
		t.Errorf("the branch ends in %s", show(got))
	}
}

func TestABundleThatCannotBeUsedSaysWhy(t *testing.T) {
	t.Parallel()
	c := newConflict(t)
	unpushed := c.commit(snapshot{"a.txt": textFile("local")}, c.head)
	tr := pushTrial(t, c.gitRepo, "protected-files: allowed", c.main, c.head)
	tr.bundle(c.gitRepo, c.commit(snapshot{"a.txt": textFile("later")}, unpushed), unpushed)
	tr.mustEnd(plan.Failed, "patch-does-not-apply", "which acme/app doesn't have")

	tr.bundle(c.gitRepo, c.commit(c.resolved, c.head, c.main), c.head)
	whole := tr.read("aw-work.bundle")
	for content, says := range map[string]string{whole[:len(whole)/2]: "cut off", "Here it is": "doesn't write"} {
		if err := tr.write("aw-work.bundle", content); err != nil {
			t.Fatal(err)
		}
		tr.mustEnd(plan.Refused, "patch-malformed", says)
	}
}

func TestAnObjectPackIsAppliedLikeABundle(t *testing.T) {
	t.Parallel()
	c := newConflict(t)
	tip := c.commit(merged(c.files(c.head), snapshot{"src/new.txt": textFile("new")}), c.head)
	// A checkout without history packs commits that GitHub has, too.
	objects := c.git("", "rev-list", "--objects", "--no-object-names", tip, "--not", c.root)
	const dump = "GH-AW object-pack recovery preview v1\n\nObject …"
	envelope := fmt.Sprintf("GH-AW-OBJECT-PACK 1\n"+`{"tip":%q,"objectFormat":"sha1","previewHash":"%x"}`+"\n%s",
		tip, sha256.Sum256([]byte(dump)), c.git(objects, "pack-objects", "--stdout", "--window=0"))
	tr := pushTrial(t, c.gitRepo, "allowed-files: [src/**]", c.main, c.head)
	if err := tr.write("aw-work.bundle", envelope); err != nil {
		t.Fatal(err)
	}
	tr.prepare(nil, dump+"***")
	tr.mustEnd(plan.Refused, "patch-unsafe", "redacted")
	tr.prepare(nil, dump)
	tr.mustEnd(plan.Applied, "", "")
	if got, all := tr.lastCommit("faster-parser"); got.Tree != c.id("rev-parse", tip+"^{tree}") || len(all) != 3 {
		t.Errorf("the branch holds %s", show(all))
	}
}

func TestWhatGitApplyTakesIsApplied(t *testing.T) {
	t.Parallel()
	repo := newGitRepo(t)
	before := snapshot{"src/a.txt": textFile("-- one", "two"), "gone.txt": textFile("gone")}
	first := repo.commit(before)
	second := repo.commit(merged(before, snapshot{"src/a.txt": textFile("++ 1", "two")}), first)
	third := repo.commit(snapshot{"src/a.txt": textFile("++ 1", "2"), "new file.txt": textFile("new")}, second)
	squashed := repo.commit(repo.files(third), first)
	const epoch, now = "\t1970-01-01 00:00:00.000000000 +0000\n", "\t2026-05-01 10:00:00.000000000 +0000\n"
	const edit, add, remove = "@@ -1,2 +1,2 @@\n--- one\n-two\n+++ 1\n+2\n", "@@ -0,0 +1 @@\n+new\n", "@@ -1 +0,0 @@\n-gone\n"
	for name, test := range map[string]struct {
		patch   string
		commits int
	}{
		"show":        {repo.git("", "show", "--stat", "-p", "--decorate", squashed), 1},
		"log":         {repo.git("", "log", "-p", first+".."+third), 2},
		"log reverse": {repo.git("", "log", "-p", "--stat", "--format=fuller", "--reverse", first+".."+third), 2},
		"diffstat":    {repo.git("", "diff", "--stat", "-p", first, third), 1},
		"diff -ruN": {"diff -ruN old/gone.txt new/gone.txt\n--- old/gone.txt" + now + "+++ new/gone.txt" + epoch + remove +
			`--- "old/new file.txt"` + epoch + `+++ "new/new file.txt"` + now + add +
			"--- old/src/a.txt" + now + "+++ new/src/a.txt" + now + edit, 1},
		"diff -u": {"--- src/a.txt.orig" + now + "+++ src/a.txt" + now + edit + "--- /dev/null" + now + "+++ new file.txt" + now + add +
			"--- ./gone.txt" + now + "+++ /dev/null" + now + remove, 1},
	} {
		tr := pushTrial(t, repo, "protected-files: allowed", first, first)
		tr.prepare(nil, "X-GH-AW-Base-Commit: "+first+"\n"+test.patch)
		tr.mustEnd(plan.Applied, "", "")
		got, all := tr.lastCommit("faster-parser")
		if got.Tree != repo.id("rev-parse", third+"^{tree}") || len(all) != 1+test.commits ||
			!strings.HasPrefix(got.Message, "Change\n\nSafe") {
			t.Errorf("%s: the branch holds %s", name, show(all))
		}
	}
}

func TestABinaryFileCountsOnce(t *testing.T) {
	t.Parallel()
	repo := newGitRepo(t)
	first := repo.commit(snapshot{"a.txt": textFile("a")})
	for content, outcome := range map[string]plan.Outcome{noise(1, 70<<10): plan.Applied, strings.Repeat("\x00", 101<<10): plan.Refused} {
		tr := pushTrial(t, repo, "max-patch-size: 100", first, first)
		tr.prepare(nil, repo.git("", "diff", "--binary", first, repo.commit(snapshot{"a.txt": textFile("a"),
			"b.bin": {"100644", content}})))
		if item := tr.runFast(t.Context()).result.Items[0]; item.Outcome != outcome {
			t.Errorf("%d bytes: %s: %s", len(content), item.Outcome, item.Message)
		}
	}
}

func TestGitSeesTheTrailersOfAMessageBesideOurKey(t *testing.T) {
	t.Parallel()
	repo, key := newGitRepo(t), plan.RunKey("acme/app", "1").Derive("commits")
	trailers := func(message string) string {
		return repo.git(message+"\n", "interpret-trailers", "--only-trailers", "--unfold")
	}
	for _, message := range []string{
		"Tidy", "fix: tidy", "Tidy\n\nIt was untidy.", "Tidy\n\nSigned-off-by: Mira <mira@example.com>", "Tidy\n\nNote: one\nand two",
		"Tidy\n\nAcked-by: A\n  and B\nRefs: 1", "Tidy\n\nWhy.\nSigned-off-by: A", "Tidy\n\na\nb\nc\nd\nSigned-off-by: A",
		"Tidy\n\n(cherry picked from commit 1234567)\nAcked-by: A",
	} {
		signed := key.Sign(message, "")
		if want := trailers(message) + "Safe-Outputs-Key: " + key.String() + "\n"; trailers(signed) != want || !key.InCommit(signed) {
			t.Errorf("git reads %q in %q", trailers(signed), signed)
		}
	}
}

func TestAMergeKeepsWhatTheBranchHasGainedSince(t *testing.T) {
	t.Parallel()
	repo := newGitRepo(t)
	file := func(first, middle, last string) gitFile {
		return textFile(first, "b", "c", "d", middle, "f", "g", "h", last)
	}
	root := repo.commit(snapshot{"old.txt": file("a", "e", "i")})
	main := repo.commit(snapshot{"new.txt": file("theirs", "e", "theirs")}, root)
	start := repo.commit(snapshot{"old.txt": file("ours", "e", "i")}, root)
	merge := repo.commit(snapshot{"new.txt": file("both", "e", "theirs")}, start, main)
	push := func(later gitFile) *trial {
		tr := pushTrial(t, repo, "fallback-as-pull-request: false", main, repo.commit(snapshot{"old.txt": later}, start))
		tr.bundle(repo, merge, start)
		return tr
	}
	tr := push(file("ours", "later", "i"))
	tr.mustEnd(plan.Applied, "", "")
	if got, _ := tr.lastCommit("faster-parser"); got.Files["new.txt"] != file("both", "later", "theirs").content {
		t.Errorf("the branch ends in %s", show(got))
	}
	push(file("ours", "e", "later")).mustEnd(plan.Failed, "patch-does-not-apply", `conflict in "new.txt"`)
}
