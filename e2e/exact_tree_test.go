package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

type gitFile struct{ mode, content string }

// snapshot is the files of one commit, by path.
type snapshot map[string]gitFile

// put makes room for the file, as git does where a file and a folder trade places.
func (s snapshot) put(path string, file gitFile) {
	maps.DeleteFunc(s, func(other string, _ gitFile) bool {
		return strings.HasPrefix(other, path+"/") || strings.HasPrefix(path, other+"/")
	})
	s[path] = file
}

var (
	randomPaths = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "a.b", "a-b", "b", "docs", "résumé 1.md", `say "hi"`, "tab\there", "new\nline", "日本語", " lead", "a b", `back\slash`, "-",
	}), 1, 3), func(parts []string) string { return strings.Join(parts, "/") })
	randomLines = rapid.SliceOfN(rapid.SampledFrom([]string{
		"one\n", "two\n", "a line that is long enough to make files look alike\n",
		"\n", "crlf\r\n", "latin \xe9\n", "-- \n", "--\n", "- \n", "++ b/x\n",
		"diff --git a/x b/x\n", "@@ -1 +1 @@\n", "\\ No newline at end of file\n",
		"From " + githubtest.FirstCommit + " Mon Sep 17 00:00:00 2001\n", "unended",
	}), 0, 25)
)

func noise(seed uint64, size int) string {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(content)
	return "\x89PNG\x00" + string(content)
}

func drawFile(t *rapid.T) gitFile {
	switch rapid.IntRange(0, 6).Draw(t, "kind") {
	case 5:
		return gitFile{"120000", "./" + randomPaths.Draw(t, "target")}
	case 4:
		return gitFile{"100644", noise(rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]int{0, 3000}).Draw(t, "size"))}
	case 3:
		return gitFile{"100755", strings.Join(randomLines.Draw(t, "script"), "")}
	}
	return gitFile{"100644", strings.Join(randomLines.Draw(t, "text"), "")}
}

func drawCommit(t *rapid.T, parent snapshot) snapshot {
	next := maps.Clone(parent)
	for range rapid.IntRange(1, 6).Draw(t, "changes") {
		if len(next) == 0 || rapid.IntRange(0, 3).Draw(t, "add") == 3 {
			next.put(randomPaths.Draw(t, "path"), drawFile(t))
			continue
		}
		path := rapid.SampledFrom(slices.Sorted(maps.Keys(next))).Draw(t, "file")
		file := next[path]
		switch rapid.SampledFrom([]string{"edit", "rename", "edit", "copy", "delete", "mode", "replace", "nest"}).Draw(t, "change") {
		case "edit":
			start := rapid.IntRange(0, len(file.content)).Draw(t, "start")
			end := min(start+rapid.IntRange(0, 20).Draw(t, "length"), len(file.content))
			next[path] = gitFile{file.mode, file.content[:start] + "edited\n" + file.content[end:]}
		case "rename":
			delete(next, path)
			next.put(randomPaths.Draw(t, "to"), file)
		case "copy":
			next.put(randomPaths.Draw(t, "to"), file)
		case "delete":
			delete(next, path)
		case "mode":
			next[path] = gitFile{map[string]string{"100644": "100755", "100755": "100644", "120000": "100644"}[file.mode], file.content}
		case "replace":
			next[path] = drawFile(t)
		case "nest":
			next.put(path+"/inner", file)
		}
	}
	return next
}

// gitRepo is a real repository, with none of the user's settings.
type gitRepo struct {
	t      *testing.T
	folder string
}

func newGitRepo(t *testing.T) gitRepo {
	repo := gitRepo{t, t.TempDir()}
	repo.git("", "init", "--bare", "--quiet", "--template=")
	return repo
}

func (r gitRepo) git(stdin string, args ...string) string {
	r.t.Helper()
	out, err := runGit(r.folder, stdin, args...)
	if err != nil {
		r.t.Fatal(err)
	}
	return out
}

// store makes the snapshots the history of the branch work.
func (r gitRepo) store(history []snapshot) {
	var script strings.Builder
	for _, files := range history {
		script.WriteString("commit refs/heads/work\ncommitter A <a@example.com> 1700000000 +0000\ndata 7\nChange\n\ndeleteall\n")
		for path, file := range files {
			fmt.Fprintf(&script, "M %s inline %q\ndata %d\n%s\n", file.mode, path, len(file.content), file.content)
		}
	}
	r.git(script.String(), "fast-import", "--quiet", "--force")
}

// pullTrial proposes a pull request from the branch work. The policy sets no file rule.
func pullTrial(t *testing.T) *trial {
	t.Helper()
	return newTrial(t, "create-pull-request: {preserve-branch-name: true, protected-files: allowed, fallback-as-issue: false}",
		map[string]any{"type": "create_pull_request", "title": "Change", "body": "A change.", "branch": "work"})
}

