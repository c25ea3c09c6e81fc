package githubtest

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A small git object store. Blobs and trees have the IDs that git gives them.

const (
	modeFolder    = "40000"
	modeFile      = "100644"
	modeSubmodule = "160000"
)

type gitEntry struct{ mode, id string }

type gitTree map[string]gitEntry

type gitCommit struct {
	id, tree, author, message string
	parents                   []string
	// pinned says that the ID is the one that real git gave it.
	pinned bool
	// at is when a request made the commit. A seeded one is old.
	at time.Time
}

type gitStore struct {
	blobs   map[string]string
	trees   map[string]gitTree
	commits map[string]*gitCommit
}

func newGitStore() *gitStore {
	return &gitStore{blobs: map[string]string{}, trees: map[string]gitTree{}, commits: map[string]*gitCommit{}}
}

func gitID(kind, content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "%s %d\x00%s", kind, len(content), content)))
}

func (g *gitStore) putBlob(content string) string {
	id := gitID("blob", content)
	g.blobs[id] = content
	return id
}

func (g *gitStore) putTree(tree gitTree) string {
	lines := map[string]string{}
	for name, entry := range tree {
		raw, _ := hex.DecodeString(entry.id) // we made it, or the seed's author did
		order := name
		if entry.mode == modeFolder {
			order += "/"
		}
		lines[order] = entry.mode + " " + name + "\x00" + string(raw)
	}
	id := gitID("tree", strings.Join(sorted(lines), ""))
	g.trees[id] = tree
	return id
}

// putCommit gives every commit the same time, so that the same work has the same ID in every run of a test.
func (g *gitStore) putCommit(commit gitCommit) *gitCommit {
	if commit.id == "" {
		person := fmt.Sprintf("%s <%[1]s@users.noreply.github.com> 1700000000 +0000", commit.author)
		commit.id = gitID("commit", fmt.Sprintf("tree %s\nparent %s\nauthor %s\ncommitter %[3]s\n\n%s",
			commit.tree, strings.Join(commit.parents, "\nparent "), person, commit.message))
	}
	g.commits[commit.id] = &commit
	return &commit
}

// edit sets paths in a tree, or with the zero entry deletes them. It reports false if one can't be.
func (g *gitStore) edit(base string, changes map[string]gitEntry) (string, bool) {
	tree, inner := gitTree{}, map[string]map[string]gitEntry{}
	maps.Copy(tree, g.trees[base])
	for path, entry := range changes {
		name, rest, nested := strings.Cut(path, "/")
		switch {
		case nested && inner[name] == nil:
			inner[name] = map[string]gitEntry{rest: entry}
		case nested:
			inner[name][rest] = entry
		case entry != gitEntry{}:
			tree[name] = entry
		case tree[name] == gitEntry{}:
			return "", false
		default:
			delete(tree, name)
		}
	}
	for name, changes := range inner {
		id, ok := g.edit(tree[name].id, changes)
		if !ok || tree[name].mode != "" && tree[name].mode != modeFolder {
			return "", false
		}
		tree[name] = (gitEntry{modeFolder, id})
		if len(g.trees[id]) == 0 {
			delete(tree, name)
		}
	}
	return g.putTree(tree), true
}

// lookUp gives the zero entry for a path that isn't there.
func (g *gitStore) lookUp(tree, path string) gitEntry {
	entry := gitEntry{modeFolder, tree}
	for name := range strings.FieldsFuncSeq(path, func(char rune) bool { return char == '/' }) {
		entry = g.trees[entry.id][name]
	}
	return entry
}

// differences calls found for each file that is another in the tree after, with the zero entry for one that is gone.
func (g *gitStore) differences(before, after, prefix string, found func(path string, entry gitEntry)) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(g.trees[before])), maps.Keys(g.trees[after]))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		was, is := g.trees[before][name], g.trees[after][name]
		if was == is {
			continue
		}
		g.differences(was.id, is.id, prefix+name+"/", found)
		if is.mode != "" && is.mode != modeFolder {
			found(prefix+name, is)
		} else if was.mode != "" && was.mode != modeFolder {
			found(prefix+name, gitEntry{})
		}
	}
}

// history lists a commit and its ancestors, each before its parents.
func (g *gitStore) history(id string) []*gitCommit {
	var commits []*gitCommit
	seen := map[string]bool{}
	var visit func(id string)
	visit = func(id string) {
		commit := g.commits[id]
		if commit == nil || seen[id] {
			return
		}
		seen[id] = true
		for _, parent := range commit.parents {
			visit(parent)
		}
		commits = append(commits, commit)
	}
	visit(id)
	slices.Reverse(commits)
	return commits
}

func (g *gitStore) descends(id, ancestor string) bool {
	return slices.ContainsFunc(g.history(id), func(commit *gitCommit) bool { return commit.id == ancestor })
}

// mergeBase is the newest commit that two have in common. All have the first.
func (g *gitStore) mergeBase(a, b string) *gitCommit {
	ofA, ofB := g.history(a), g.history(b)
	return ofB[slices.IndexFunc(ofB, func(commit *gitCommit) bool { return slices.Contains(ofA, commit) })]
}
