package e2e

import (
	"io"
	"net/http"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

func init() { scriptCommands["person"] = (*script).person }

// person makes a request as the maintainer. Unlike a seed, it shows in the item's history.
func (s *script) person(args []string) {
	path := "/repos/" + githubtest.Home + "/" + args[1]
	if args[1] == "/graphql" {
		path = args[1]
	}
	request, err := http.NewRequest(args[0], s.github.URL+path, strings.NewReader(strings.Join(args[2:], "")))
	s.Check(err)
	request.Header.Set("Authorization", "Bearer person-token-0123456789")
	response, err := http.DefaultClient.Do(request)
	s.Check(err)
	reply, err := io.ReadAll(response.Body)
	s.Check(err)
	s.Check(response.Body.Close())
	if response.StatusCode >= http.StatusMultipleChoices || strings.HasPrefix(string(reply), `{"errors"`) ||
		strings.HasPrefix(string(reply), `{"data":null`) {
		s.Fatalf("%s: %s", response.Status, reply)
	}
}
