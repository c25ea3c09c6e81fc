package githubtest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

func init() {
	route("GET R/commits", "contents=read", func(q *request) reply {
		tip := q.repo.commit(cmp.Or(q.http.URL.Query().Get("sha"), q.repo.DefaultBranch))
		if tip == nil {
			return notFound()
		}
		return ok(page(q, q.repo.git.history(tip.id), func(commit *gitCommit) object {
			return object{"sha": commit.id, "commit": omit(commit.json(), "sha"), "author": userJSON(commit.author)}
		}))
	})
	route("GET R/compare/{basehead}", "contents=read", compareCommits)
	route("GET R/git/blobs/{id}", "contents=read", func(q *request) reply {
		content, exists := q.repo.git.blobs[q.http.PathValue("id")]
		if !exists {
			return notFound()
		}
		// GitHub wraps the lines.
		var encoded strings.Builder
		for line := range slices.Chunk([]byte(content), 45) {
			encoded.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
		}
		return ok(object{"encoding": "base64", "content": encoded.String(), "size": len(content)})
	})
	route("POST R/git/blobs", "contents=write", func(q *request) reply {
		var body struct {
			Content  []byte
			Encoding string
		}
		q.decode(&body)
		if body.Encoding != "base64" || body.Content == nil {
			return invalid("content", "invalid", "")
		}
		return made(object{"sha": q.repo.git.putBlob(string(body.Content))})
	})
	route("POST R/git/trees", "contents=write", createTree)
	route("GET R/git/commits/{id}", "contents=read", func(q *request) reply {
		if commit := q.repo.git.commits[q.http.PathValue("id")]; commit != nil {
			return ok(commit.json())
		}
		return notFound()
	})
	route("POST R/git/commits", "contents=write", func(q *request) reply {
		var body struct {
			Message, Tree string
			Parents       []string
		}
		q.decode(&body)
		git := q.repo.git
		orphan := len(body.Parents) == 0 || slices.ContainsFunc(body.Parents, func(id string) bool { return git.commits[id] == nil })
		if orphan || git.trees[body.Tree] == nil || body.Message == "" {
			return refusal(http.StatusUnprocessableEntity, "The tree or a parent does not exist")
		}
		commit := gitCommit{tree: body.Tree, parents: body.Parents, author: q.token.Login, message: body.Message, at: q.Clock.Now()}
		return made(git.putCommit(commit).json())
	})
	route("POST R/git/refs", "contents=write", createRef)
	route("PATCH R/git/refs/heads/{branch...}", "contents=write", onBranch(updateRef))
	route("DELETE R/git/refs/heads/{branch...}", "contents=write", onBranch(deleteRef))

	fields(func(q *request, repo *Repo) object {
		return object{
			"defaultBranchRef": q.needing("contents=read", func(arguments) (any, error) {
				return object{"name": repo.DefaultBranch, "target": object{"oid": repo.tip(repo.DefaultBranch)}}, nil
			}),
		}
	})
}

// json has the commit signed only if an app made it, as GitHub does.
func (c *gitCommit) json() object {
	return object{
		"sha": c.id, "message": c.message, "tree": object{"sha": c.tree},
		"author":       object{"date": timeJSON(cmp.Or(c.at, time.Unix(1700000000, 0)))},
		"verification": object{"verified": strings.HasSuffix(c.author, "[bot]")},
	}
}

func compareCommits(q *request) reply {
	baseRef, headRef, _ := strings.Cut(q.http.PathValue("basehead"), "...")
	if diff, known := q.earlierDiff(headRef); known {
		return diff
	}
	git, base, head := q.repo.git, q.repo.commit(baseRef), q.repo.commit(headRef)
	if base == nil || head == nil {
		return notFound()
	}
	shared := git.mergeBase(base.id, head.id)
	status := "diverged"
	switch {
	case base == head:
		status = "identical"
	case shared == head:
		status = "behind"
	case shared == base:
		status = "ahead"
	}
	return ok(object{"status": status, "merge_base_commit": object{"sha": shared.id}})
}

