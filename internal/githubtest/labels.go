package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxLabelName = 50

func init() {
	route("GET R/labels", readIssues, func(q *request) reply { return ok(page(q, q.repo.Labels, q.repo.labelJSON)) })
	route("GET R/labels/{name}", readIssues, func(q *request) reply {
		if at := q.repo.labelIndex(q.http.PathValue("name")); at >= 0 {
			return ok(q.repo.labelJSON(q.repo.Labels[at]))
		}
		return notFound()
	})
	route("POST R/labels", writeIssues, func(q *request) reply {
		var label struct{ Name, Color string }
		q.decode(&label)
		if hasName(q.repo.Labels, label.Name) {
			return invalid("name", "already_exists", "")
		} else if utf8.RuneCountInString(label.Name) > maxLabelName {
			return invalid("name", "invalid", "")
		}
		q.repo.Labels = append(q.repo.Labels, label.Name)
		return made(q.repo.labelJSON(label.Name))
	})
	route("POST R/issues/{number}/labels", writeIssues, onIssue(addLabels))
	route("DELETE R/issues/{number}/labels/{name}", writeIssues, onIssue(func(q *request, issue *Issue) reply {
		name, before := q.http.PathValue("name"), *issue
		if !hasName(issue.Labels, name) {
			return refusal(http.StatusNotFound, "Label does not exist")
		}
		issue.Labels = slices.DeleteFunc(slices.Clone(issue.Labels), func(other string) bool { return strings.EqualFold(other, name) })
		q.changed(before, issue)
		return ok(each(issue.Labels, q.repo.labelJSON))
	}))
}

func (r *Repo) labelIndex(name string) int {
	return slices.IndexFunc(r.Labels, func(other string) bool { return strings.EqualFold(other, name) })
}

func (r *Repo) labelID(name string) int64 { return r.ID*100_000 + int64(r.labelIndex(name)) + 1 }

func (r *Repo) labelJSON(name string) object {
	return object{"id": r.labelID(name), "node_id": fmt.Sprintf("LA_%d", r.labelID(name)), "name": name}
}

// addLabels creates those that the repository lacks, as GitHub does.
func (i *Issue) addLabels(names ...string) reply {
	for _, name := range names {
		if utf8.RuneCountInString(name) > maxLabelName {
			return invalid("name", "invalid", "")
		}
		if !hasName(i.repo.Labels, name) {
			i.repo.Labels = append(i.repo.Labels, name)
		}
		if !hasName(i.Labels, name) {
			i.Labels = append(slices.Clip(i.Labels), i.repo.Labels[i.repo.labelIndex(name)])
		}
	}
	return reply{}
}

func addLabels(q *request, issue *Issue) reply {
	var body struct{ Labels []json.RawMessage }
	q.decode(&body)
	before := *issue
	for _, raw := range body.Labels {
		var label struct {
			Name string
			grounds
		}
		isObject := json.Unmarshal(raw, &label.Name) != nil && json.Unmarshal(raw, &label) == nil
		switch {
		case q.token.NoPush, isObject && issue.Pull != nil:
		case isObject && q.repo.RefusesGrounds:
			return invalid("labels", "invalid", "")
		case q.holds(issue, label.grounds, Suggestion{Action: "add_label", TargetID: q.repo.labelID(label.Name)}):
		default:
			if refused := issue.addLabels(label.Name); refused.status != 0 {
				return refused
			}
		}
	}
	q.changed(before, issue)
	return ok(each(issue.Labels, q.repo.labelJSON))
}
