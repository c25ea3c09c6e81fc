package githubtest

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

func init() {
	route("GET R/pulls", "pull_requests=read", func(q *request) reply {
		query := q.http.URL.Query()
		state := cmp.Or(query.Get("state"), "open")
		pulls := slices.DeleteFunc(sorted(q.repo.Issues), func(issue *Issue) bool {
			return issue.Pull == nil || state != "all" && state != issue.stateName() || query.Has("head") &&
				query.Get("head") != issue.headLabel()
		})
		slices.Reverse(pulls)
		return ok(page(q, pulls, q.simplePullJSON))
	})
	route("POST R/pulls", "pull_requests=write", openPull)
	mutation("enablePullRequestAutoMerge", "contents=write", func(q *request, input arguments) (object, error) {
		issue, err := nodeAs[*Issue](q, input.text("pullRequestId"))
		if err != nil {
			return nil, err
		} else if issue.Pull.Draft {
			return nil, graphQLError{"UNPROCESSABLE", "Pull request is in draft state"}
		}
		issue.Pull.AutoMerge = cmp.Or(input.text("mergeMethod"), "MERGE")
		return nil, nil
	})
}

// headLabel is a pull request's head as owner:branch.
func (i *Issue) headLabel() string {
	owner, _, _ := strings.Cut(cmp.Or(i.Pull.HeadRepo, i.repo.name), "/")
	return owner + ":" + i.Pull.Head
}

// patchOf is a diff from its first hunk on. GitHub gives none for a binary or a very large file.
func patchOf(before, after string) string {
	const maxDiffed = 20_000
	if both := before + after; len(both) > maxDiffed || strings.Contains(both, "\x00") || !utf8.ValidString(both) {
		return ""
	}
	return strings.TrimSuffix(strings.TrimPrefix(udiff.Unified("a", "b", before, after), "--- a\n+++ b\n"), "\n")
}

func openPull(q *request) reply {
	var body struct {
		Title, Body, Head, Base string
		HeadRepo                string `json:"head_repo"`
		Draft                   bool
		MaintainerCanModify     *bool `json:"maintainer_can_modify"`
	}
	q.decode(&body)
	pull := &Pull{Head: body.Head[strings.Index(body.Head, ":")+1:], HeadRepo: body.HeadRepo, Base: body.Base, Draft: body.Draft}
	issue := &Issue{
		repo: q.repo, number: q.repo.nextNumber(), Title: body.Title, Body: body.Body, Author: q.token.Login, CreatedAt: q.Clock.Now(),
		Pull: pull,
	}
	git, base, head := q.repo.git, q.repo.tip(pull.Base), q.headRepo(issue).tip(pull.Head)
	switch {
	case q.repo.NoBotPulls && q.isWorkflowToken():
		return refusal(http.StatusForbidden, "GitHub Actions is not permitted to create or approve pull requests.")
	case base == "":
		return invalid("base", "invalid", "")
	case git.commits[head] == nil, q.tooNew(q.branched[pull.Head]):
		return invalid("head", "invalid", "")
	case q.headRepo(issue) != q.repo && (body.MaintainerCanModify == nil || *body.MaintainerCanModify):
		// It is on by default, and only someone who may push to the fork can grant it. A token for this repository can't.
		return invalid("fork_collab", "custom", "fork_collab Fork collab can't be granted by someone without permission")
	case git.descends(base, head):
		return invalid("", "custom", "No commits between "+pull.Base+" and "+pull.Head)
	case body.Title == "" || len([]rune(body.Title)) > maxTitle:
		return invalid("title", "invalid", "")
	case checkBody(body.Body).status != 0:
		return checkBody(body.Body)
	case slices.ContainsFunc(sorted(q.repo.Issues), func(other *Issue) bool {
		return other.Pull != nil && !other.Closed && other.headLabel() == issue.headLabel() &&
			cmp.Or(other.Pull.Base, q.repo.DefaultBranch) == pull.Base
	}):
		return invalid("", "custom", "A pull request already exists for "+issue.headLabel()+".")
	}
	before := git.mergeBase(base, head).tree
	git.differences(before, git.commits[head].tree, "", func(path string, entry gitEntry) {
		pull.Files = append(pull.Files, &PullFile{Path: path, Patch: patchOf(git.blobs[git.lookUp(before, path).id], git.blobs[entry.id])})
	})
	issue.ID, q.repo.Issues[issue.number] = q.state.newID(), issue
	q.changed(Issue{}, issue)
	return made(q.pullJSON(issue))
}
