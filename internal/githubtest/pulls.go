package githubtest

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"time"
)

// Pull is what a pull request has beyond an issue.
type Pull struct {
	Head string `json:"head"`
	// HeadRepo is empty for a branch of the same repository.
	HeadRepo string `json:"head_repo"`
	// HeadSHA pins the head. Otherwise it is the tip of the branch, or forty times "a" if there is no such branch.
	HeadSHA       string      `json:"head_sha"`
	Base          string      `json:"base"`
	Draft         bool        `json:"draft"`
	MergedAt      time.Time   `json:"merged_at"`
	AutoMerge     string      `json:"auto_merge"`
	Reviewers     []string    `json:"reviewers"`
	TeamReviewers []string    `json:"team_reviewers"`
	Files         []*PullFile `json:"files"`
	PullReviews
	PullPushes
	PullMerging
}

// PullFile is one changed file.
type PullFile struct {
	Path         string `json:"path"`
	PreviousPath string `json:"previous_path"`
	Patch        string `json:"patch"`
}

func (f *PullFile) json() object {
	return object{"filename": f.Path, "previous_filename": f.PreviousPath, "patch": f.Patch}
}

func init() {
	route("GET R/pulls/{number}", "pull_requests=read;contents=read", onPull(func(q *request, issue *Issue) reply {
		return ok(q.pullJSON(issue))
	}))
	pullRead("files", func(q *request, issue *Issue) reply {
		files := issue.Pull.Files
		return ok(page(q, files[:min(len(files), 3000)], (*PullFile).json))
	})
	// As for issues, one route takes R/pulls/comments/{id} and R/pulls/{number}/{part}.
	route("GET R/pulls/{number}/{part}", "pull_requests=read", func(q *request) reply {
		if q.http.PathValue("number") == "comments" {
			return getReviewComment(q, q.number("part"))
		}
		read := pullReads[q.http.PathValue("part")]
		if read == nil {
			q.complain("unknown request: GET %s", q.http.URL.Path)
			return notFound()
		}
		return onPull(read)(q)
	})
}

var pullReads = map[string]func(*request, *Issue) reply{}

// pullRead adds the endpoint GET R/pulls/{number}/<part>.
func pullRead(part string, handle func(*request, *Issue) reply) { pullReads[part] = handle }

func onPull(handle func(*request, *Issue) reply) func(*request) reply {
	return onIssue(func(q *request, issue *Issue) reply {
		if issue.Pull == nil {
			return notFound()
		}
		return handle(q, issue)
	})
}

func (s *Server) headRepo(issue *Issue) *Repo {
	return cmp.Or(s.state.repo(issue.Pull.HeadRepo), issue.repo)
}

func (s *Server) headSHA(issue *Issue) string {
	return cmp.Or(issue.Pull.HeadSHA, s.headRepo(issue).tip(issue.Pull.Head), strings.Repeat("a", 40))
}

// pullExtras add fields to REST's form of a pull request.
var pullExtras []func(*Server, *Issue) object

func (s *Server) pullJSON(issue *Issue) object {
	pull, fields := issue.Pull, s.issueJSON(issue)
	base := cmp.Or(pull.Base, issue.repo.DefaultBranch)
	omit(fields, "pull_request", "repository_url", "state_reason", "sub_issues_summary", "type")
	maps.Copy(fields, object{
		// A pull request has another database ID than the issue that it also is.
		"id": issue.ID + 1_000_000, "url": fmt.Sprintf("%s/repos/%s/pulls/%d", s.URL, issue.repo.name, issue.number),
		"draft": pull.Draft, "merged": !pull.MergedAt.IsZero(), "merged_at": timeJSON(pull.MergedAt), "changed_files": len(pull.Files),
		"head": object{
			"ref": pull.Head, "sha": s.headSHA(issue), "repo": object{"full_name": cmp.Or(pull.HeadRepo, issue.repo.name)},
		},
		"base":                object{"ref": base, "sha": issue.repo.tip(base), "repo": object{"full_name": issue.repo.name}},
		"requested_reviewers": each(pull.Reviewers, userJSON),
		"requested_teams":     each(pull.TeamReviewers, func(slug string) object { return object{"slug": slug} }),
	})
	if pull.AutoMerge != "" {
		fields["auto_merge"] = object{"merge_method": strings.ToLower(pull.AutoMerge)}
	}
	for _, extra := range pullExtras {
		maps.Copy(fields, extra(s, issue))
	}
	return fields
}

// simplePullJSON is the shorter form that lists give.
func (s *Server) simplePullJSON(issue *Issue) object {
	return omit(s.pullJSON(issue), "changed_files", "comments", "mergeable", "mergeable_state", "merged")
}
