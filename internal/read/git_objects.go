package read

import (
	"context"
	"errors"
	"fmt"
	"strings"

	gogithub "github.com/google/go-github/v66/github"
	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	// One query asks for at most objectsAtOnce objects, and for about bytesAtOnce of text. GitHub ends a query after 10 seconds.
	objectsAtOnce, bytesAtOnce = 100, 2 << 20
	// maxText is the largest blob whose text is asked for. GraphQL cuts it off at about twice that.
	maxText = 256 << 10
)

const (
	blobSize     = `__typename oid ... on Blob { byteSize }`
	objectFields = blobSize + ` ... on Blob { text } ... on Tree { entries { name mode oid size } }` +
		` ... on Commit { tree { oid } parents(first: 3) { nodes { oid } } }`
)

var objectID = lazy.Regexp(`^[0-9a-f]{40}$`)

type objectNode struct {
	Kind     view.ObjectKind `json:"__typename"`
	OID      string
	ByteSize int
	Text     *string
	Entries  []struct {
		Name, OID string
		Mode      view.FileMode
		Size      int
	}
	Tree    struct{ OID string }
	Parents github.Connection[struct{ OID string }]
}

func (n *objectNode) object() *view.Object {
	if n == nil {
		return nil
	}
	object := &view.Object{Kind: n.Kind, ID: n.OID, Tree: n.Tree.OID, Sizes: map[string]int{}}
	switch n.Kind {
	case view.CommitObject:
		for _, parent := range n.Parents.Nodes {
			object.Parents = append(object.Parents, parent.OID)
		}
	case view.TreeObject:
		object.Entries = make(map[string]view.Entry, len(n.Entries))
		for _, entry := range n.Entries {
			object.Entries[entry.Name] = view.Entry{Mode: entry.Mode, ID: entry.OID}
			if entry.Mode != view.ModeFolder && entry.Mode != view.ModeSubmodule {
				object.Sizes[entry.OID] = entry.Size
			}
		}
	case view.BlobObject:
		object.Sizes[n.OID] = n.ByteSize
		if n.Text == nil {
			break
		}
		// GraphQL cuts long text off and re-encodes other charsets, so only the ID shows that this is the blob.
		if content := append([]byte{}, *n.Text...); view.BlobID(content) == n.OID {
			object.Content = content
		}
	}
	return object
}

// Objects implements view.GitHub. Only GraphQL reads many at once, and has a way to a folder that doesn't go through each one above it.
func (c *Client) Objects(ctx context.Context, repo plan.Repo, names []view.ObjectName) ([]*view.Object, error) {
	return c.objects(ctx, repo, names, objectFields)
}

// Existing implements view.GitHub.
func (c *Client) Existing(ctx context.Context, repo plan.Repo, ids []string) (map[string]bool, error) {
	names := make([]view.ObjectName, len(ids))
	for i, id := range ids {
		names[i].Name = id
	}
	objects, err := c.objects(ctx, repo, names, "oid")
	existing := map[string]bool{}
	for i, object := range objects {
		existing[ids[i]] = object != nil
	}
	return existing, err
}

func (c *Client) objects(ctx context.Context, repo plan.Repo, names []view.ObjectName, fields string) ([]*view.Object, error) {
	objects := make([]*view.Object, len(names))
	var group errgroup.Group
	group.SetLimit(8)
	for start := 0; start < len(names); {
		end, size := start, 0
		for ; end < len(names) && end-start < objectsAtOnce && size < bytesAtOnce; end++ {
			if names[end].Size <= maxText {
				size += names[end].Size
			}
		}
		batch, into := names[start:end], objects[start:end]
		group.Go(func() error { return c.queryObjects(ctx, repo, batch, fields, into) })
		start = end
	}
	return objects, group.Wait()
}

func (c *Client) queryObjects(ctx context.Context, repo plan.Repo, names []view.ObjectName, fields string, into []*view.Object) error {
	var parameters, selections strings.Builder
	variables := github.Variables{"owner": repo.Owner(), "name": repo.Name()}
	for i, name := range names {
		argument, kind, selected := "expression", "String", fields
		if objectID().MatchString(name.Name) {
			argument, kind = "oid", "GitObjectID"
		}
		if name.Size > maxText {
			selected = blobSize
		}
		variables[fmt.Sprint("n", i)] = name.Name
		fmt.Fprintf(&parameters, ", $n%d: %s!", i, kind)
		fmt.Fprintf(&selections, "n%d: object(%s: $n%[1]d) { %[3]s } ", i, argument, selected)
	}
	query := fmt.Sprintf("query Objects($owner: String!, $name: String!%s) { repository(owner: $owner, name: $name) { %s} }",
		&parameters, &selections)
	var data struct{ Repository map[string]*objectNode }
	if err := c.GraphQL(ctx, query, variables, &data); err != nil {
		return err
	}
	for i := range names {
		into[i] = data.Repository[fmt.Sprint("n", i)].object()
	}
	return nil
}

// Blob implements view.GitHub.
func (c *Client) Blob(ctx context.Context, repo plan.Repo, id string) ([]byte, error) {
	content, err := Get(ctx, c, github.Path("repos/%s/git/blobs/%s", repo, id), func(blob *struct{ Content []byte }) []byte {
		if blob.Content == nil {
			return []byte{}
		}
		return blob.Content
	})
	if err != nil {
		return nil, err
	}
	return *content, nil
}

// MergeBase implements view.GitHub.
func (c *Client) MergeBase(ctx context.Context, repo plan.Repo, tip, commit string) (string, error) {
	if commit == tip {
		return tip, nil
	}
	// This way round, the reply for an ancestor lists no commit and no file, however far the tip has moved.
	path := github.Path("repos/%s/compare/%s...%s?per_page=1", repo, tip, commit)
	found, err := Get(ctx, c, path, func(r *gogithub.CommitsComparison) string { return r.GetMergeBaseCommit().GetSHA() })
	if errors.Is(err, plan.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return *found, nil
}

// Ancestor implements view.GitHub.
func (c *Client) Ancestor(ctx context.Context, repo plan.Repo, commit, tip string) (string, error) {
	shared, err := c.MergeBase(ctx, repo, tip, commit)
	if !strings.HasPrefix(shared, commit) {
		return "", err
	}
	return shared, err
}
