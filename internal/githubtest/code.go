package githubtest

import (
	"cmp"
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// FirstCommit is the ID of the commit that every branch starts from.
const FirstCommit = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"

// RepoCode is a repository's git data. It holds only what a branch reaches: like GitHub, a seed discards other objects.
type RepoCode struct {
	// Files are those of FirstCommit.
	Files map[string]string `json:"files"`
	// Branches lists each branch's commits after FirstCommit, parents first. The default branch, protected branches and
	// the bases of pull requests exist without an entry.
	Branches map[string][]*Commit `json:"branches"`
	// Pushes are for seeds: each is added to its branch, which if new starts at the default branch's tip.
	Pushes    []*Commit `json:"pushes,omitempty"`
	Protected []string  `json:"protected_branches"`
	// FormerHeads are kept for the branches' pull requests.
	FormerHeads []FormerHead `json:"former_heads,omitempty"`
	// Rules lists the types of the ruleset rules on each branch.
	Rules map[string][]string `json:"rules"`
	// ForkOf names the repository whose objects this one shares.
	ForkOf string `json:"fork_of"`
	// NoBotPulls is the setting that keeps GitHub Actions from opening pull requests.
	NoBotPulls bool `json:"no_bot_pulls"`

	git *gitStore
}

// Commit is a commit, as its changes to its first parent. Tree is worked out, and so is SHA unless it is pinned.
type Commit struct {
	Branch string `json:"branch,omitempty"`
	// Parents are commits or branches. Without them it is the commit before. A push that leaves out its branch's tip is forced.
	Parents []string          `json:"parents,omitempty"`
	Pinned  bool              `json:"pinned,omitempty"`
	SHA     string            `json:"sha"`
	Tree    string            `json:"tree"`
	Author  string            `json:"author"`
	Message string            `json:"message"`
	Files   map[string]string `json:"files,omitempty"`
	// Binary holds the files that aren't UTF-8.
	Binary map[string][]byte `json:"binary,omitempty"`
	// Modes has those of the files above that aren't 100644. A submodule's content is its commit's ID.
	Modes   map[string]string `json:"modes,omitempty"`
	Deleted []string          `json:"deleted,omitempty"`
}

// tip is the ID of a branch's last commit, or empty if there is no such branch.
func (r *Repo) tip(branch string) string {
	commits, exists := r.Branches[branch]
	if len(commits) > 0 {
		return commits[len(commits)-1].SHA
	}
	isBase := func(issue *Issue) bool { return issue.Pull != nil && issue.Pull.Base == branch && branch != "" }
	if exists || branch == r.DefaultBranch || slices.Contains(r.Protected, branch) || slices.ContainsFunc(sorted(r.Issues), isBase) {
		return FirstCommit
	}
	return ""
}

// commit finds one by its ID, the start of its ID, or a branch. It is nil if there is none.
func (r *Repo) commit(ref string) *gitCommit {
	if ref == "HEAD" {
		ref = r.DefaultBranch
	}
	if commit := r.git.commits[cmp.Or(r.tip(strings.TrimPrefix(ref, "refs/heads/")), ref)]; commit != nil || len(ref) < 7 {
		return commit
	}
	for id, commit := range r.git.commits {
		if strings.HasPrefix(id, ref) {
			return commit
		}
	}
	return nil
}

// store makes the objects of a commit that comes after previous.
func (c *Commit) store(repo *Repo, previous string) string {
	git, parents := repo.git, []string{previous}
	if c.Parents != nil {
		parents = nil
		for _, ref := range c.Parents {
			parents = append(parents, repo.commit(ref).id)
		}
	}
	deleted, written := map[string]gitEntry{}, map[string]gitEntry{}
	for _, path := range c.Deleted {
		deleted[path] = gitEntry{}
	}
	for path, content := range c.Files {
		written[path] = (gitEntry{cmp.Or(c.Modes[path], modeFile), git.putBlob(content)})
		if c.Modes[path] == modeSubmodule {
			written[path] = gitEntry{modeSubmodule, content}
		}
	}
	for path, content := range c.Binary {
		written[path] = gitEntry{cmp.Or(c.Modes[path], modeFile), git.putBlob(string(content))}
	}
	tree := git.commits[parents[0]].tree
	for _, changes := range []map[string]gitEntry{deleted, written} {
		var ok bool
		if tree, ok = git.edit(tree, changes); !ok {
			panic("githubtest: the seeded commit " + c.Message + " doesn't fit its parent")
		}
	}
	c.Author, c.Message = cmp.Or(c.Author, "maintainer"), cmp.Or(c.Message, "Update")
	stored := gitCommit{tree: tree, parents: parents, author: c.Author, message: c.Message}
	if c.Pinned {
		stored.id, stored.pinned = c.SHA, true
	}
	c.Tree, c.SHA = tree, git.putCommit(stored).id
	return c.SHA
}

// setBranch points a branch at a commit.
func (r *Repo) setBranch(branch, id string) {
	if tip := r.tip(branch); tip != "" && !r.git.descends(id, tip) {
		r.leaveHead(branch, true)
	}
	r.Branches[branch] = r.commitsUpTo(id)
}

func (r *Repo) commitsUpTo(id string) []*Commit {
	commits, previous := []*Commit{}, FirstCommit
	for _, stored := range slices.Backward(r.git.history(id)) {
		if stored.id == FirstCommit {
			continue
		}
		commit := &Commit{
			SHA: stored.id, Tree: stored.tree, Author: stored.author, Message: stored.message, Pinned: stored.pinned,
			Files: map[string]string{}, Binary: map[string][]byte{}, Modes: map[string]string{},
		}
		if !slices.Equal(stored.parents, []string{previous}) {
			commit.Parents = stored.parents
		}
		previous = stored.id
		r.git.differences(r.git.commits[stored.parents[0]].tree, stored.tree, "", func(path string, entry gitEntry) {
			switch content := r.git.blobs[entry.id]; {
			case entry.mode == "":
				commit.Deleted = append(commit.Deleted, path)
			case entry.mode == modeSubmodule:
				commit.Files[path] = entry.id
			case utf8.ValidString(content):
				commit.Files[path] = content
			default:
				commit.Binary[path] = []byte(content)
			}
			if entry.mode != "" && entry.mode != modeFile {
				commit.Modes[path] = entry.mode
			}
		})
		commits = append(commits, commit)
	}
	return commits
}

// rebuild makes the objects that the state describes.
func (r *Repo) rebuild(upstream *Repo) {
	if r.Branches == nil {
		r.Branches = map[string][]*Commit{}
	}
	if upstream != nil {
		r.git = upstream.git
	} else {
		r.git = newGitStore()
		r.git.commits[FirstCommit] = &gitCommit{id: FirstCommit, author: "maintainer", message: "Start"}
		first := &Commit{Files: r.Files}
		delete(r.git.commits, first.store(r, FirstCommit))
		r.git.commits[FirstCommit].tree = first.Tree
	}
	histories := slices.Collect(maps.Values(r.Branches))
	for _, head := range r.FormerHeads {
		histories = append(histories, head.Commits)
	}
	for _, commits := range histories {
		parent := FirstCommit
		for _, commit := range commits {
			parent = commit.store(r, parent)
		}
	}
	for _, push := range r.Pushes {
		branch := cmp.Or(push.Branch, r.DefaultBranch)
		r.setBranch(branch, push.store(r, cmp.Or(r.tip(branch), r.tip(r.DefaultBranch))))
	}
	r.Pushes = nil
}

func init() {
	completers = append(completers, func(s *Server) {
		for _, forks := range []bool{false, true} {
			for repo := range maps.Values(s.state.Repos) {
				if forks == (repo.ForkOf != "") {
					repo.rebuild(s.state.repo(repo.ForkOf))
				}
			}
		}
	})
	route("GET R/contents/{path...}", "contents=read", func(q *request) reply {
		commit := q.repo.commit(cmp.Or(q.http.URL.Query().Get("ref"), q.repo.DefaultBranch))
		if commit == nil {
			return notFound()
		}
		content, exists := q.repo.git.blobs[q.repo.git.lookUp(commit.tree, q.http.PathValue("path")).id]
		if !exists {
			return notFound()
		}
		return ok(object{"type": "file", "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(content))})
	})
	route("GET R/branches/{branch}", "contents=read", func(q *request) reply {
		name := q.http.PathValue("branch")
		if q.repo.tip(name) == "" {
			return notFound()
		}
		classic := hasName(q.repo.Protected, name)
		return ok(object{
			"name": name, "commit": object{"sha": q.repo.tip(name)},
			"protected": classic || len(q.repo.Rules[name]) > 0, "protection": object{"enabled": classic},
		})
	})
	route("GET R/rules/branches/{branch}", "", func(q *request) reply {
		return ok(page(q, q.repo.Rules[q.http.PathValue("branch")], func(rule string) object { return object{"type": rule} }))
	})
}
