package githubtest

import (
	"net/http"
	"slices"
	"strings"
)

func init() {
	account := func(login string) reply {
		user := userJSON(login)
		user["id"] = userID(login)
		return ok(user)
	}
	// gh reads the root to check a token.
	route("GET /{$}", "", func(q *request) reply { return ok(object{"current_user_url": q.URL + "/user"}) })
	route("GET /users/{login}", "", func(q *request) reply { return account(q.http.PathValue("login")) })
	route("GET /user", "", func(q *request) reply {
		if strings.HasSuffix(q.token.Login, "[bot]") {
			return refusal(http.StatusForbidden, "Resource not accessible by integration")
		}
		return account(q.token.Login)
	})
	route("GET /search/issues", "", func(q *request) reply {
		found := q.searchByAuthor(q.http.URL.Query().Get("q"))
		return ok(object{"total_count": len(found), "incomplete_results": false, "items": page(q, found, q.issueJSON)})
	})
	fields(func(q *request, _ query) object {
		return object{"search": resolver(func(a arguments) (any, error) {
			found, err := connection(q.searchByAuthor(a.text("query")))(a)
			if result, isObject := found.(object); isObject {
				result["issueCount"] = result["totalCount"]
			}
			return found, err
		})}
	})
}

// searchByAuthor knows the qualifiers repo, author and type:pr, and passes over all other terms.
func (q *request) searchByAuthor(terms string) []*Issue {
	qualifiers := map[string]string{}
	for term := range strings.FieldsSeq(terms) {
		name, value, _ := strings.Cut(term, ":")
		qualifiers[name] = strings.Replace(value, "@me", q.token.Login, 1)
	}
	if q.repo = q.state.repo(qualifiers["repo"]); q.repo == nil {
		return nil
	}
	return slices.DeleteFunc(sorted(q.repo.Issues), func(issue *Issue) bool {
		return issue.Author != qualifiers["author"] || qualifiers["type"] == "pr" && issue.Pull == nil
	})
}
