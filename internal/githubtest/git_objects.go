package githubtest

import (
	"cmp"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// maxBlobText is about where GraphQL cuts a blob's text off.
const maxBlobText = 512_000

// storedCommit is a commit as GraphQL shows it.
type storedCommit struct {
	git *gitStore
	*gitCommit
}

func (g *gitStore) stored(commits []*gitCommit) []storedCommit {
	all := make([]storedCommit, len(commits))
	for i, commit := range commits {
		all[i] = storedCommit{g, commit}
	}
	return all
}

func init() {
	fields(func(q *request, repo *Repo) object {
		return object{"object": q.needing("contents=read", func(a arguments) (any, error) {
			return repo.git.object(cmp.Or(a.text("oid"), repo.resolve(a.text("expression")))), nil
		})}
	})
	fields(func(_ *request, c storedCommit) object {
		return object{
			"__typename": "Commit", "oid": c.id, "message": c.message, "tree": object{"oid": c.tree},
			"author":  object{"user": object{"login": c.author}},
			"parents": connection(each(c.parents, func(id string) object { return object{"oid": id} })),
			"history": resolver(func(a arguments) (any, error) { return connection(c.git.stored(c.git.history(c.id)))(a) }),
		}
	})
}

// resolve gives the ID for an expression of the form commit or commit:path, or is empty.
func (r *Repo) resolve(expression string) string {
	ref, path, inTree := strings.Cut(expression, ":")
	commit := r.commit(ref)
	switch {
	case commit == nil:
		return ""
	case inTree:
		return r.git.lookUp(commit.tree, path).id
	default:
		return commit.id
	}
}

func (g *gitStore) object(id string) any {
	if commit := g.commits[id]; commit != nil {
		return storedCommit{g, commit}
	}
	if tree, exists := g.trees[id]; exists {
		return object{"__typename": "Tree", "oid": id, "entries": each(slices.Sorted(maps.Keys(tree)), func(name string) object {
			mode, _ := strconv.ParseInt(tree[name].mode, 8, 32) // it is one of ours
			return object{"name": name, "mode": mode, "oid": tree[name].id, "size": len(g.blobs[tree[name].id])}
		})}
	}
	content, exists := g.blobs[id]
	if !exists {
		return nil
	}
	blob := object{"__typename": "Blob", "oid": id, "byteSize": len(content), "text": nil}
	if !strings.Contains(content, "\x00") {
		// JSON re-encodes what isn't UTF-8, as GitHub does.
		blob["text"] = content[:min(len(content), maxBlobText)]
	}
	return blob
}

// Import makes the branches of acme/app those of a real repository, with the same IDs.
// objects is what git cat-file --batch prints, and tips are by branch. A commit with no parent follows FirstCommit.
func (s *Server) Import(objects string, tips map[string]string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	repo := s.state.Repos[Home]
	source := &Repo{RepoCode: RepoCode{git: newGitStore()}}
	maps.Copy(source.git.trees, repo.git.trees)
	source.git.commits[FirstCommit] = repo.git.commits[FirstCommit]
	for objects != "" {
		line, rest, _ := strings.Cut(objects, "\n")
		header := strings.Fields(line)
		size, _ := strconv.Atoi(header[2]) // git wrote it
		source.git.putRaw(header[0], header[1], rest[:size])
		objects = rest[size+1:]
	}
	// Only what the tips reach comes along.
	for _, branch := range slices.Sorted(maps.Keys(tips)) {
		previous := FirstCommit
		for _, commit := range source.commitsUpTo(tips[branch]) {
			previous = commit.store(repo, previous)
		}
		repo.setBranch(branch, tips[branch])
	}
}

func (g *gitStore) putRaw(id, kind, content string) {
	switch kind {
	case "blob":
		g.blobs[id] = content
	case "tree":
		g.trees[id] = gitTree{}
		for content != "" {
			line, rest, _ := strings.Cut(content, "\x00")
			mode, name, _ := strings.Cut(line, " ")
			g.trees[id][name], content = gitEntry{mode, hex.EncodeToString([]byte(rest[:20]))}, rest[20:]
		}
	case "commit":
		header, message, _ := strings.Cut(content, "\n\n")
		commit := gitCommit{id: id, pinned: true, message: message}
		for line := range strings.SplitSeq(header, "\n") {
			switch name, value, _ := strings.Cut(line, " "); name {
			case "tree":
				commit.tree = value
			case "parent":
				commit.parents = append(commit.parents, value)
			}
		}
		if commit.parents == nil {
			commit.parents = []string{FirstCommit}
		}
		g.putCommit(commit)
	}
}
