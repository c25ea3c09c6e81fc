package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// author draws edits like those of a programmer: most lines are unique, and some are only a brace or blank.
type author struct {
	*rapid.T
	written int
}

func (a *author) number(below int) int {
	return rapid.IntRange(0, 1<<30).Draw(a.T, "number") * 7919 % 1000003 % below
}

func (a *author) lines(count int) []string {
	var lines []string
	for range count {
		a.written++
		lines = append(lines, fmt.Sprintf("statement number %d\n", a.written))
		if a.number(5) == 1 {
			lines = append(lines, "}\n", "\n")
		}
	}
	return lines
}

func (a *author) newPath() string {
	a.written++
	return fmt.Sprintf("%sfile%d", []string{"", "src/", "src/deep/", "docs/"}[a.number(4)], a.written)
}

func (a *author) edit(before snapshot) snapshot {
	files := maps.Clone(before)
	for range 1 + a.number(3) {
		path := slices.Sorted(maps.Keys(files))[a.number(len(files))]
		file := files[path]
		switch kind := a.number(14); {
		case kind == 1:
			files[a.newPath()] = gitFile{"100644", strings.Join(a.lines(12), "")}
		case kind == 2 && len(files) > 2:
			delete(files, path)
		case kind == 3 || kind == 4:
			delete(files, path)
			files[a.newPath()] = file
		case kind == 5:
			files[path] = gitFile{"100755", file.content}
		case strings.Contains(file.content, "\x00"):
			a.written++
			files[path] = gitFile{file.mode, file.content + noise(uint64(a.written), 40)}
		default:
			lines := slices.Collect(strings.Lines(file.content))
			at := a.number(len(lines))
			lines = slices.Replace(lines, at, min(at+a.number(3), len(lines)), a.lines(1+a.number(2))...)
			files[path] = gitFile{file.mode, strings.Join(lines, "")}
		}
	}
	return files
}

// history is a pull request whose agent may merge the base branch, and whose branch may move meanwhile.
type history struct {
	gitRepo
	main, start, tip string
	// work has the agent's commits, and merged is the one among them that merges main.
	work   []string
	merged string
	// own are the paths that the agent's commits change on their own account.
	own []string
	// settled are those of the merge.
	settled []string
}

func drawHistory(a *author, repo gitRepo) history {
	root := snapshot{"logo.png": {"100644", noise(1, 2000)}}
	for range 3 {
		root[a.newPath()] = gitFile{"100644", strings.Join(a.lines(25), "")}
	}
	first, files := repo.commit(root), a.edit(root)
	h := history{gitRepo: repo, main: repo.commit(a.edit(root), first), start: repo.commit(files, first)}
	h.tip = h.start
	if a.number(2) == 1 {
		h.tip = repo.commit(a.edit(files), h.start)
	}
	last := h.start
	for _, step := range [][]string{{"edit"}, {"merge"}, {"edit", "edit"}, {"edit", "merge"}, {"merge", "edit"}}[a.number(5)] {
		parents, before, earlier := []string{last}, files, len(h.own)
		if step == "merge" {
			tree, conflicts := repo.merge(last, h.main)
			parents, before = append(parents, h.main), repo.files(tree)
			files, h.own = resolved(before), append(h.own, conflicts...)
		}
		for step == "edit" && maps.Equal(files, before) || step == "merge" && a.number(4) == 1 {
			files = a.edit(files)
		}
		for path := range merged(before, files) {
			if before[path] != files[path] {
				h.own = append(h.own, path)
			}
		}
		last = repo.commit(files, parents...)
		h.work = append(h.work, last)
		if step == "merge" {
			h.merged, h.settled = last, h.own[earlier:]
		}
	}
	return h
}

func merged(a, b snapshot) snapshot {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}

// resolved keeps both sides of each conflict.
func resolved(conflicted snapshot) snapshot {
	files := snapshot{}
	for path, file := range conflicted {
		lines := slices.DeleteFunc(slices.Collect(strings.Lines(file.content)), func(line string) bool {
			return strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>")
		})
		files[path] = gitFile{file.mode, strings.Join(lines, "")}
	}
	return files
}

