package read

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"path"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// File reads a file of at most 1 MB, as it is at a commit.
func (c *Client) File(ctx context.Context, repo plan.Repo, commit, name string) ([]byte, error) {
	address := github.Path("repos/%s/contents/", repo) + github.Segments(path.Clean(name))
	var file struct{ Encoding, Content string }
	if err := c.Do(ctx, http.MethodGet, address+"?ref="+url.QueryEscape(commit), nil, &file); err != nil {
		return nil, err
	}
	if file.Encoding != "base64" {
		return nil, fmt.Errorf("%s is not a file of at most 1 MiB", name)
	}
	return base64.StdEncoding.DecodeString(file.Content)
}
