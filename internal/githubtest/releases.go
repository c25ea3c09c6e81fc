package githubtest

import (
	"fmt"
	"slices"
	"time"
	"unicode/utf8"
)

// Release is a release.
type Release struct {
	ID    int64  `json:"id"`
	Tag   string `json:"tag"`
	Body  string `json:"body"`
	Draft bool   `json:"draft"`
}

const maxReleaseBody = 125_000

func init() {
	completers = append(completers, func(s *Server) {
		for _, repo := range sorted(s.state.Repos) {
			for _, release := range repo.Releases {
				s.settle(&release.ID, &time.Time{})
			}
		}
	})
	show := func(q *request, release *Release) reply { return ok(q.releaseJSON(release)) }
	byID := func(q *request, release *Release) bool { return release.ID == q.number("id") }
	byTag := func(q *request, release *Release) bool {
		return release.Tag == q.http.PathValue("tag") && !release.Draft
	}
	route("GET R/releases", "contents=read", func(q *request) reply { return ok(page(q, q.visibleReleases(), q.releaseJSON)) })
	route("GET R/releases/tags/{tag}", "contents=read", onRelease(byTag, show))
	route("GET R/releases/{id}", "contents=read", onRelease(byID, show))
	route("PATCH R/releases/{id}", "contents=write", onRelease(byID, editRelease))
}

// visibleReleases lists the newest first. Drafts are shown only to those who may push.
func (q *request) visibleReleases() []*Release {
	return slices.DeleteFunc(newestFirst(q.repo.Releases), func(release *Release) bool { return release.Draft && !q.may("contents=write") })
}

func onRelease(fits func(*request, *Release) bool, handle func(*request, *Release) reply) func(*request) reply {
	return func(q *request) reply {
		for _, release := range q.visibleReleases() {
			if fits(q, release) {
				return handle(q, release)
			}
		}
		return notFound()
	}
}

func editRelease(q *request, release *Release) reply {
	var fields struct {
		Body string `json:"body"`
		Tag  string `json:"tag_name"`
	}
	q.decode(&fields)
	switch {
	case utf8.RuneCountInString(fields.Body) > maxReleaseBody:
		return invalid("body", "custom", "body is too long (maximum is 125000 characters)")
	case fields.Tag != "":
		release.Tag = fields.Tag
	case release.Draft:
		release.Tag = fmt.Sprintf("untagged-%d", release.ID)
	}
	release.Body, q.history.updated[fmt.Sprint("RE_", release.ID)] = fields.Body, q.Clock.Now()
	return ok(q.releaseJSON(release))
}

func (q *request) releaseJSON(release *Release) object {
	return object{
		"id": release.ID, "node_id": fmt.Sprintf("RE_%d", release.ID), "tag_name": release.Tag, "body": release.Body,
		"draft":      release.Draft,
		"html_url":   fmt.Sprintf("%s/%s/releases/tag/%s", q.WebURL, q.repo.name, release.Tag),
		"updated_at": timeJSON(q.updatedAt(fmt.Sprint("RE_", release.ID), time.Time{})),
	}
}
