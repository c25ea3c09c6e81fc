package githubtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// RepoDiscussions holds a repository's discussion categories.
type RepoDiscussions struct {
	// Categories replace those that a repository starts with.
	Categories []string `json:"discussion_categories"`
}

const maxDiscussionTitle = 256

func (r *Repo) categories() []string {
	if r.Categories != nil || r.Discussions == nil {
		return r.Categories
	}
	return []string{"Announcements", "General", "Ideas", "Q&A"}
}

func (r *Repo) categoryID(name string) string {
	return fmt.Sprintf("DIC_%d_%d", r.ID, slices.Index(r.categories(), name))
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

func (r *Repo) categoryJSON(name string) object {
	slug := notInSlug.ReplaceAllString(strings.ToLower(name), "-")
	return object{"id": r.categoryID(name), "name": name, "slug": slug, "emoji": ":speech_balloon:", "isAnswerable": name == "Q&A"}
}

func init() {
	fields(func(q *request, repo *Repo) object {
		return object{
			"hasDiscussionsEnabled": repo.Discussions != nil,
			"discussionCategories":  q.needing("discussions=read", connection(each(repo.categories(), repo.categoryJSON))),
			"discussions":           q.needing("discussions=read", func(a arguments) (any, error) { return q.listDiscussions(repo, a) }),
		}
	})
	mutation("createDiscussion", "discussions=write", createDiscussion)
	onDiscussion("updateDiscussion", "discussionId", func(d *Discussion, input arguments) error {
		edited := *d
		if input["title"] != nil {
			edited.Title = input.text("title")
		}
		if input["body"] != nil {
			edited.Body = input.text("body")
		}
		err := edited.check()
		if err == nil {
			*d = edited
		}
		return err
	})
	onDiscussion("closeDiscussion", "discussionId", func(d *Discussion, input arguments) error {
		d.Closed, d.StateReason = true, input.text("reason")
		return nil
	})
}

// listDiscussions gives the newest first, as the one order that is modelled.
func (q *request) listDiscussions(r *Repo, a arguments) (any, error) {
	if order, _ := a["orderBy"].(object); order["field"] != "CREATED_AT" || order["direction"] != "DESC" {
		return nil, fmt.Errorf("the order %v is not modelled", order)
	}
	states, category := a.texts("states"), a.text("categoryId")
	all := slices.DeleteFunc(sorted(r.Discussions), func(d *Discussion) bool {
		state := map[bool]string{false: "OPEN", true: "CLOSED"}[d.Closed]
		return len(states) > 0 && !slices.Contains(states, state) || category != "" && category != r.categoryID(d.Category) ||
			q.unlisted(d.CreatedAt)
	})
	return connection(newestFirst(all))(a)
}

// onDiscussion adds a mutation that changes the discussion whose ID is the input's member of this name.
func onDiscussion(name, idName string, change func(*Discussion, arguments) error) {
	mutation(name, "discussions=write", func(q *request, input arguments) (object, error) {
		d, err := nodeAs[*Discussion](q, input.text(idName))
		if err == nil {
			err = change(d, input)
			q.history.updated[d.nodeID()] = q.Clock.Now()
		}
		return object{"discussion": d}, err
	})
}

func (r *Repo) labelsByNode(ids []string) ([]string, error) {
	var names []string
	for _, id := range ids {
		at := slices.IndexFunc(r.Labels, func(name string) bool { return r.labelJSON(name)["node_id"] == id })
		if at < 0 {
			return nil, graphQLError{"NOT_FOUND", "Could not resolve to a node with the global id of '" + id + "'"}
		}
		names = append(names, r.Labels[at])
	}
	return names, nil
}

func (d *Discussion) check() error {
	switch {
	case d.Title == "":
		return graphQLError{"UNPROCESSABLE", "Title can't be blank"}
	case utf8.RuneCountInString(d.Title) > maxDiscussionTitle:
		return graphQLError{"UNPROCESSABLE", "Title is too long (maximum is 256 characters)"}
	case checkBody(d.Body).status != 0:
		return graphQLError{"UNPROCESSABLE", "Body is too long (maximum is 65536 characters)"}
	}
	return nil
}

func createDiscussion(q *request, input arguments) (object, error) {
	repo, err := nodeAs[*Repo](q, input.text("repositoryId"))
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(repo.categories(), func(name string) bool { return repo.categoryID(name) == input.text("categoryId") })
	if at < 0 || repo.Discussions == nil {
		return nil, graphQLError{"NOT_FOUND", "Could not resolve to a DiscussionCategory with that ID."}
	}
	d := &Discussion{
		Title: input.text("title"), Body: input.text("body"), Author: q.token.Login, Category: repo.categories()[at],
		CreatedAt: q.Clock.Now(), repo: repo, number: repo.nextNumber(),
	}
	if err := d.check(); err != nil {
		return nil, err
	}
	d.ID, repo.Discussions[d.number] = q.state.newID(), d
	return object{"discussion": d}, nil
}
