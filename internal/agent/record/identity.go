package record

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// account is the login that the writer posts as, or empty for that of a job's own token.
// An agent that asks who it is means that account, which GitHub can't tell from the agent's token.
type account string

const jobAccount = "github-actions[bot]"

var (
	// plainLogin needs no escape in a path, in JSON or in a GraphQL string.
	plainLogin = lazy.Regexp(`^[\w-]+(\[bot\])?$`)
	// ownQualifier is how a search names the account that makes it. A login may go on after a hyphen.
	ownQualifier = lazy.Regexp(`:@me([^\w-]|$)`)
)

func (a account) login() string { return cmp.Or(string(a), jobAccount) }

// is takes an app's login with "[bot]", as REST spells it, and without, as GraphQL does.
func (a account) is(login string) bool {
	return strings.EqualFold(login, a.login()) || strings.EqualFold(login+"[bot]", a.login())
}

// inSearch puts the account in the place of @me.
func (a account) inSearch(terms string) string {
	if a == "" {
		return terms
	}
	name, isApp := strings.CutSuffix(string(a), "[bot]")
	if isApp {
		name = "app/" + name
	}
	return ownQualifier().ReplaceAllString(terms, ":"+name+"${1}")
}

// inRead gives the path and the query of a REST read that asks about the account, and not about the token.
func (a account) inRead(path, rawQuery string) (string, string) {
	switch {
	case a == "":
	case path == "/user":
		path = "/users/" + url.PathEscape(string(a))
	case strings.HasPrefix(path, "/search/"):
		if query, err := url.ParseQuery(rawQuery); err == nil {
			query.Set("q", a.inSearch(query.Get("q")))
			rawQuery = query.Encode()
		}
	}
	return path, rawQuery
}

// amendViewer changes what a GraphQL reply says of the viewer's login, and of what the viewer wrote.
func (a account) amendViewer(selected graphql.Field, reply any) {
	if list, isList := reply.([]any); isList {
		for _, member := range list {
			a.amendViewer(selected, member)
		}
	}
	members, isObject := reply.(object)
	if !isObject {
		return
	}
	authored, known := a.wrote(selected, members)
	for _, field := range selected.Fields("") {
		value, answered := members[field.Key]
		switch {
		case !answered:
		case field.Name == "viewerDidAuthor" && known:
			members[field.Key] = authored
		case field.Name == "login" && selected.Name == "viewer":
			members[field.Key] = string(a)
		default:
			a.amendViewer(field, value)
		}
	}
}

// wrote can tell only if the query asks for the author's login too, as gh's do.
func (a account) wrote(selected graphql.Field, post object) (authored, known bool) {
	for _, field := range selected.Fields("") {
		if author, isObject := post[field.Key].(object); isObject && field.Name == "author" {
			login, known := field.Member(author, "login").(string)
			return a.is(login), known
		}
	}
	return false, false
}
