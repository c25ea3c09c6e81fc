package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Client makes requests with one token.
type Client struct {
	// REST doesn't escape every path segment. Pass it only names that are known to be safe, or use Path.
	REST    *gogithub.Client
	through transport
	memory  *memory
}

// ReadOnly is the same client, with the same scope and memory, but it refuses every write.
func (c *Client) ReadOnly() *Client {
	through := c.through
	through.mayWrite = false
	return through.hub.client(through, c.memory)
}

// Path builds a REST path. Each string stays one segment, whatever it holds, and a plan.Repo stays two.
func Path(format string, parts ...any) string {
	for i, part := range parts {
		if text, ok := part.(string); ok {
			// PathEscape leaves dots, and a segment of them would climb the path.
			parts[i] = url.PathEscape(text)
			if strings.Trim(text, ".") == "" {
				parts[i] = strings.Repeat("%2E", len(text))
			}
		}
	}
	return fmt.Sprintf(format, parts...)
}

// Segments escapes a name that may span several segments of a path, such as a file's or a git reference's.
func Segments(name string) string {
	segments := strings.Split(name, "/")
	for i, segment := range segments {
		segments[i] = Path("%s", segment)
	}
	return strings.Join(segments, "/")
}

// Do makes one REST request. body is sent as JSON, and the reply is decoded into reply. Either may be nil.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any, options ...gogithub.RequestOption) error {
	_, err := c.do(ctx, method, path, body, reply, options...)
	return err
}

func (c *Client) do(
	ctx context.Context, method, path string, body, reply any, options ...gogithub.RequestOption,
) (*gogithub.Response, error) {
	request, err := c.REST.NewRequest(method, path, body, options...)
	if err != nil {
		return nil, err
	}
	var unsent bool
	response, err := c.REST.Do(context.WithValue(ctx, unsentKey{}, &unsent), request, reply)
	if unsent && errors.Is(err, context.Canceled) {
		return nil, plan.Stopped()
	}
	return response, err
}

// unsentKey holds where the transport notes that it held a write back, as opposed to one cut short, which may have landed.
// An error can't say so: once the job is stopped, go-github replaces it with the context's.
type unsentKey struct{}

var nextLink = regexp.MustCompile(`<([^>]+)>;\s*rel="next"`)

// PageSize is the most entries that GitHub gives in one request.
const PageSize = 100

// FirstPage is the address of a list's first page.
func FirstPage(path string, query url.Values) string {
	return strings.TrimSuffix(fmt.Sprintf("%s?per_page=%d&%s", path, PageSize, query.Encode()), "&")
}

// Page reads one page of a list, and gives the address of the next, which is empty after the last.
func (c *Client) Page(ctx context.Context, address string, page any) (next string, err error) {
	response, err := c.do(ctx, http.MethodGet, address, nil, page)
	if err != nil {
		return "", err
	}
	link := nextLink.FindStringSubmatch(response.Header.Get("Link"))
	if link == nil {
		return "", nil
	}
	// The link names the repository by its ID. Only its query is taken, so that the request stays in scope.
	path, _, _ := strings.Cut(address, "?")
	_, query, _ := strings.Cut(link[1], "?")
	return path + "?" + query, nil
}

// Pages reads a list page by page, following GitHub's links, for as long as more returns true.
func Pages[Page any](ctx context.Context, c *Client, path string, query url.Values, more func(Page) bool) error {
	for address := FirstPage(path, query); address != ""; {
		var page Page
		next, err := c.Page(ctx, address, &page)
		if err != nil || !more(page) {
			return err
		}
		address = next
	}
	return nil
}

// List reads every page of a list whose pages are arrays, converting each entry.
func List[Entry, T any](ctx context.Context, c *Client, path string, query url.Values, convert func(Entry) T) ([]T, error) {
	var all []T
	err := Pages(ctx, c, path, query, func(page []Entry) bool {
		for _, entry := range page {
			all = append(all, convert(entry))
		}
		return true
	})
	return all, err
}

// IssuePath is the REST path of an issue or pull request.
func IssuePath(ref plan.Ref) string { return Path("repos/%s/issues/%d", ref.Repo, ref.Number) }

// PullPath is the REST path of a pull request.
func PullPath(ref plan.Ref) string { return Path("repos/%s/pulls/%d", ref.Repo, ref.Number) }
