package githubtest

import (
	"net/http"
	"slices"
)

// These are the requests by which the workflow Live check makes and removes its fixtures.
func init() {
	route("PUT R/issues/{number}/lock", writeIssues, onIssue(func(_ *request, issue *Issue) reply {
		issue.Locked = true
		return reply{status: http.StatusNoContent}
	}))
	route("DELETE R/labels/{name}", writeIssues, func(q *request) reply {
		name := q.http.PathValue("name")
		if !slices.Contains(q.repo.Labels, name) {
			return notFound()
		}
		q.repo.Labels = without(q.repo.Labels, name)
		for _, issue := range q.repo.Issues {
			issue.Labels = without(issue.Labels, name)
		}
		return reply{status: http.StatusNoContent}
	})
	route("POST R/releases", "contents=write", func(q *request) reply {
		var body struct {
			Tag   string `json:"tag_name"`
			Draft bool   `json:"draft"`
		}
		q.decode(&body)
		release := &Release{ID: q.state.newID(), Tag: body.Tag, Draft: body.Draft}
		q.repo.Releases = append(q.repo.Releases, release)
		return made(q.releaseJSON(release))
	})
	byID := func(q *request, release *Release) bool { return release.ID == q.number("id") }
	route("DELETE R/releases/{id}", "contents=write", onRelease(byID, func(q *request, release *Release) reply {
		q.repo.Releases = without(q.repo.Releases, release)
		return reply{status: http.StatusNoContent}
	}))
}