func (tr *trial) prepare(seed any, patch string) {
	tr.t.Helper()
	if err := tr.github.Seed(show(seed)); err != nil {
		tr.t.Fatal(err)
	}
	if err := tr.write("aw-work.patch", patch); err != nil {
		tr.t.Fatal(err)
	}
}

// treeMismatch sends git's patch of the history through the program. It says how the trees differ from git's, if they do.
func treeMismatch(t *testing.T, repo gitRepo, history []snapshot, mailbox bool, options ...string) string {
	t.Helper()
	for _, files := range history {
		files["anchor"] = gitFile{"100644", "No commit is left without a file.\n"}
	}
	history = slices.CompactFunc(history, maps.Equal)
	if !mailbox {
		history = slices.CompactFunc([]snapshot{history[0], history[len(history)-1]}, maps.Equal)
	}
	repo.store(history)
	command := []string{"diff", "--binary"}
	if mailbox {
		command = []string{"format-patch", "--stdout"}
	}
	patch := repo.git("", slices.Concat(command, options, []string{fmt.Sprintf("work~%d..work", len(history)-1)})...)

	first := githubtest.Commit{Binary: map[string][]byte{}, Modes: map[string]string{}}
	for path, file := range history[0] {
		first.Binary[path], first.Modes[path] = []byte(file.content), file.mode
	}
	tr := pullTrial(t)
	defer tr.github.Close()
	tr.prepare(map[string]any{"pushes": []githubtest.Commit{first}}, patch)
	o := tr.runFast(t.Context())
	var got []string
	tr.github.Inspect(func(state *githubtest.State) {
		branches := state.Repos[githubtest.Home].Branches
		for _, commit := range slices.Concat(branches["main"], branches["work"][min(len(branches["work"]), 1):]) {
			got = append(got, commit.Tree)
		}
	})
	if want := strings.Fields(repo.git("", "log", "--reverse", "--format=%T", "work")); o.code != 0 || !slices.Equal(got, want) {
		return fmt.Sprintf("the trees are %v, and git's %v\n%s\n%s", got, want, o.stdout, patch)
	}
	return ""
}

func TestRandomCommitsGiveTheTreesThatGitMakes(t *testing.T) {
	t.Parallel()
	type sample struct {
		history []snapshot
		mailbox bool
		options []string
	}
	samples := rapid.Custom(func(t *rapid.T) sample {
		history := []snapshot{drawCommit(t, drawCommit(t, snapshot{}))}
		for range rapid.IntRange(1, 4).Draw(t, "commits") {
			history = append(history, drawCommit(t, history[len(history)-1]))
		}
		options := [][]string{{"-M"}, {"-C", "--find-copies-harder"}, {"--no-renames"}, {"-M", "-U1"}, {"-M", "-p", "--full-index"}}
		return sample{history, rapid.IntRange(0, 3).Draw(t, "form") < 3, rapid.SampledFrom(options).Draw(t, "options")}
	})
	repo := newGitRepo(t)
	for seed := range 100 {
		s := samples.Example(seed)
		if mismatch := treeMismatch(t, repo, s.history, s.mailbox, s.options...); mismatch != "" {
			t.Fatalf("seed %d: %s", seed, mismatch)
		}
	}
}

func TestOnePatchOfEveryKindOfChangeGivesTheTreeThatGitMakes(t *testing.T) {
	t.Parallel()
	text := func(word string) gitFile { return gitFile{"100644", strings.Repeat(word+"\n", 40)} }
	before := snapshot{
		"source": text("copied"), "old": text("renamed"), "gone/deep/file": text("deleted"), "folder/file": text("nested"),
		"file":        text("flat"),
		"windows.txt": {"100644", "one\r\ntwo\r\n"}, "photo.png": {"100644", noise(1, 5000)},
		"large.txt": {"100644", strings.Repeat("line\n", 300_000)},
	}
	after := snapshot{
		"source": before["source"], "copy": before["source"], "new": before["old"], "folder": text("now a file"),
		"file/inner":  text("now in a folder"),
		"windows.txt": {"100644", "one\r\n2\r\nthree"}, "photo.png": {"100644", noise(1, 5000) + "more"},
		"large.txt": {"100644", before["large.txt"].content + "end\n"},
		"logo.png":  {"100644", noise(2, 300)}, "run.sh": {"100755", "#!/bin/sh\n"}, "latest": {"120000", "docs"},
		"docs/résumé 1.md": {"100644", "caf\xe9\n"}, "empty": {"100644", ""},
	}
	if mismatch := treeMismatch(t, newGitRepo(t), []snapshot{before, after}, true, "-C", "--find-copies-harder"); mismatch != "" {
		t.Fatal(mismatch)
	}
}