var entryTypes = map[string]string{modeFile: "blob", "100755": "blob", "120000": "blob", modeSubmodule: "commit"}

func createTree(q *request) reply {
	var body struct {
		Base string `json:"base_tree"`
		Tree []struct {
			Path, Mode, Type string
			SHA              json.RawMessage
			Content          *string
		}
	}
	q.decode(&body)
	git, changes := q.repo.git, map[string]gitEntry{}
	for _, given := range body.Tree {
		entry := gitEntry{mode: given.Mode, id: strings.Trim(string(given.SHA), `"`)}
		_, known := git.blobs[entry.id]
		switch {
		case strings.HasPrefix(given.Path, ".github/workflows/") && !q.may("workflows=write"):
			return refusal(http.StatusForbidden, "Resource not accessible by integration")
		case (given.Content == nil) == (given.SHA == nil), given.Type != entryTypes[given.Mode]:
			return refusal(http.StatusUnprocessableEntity, "Must supply a valid mode and type, and either tree.sha or tree.content")
		case given.Content != nil:
			entry.id = git.putBlob(*given.Content)
		case entry.id == "null":
			entry = gitEntry{}
		case !known && given.Type == "blob":
			return refusal(http.StatusUnprocessableEntity, "tree.sha "+entry.id+" is not a valid blob")
		}
		changes[given.Path] = entry
	}
	id, fits := git.edit(body.Base, changes)
	if !fits || len(changes) == 0 || body.Base != "" && git.trees[body.Base] == nil {
		return refusal(http.StatusUnprocessableEntity, "GitRPC::BadObjectState")
	}
	return made(object{"sha": id})
}

func createRef(q *request) reply {
	var body struct{ Ref, SHA string }
	q.decode(&body)
	branch, isBranch := strings.CutPrefix(body.Ref, "refs/heads/")
	switch {
	case !isBranch || q.repo.git.commits[body.SHA] == nil:
		return refusal(http.StatusUnprocessableEntity, "Object does not exist")
	case q.repo.tip(branch) != "":
		return refusal(http.StatusUnprocessableEntity, "Reference already exists")
	}
	q.repo.setBranch(branch, body.SHA)
	q.branched[branch] = q.Clock.Now()
	return made(object{"ref": body.Ref, "object": object{"sha": body.SHA}})
}

// onBranch finds the branch that the path names, which must be one that may be changed.
func onBranch(handle func(q *request, branch string) reply) func(*request) reply {
	return func(q *request) reply {
		switch branch := q.http.PathValue("branch"); {
		case q.repo.tip(branch) == "":
			return refusal(http.StatusUnprocessableEntity, "Reference does not exist")
		case hasName(q.repo.Protected, branch):
			return refusal(http.StatusUnprocessableEntity, "Protected branch update failed for refs/heads/"+branch)
		default:
			return handle(q, branch)
		}
	}
}

func updateRef(q *request, branch string) reply {
	var body struct {
		SHA   string
		Force bool
	}
	q.decode(&body)
	if body.Force {
		q.complain("the branch %s was force-pushed", branch)
	}
	if !q.repo.git.descends(body.SHA, q.repo.tip(branch)) {
		return refusal(http.StatusUnprocessableEntity, "Update is not a fast forward")
	}
	q.repo.setBranch(branch, body.SHA)
	return ok(object{"ref": "refs/heads/" + branch, "object": object{"sha": body.SHA}})
}

// deleteRef closes the branch's pull requests, as GitHub does.
func deleteRef(q *request, branch string) reply {
	for _, issue := range q.state.allIssues() {
		if issue.Pull == nil || q.headRepo(issue) != q.repo || issue.Pull.Head != branch {
			continue
		}
		issue.Pull.HeadSHA = q.headSHA(issue)
		if !issue.Closed {
			issue.Closed, issue.ClosedAt = true, q.Clock.Now()
		}
	}
	q.repo.leaveHead(branch, false)
	delete(q.repo.Branches, branch)
	return reply{status: http.StatusNoContent}
}
