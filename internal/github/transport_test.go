package github_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// No type can make these requests, so the guards are tested here and not through the binary.
func TestTransportStopsWhatIsOutsideThePlan(t *testing.T) {
	server, elsewhere := githubtest.New(), githubtest.New()
	defer server.Close()
	defer elsewhere.Close()
	hub, err := github.NewHub(github.Config{
		APIURL: server.URL, GraphQLURL: server.URL + "/graphql", Clock: server.Clock, Log: func(string) {},
		Secrets: func() []string { return []string{"a-secret-value"} },
	})
	if err != nil {
		t.Fatal(err)
	}
	reader := hub.Reader(githubtest.JobToken)
	writer := hub.Writer(githubtest.JobToken, github.Scope{Write: []string{"acme/app"}, Read: []string{"acme/other"}})
	post := func(client *github.Client, path, text string) error {
		return client.Do(t.Context(), http.MethodPost, path, map[string]string{"body": text}, nil)
	}
	for name, err := range map[string]error{
		"write while planning":     post(reader, "repos/acme/app/issues/7/comments", "x"),
		"write in a find":          post(writer.ReadOnly().Fresh(), "repos/acme/app/issues/7/comments", "x"),
		"find outside the policy":  writer.ReadOnly().Do(t.Context(), http.MethodGet, "repos/acme/third/issues/7", nil, nil),
		"mutation while planning":  reader.GraphQL(t.Context(), `mutation M { x }`, nil, nil),
		"mutation behind a query":  reader.GraphQL(t.Context(), `query Q { x } mutation M { x }`, nil, nil),
		"repository that is read":  post(writer, "repos/acme/other/issues/7/comments", "x"),
		"name with the same start": post(writer, "repos/acme/app2/issues/7/comments", "x"),
		"climbing path":            post(writer, "repos/acme/app/../other/issues/7/comments", "x"),
		"read outside the policy":  writer.Do(t.Context(), http.MethodGet, "repos/acme/third/issues/7", nil, nil),
		"another host":             post(writer, elsewhere.URL+"/repos/acme/app/issues/7/comments", "x"),
		"secret":                   post(writer, "repos/acme/app/issues/7/comments", "It is a-secret-value."),
	} {
		if err == nil || !strings.Contains(err.Error(), "stopped before it was sent") {
			t.Errorf("%s: %v", name, err)
		}
	}
	if sent := append(server.Requests(), elsewhere.Requests()...); len(sent) > 0 {
		t.Errorf("sent: %v", sent)
	}
	if err := post(writer, "repos/ACME/app/issues/7/comments", "x"); err != nil {
		t.Error(err)
	}
}