// gitsResult carries the agent's commits over to the tip with git. It reports a conflict in any of them.
func (h history) gitsResult() (tree string, conflicts bool) {
	tree, parent := h.id("rev-parse", h.tip+"^{tree}"), h.start
	for _, commit := range h.work {
		if commit == h.merged && h.tip != h.start {
			// What the branch has gained may also conflict with the base branch, in a file that the agent's merge never settled.
			_, conflicted := h.merge(h.id("commit-tree", "-m", "Tip", "-p", h.start, tree), h.main)
			if slices.ContainsFunc(conflicted, func(path string) bool { return !slices.Contains(h.settled, path) }) {
				return "", true
			}
		}
		// A stand-in for the tip on the commit's own parent makes that parent the base of the merge.
		var conflicted []string
		tree, conflicted = h.merge(h.id("commit-tree", "-m", "Tip", "-p", parent, tree), commit)
		if len(conflicted) > 0 {
			return "", true
		}
		parent = commit
	}
	return tree, false
}

// pushTrial proposes a push of aw-work.* to #12, whose branch is at tip.
func pushTrial(t *testing.T, repo gitRepo, keys, main, tip string) *trial {
	t.Helper()
	tr := newTrial(t, "push-to-pull-request-branch: {target: 12, "+keys+"}",
		map[string]any{"type": "push_to_pull_request_branch", "message": "Change", "branch": "work"})
	if err := tr.pushFrom(repo.folder, map[string]string{"main": main, "faster-parser": tip}); err != nil {
		t.Fatal(err)
	}
	return tr
}

func (tr *trial) bundle(repo gitRepo, tip string, not ...string) {
	repo.git("", "update-ref", "refs/heads/work", tip)
	repo.git("", append([]string{"bundle", "create", tr.path("aw-work.bundle"), "work", "--not"}, not...)...)
}

func (tr *trial) lastCommit(branch string) (last *githubtest.Commit, all []*githubtest.Commit) {
	tr.github.Inspect(func(state *githubtest.State) { all = state.Repos[githubtest.Home].Branches[branch] })
	return all[len(all)-1], all
}

func TestRandomHistoriesGiveGitsTreeOrATrueRefusal(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	histories := rapid.Custom(func(draw *rapid.T) history { return drawHistory(&author{T: draw}, newGitRepo(t)) })
	for seed := range historySeeds {
		h := histories.Example(seed)
		// The agent's own paths are all that the policy allows, so a path of the base branch that counted against it would show.
		keys := "protected-files: allowed, fallback-as-pull-request: false, allowed-files: " + show(append(h.own, "unused"))
		if h.tip != h.start {
			keys = "protected-files: allowed, fallback-as-pull-request: false"
		}
		tr, last := pushTrial(t, h.gitRepo, keys, h.main, h.tip), h.work[len(h.work)-1]
		switch {
		case h.merged == "" && seed%2 == 0:
			tr.prepare(nil, h.git("", "format-patch", "--stdout", "--add-header=X-GH-AW-Base-Commit: "+h.start, h.start+".."+last))
		case seed%3 == 0:
			tr.bundle(h.gitRepo, last, h.start, h.main)
		default:
			tr.bundle(h.gitRepo, last, h.start)
		}
		item := tr.runFast(t.Context()).result.Items[0]
		got, all := tr.lastCommit("faster-parser")
		want, conflicts := h.gitsResult()
		hasMain := slices.ContainsFunc(all, func(commit *githubtest.Commit) bool { return commit.SHA == h.main })
		switch {
		case conflicts && (item.Code != "patch-does-not-apply" || got.SHA != h.tip):
			t.Errorf("seed %d: git finds a conflict, and the push ended as %s: %s", seed, item.Outcome, item.Message)
		case !conflicts && (!item.Outcome.Holds() || got.Tree != want || hasMain != (h.merged != "")):
			t.Errorf("seed %d: the tree is %s, and git's %s. %s: %s", seed, got.Tree, want, item.Outcome, item.Message)
		}
		seen[fmt.Sprintf("merge %t, moved %t, conflict %t", h.merged != "", h.tip != h.start, conflicts)]++

		// Each of its own paths does count.
		if h.tip == h.start && h.merged != "" && len(h.own) > 0 {
			missing := h.own[seed%len(h.own)]
			others := slices.DeleteFunc(slices.Clone(h.own), func(path string) bool { return path == missing })
			tr.policy = map[string]any{"push-to-pull-request-branch": map[string]any{"target": 12,
				"allowed-files": append(others, "unused")}}
			tr.env["GITHUB_RUN_ID"] = "1"
			if item := tr.runFast(t.Context()).result.Items[0]; item.Outcome != plan.Refused ||
				!strings.Contains(item.Message, `"`+missing+`"`) {
				t.Errorf("seed %d: %s isn't allowed, and the push ended as %s: %s", seed, missing, item.Outcome, item.Message)
			}
		}
		tr.github.Close()
	}
	t.Log(seen)
	if len(seen) != 6 {
		t.Errorf("the seeds miss a kind of history: %v", seen)
	}
}

const historySeeds = 36
