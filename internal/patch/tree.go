package patch

import (
	"cmp"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// foldersAtOnce bounds the folders that are asked for before it is known that their parents exist.
const foldersAtOnce = 64

type folder map[string]view.Entry

// tree is the part of a commit's tree that a patch touches: every folder above one of its paths.
type tree struct {
	folders map[string]folder
	// id is the root's. It is empty once a folder has changed whose listing didn't reproduce its own ID.
	id      string
	inexact map[string]bool
	changed map[string]bool
}

func loadTree(ctx context.Context, on Base, paths []string) (*tree, error) {
	t := &tree{folders: map[string]folder{"": {}}, inexact: map[string]bool{}, changed: map[string]bool{}}
	for _, path := range paths {
		for _, above := range Folders(path) {
			t.folders[above] = folder{}
		}
	}
	// A folder's name is longer than its parent's, so parents come first.
	wanted := slices.SortedFunc(maps.Keys(t.folders), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	asked := map[string]bool{}
	for len(wanted) > 0 {
		batch := wanted[:min(len(wanted), foldersAtOnce)]
		listings := make([]*view.Folder, len(batch))
		var group errgroup.Group
		for i, path := range batch {
			asked[path] = true
			group.Go(func() (err error) {
				listings[i], err = on.View.Folder(ctx, on.Repo, on.Commit, path)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		for i, listing := range listings {
			if listing != nil {
				maps.Copy(t.folders[batch[i]], listing.Entries)
				t.inexact[batch[i]] = t.folders[batch[i]].id() != listing.ID
			}
		}
		if batch[0] == "" {
			if listings[0] == nil {
				return nil, plan.Fail(plan.CodeNotFound, "%s has no commit %s.", on.Repo, on.Commit)
			}
			t.id = listings[0].ID
		}
		wanted = slices.DeleteFunc(wanted[len(batch):], func(path string) bool {
			parent, _ := split(path)
			asked[path] = asked[parent] && t.entry(path).Mode != view.ModeFolder
			return asked[path]
		})
	}
	return t, nil
}

func (t *tree) entry(path string) view.Entry {
	parent, name := split(path)
	return t.folders[parent][name]
}

// obstacle is what stands above path in the place of a folder, if anything does.
func (t *tree) obstacle(path string) (string, view.FileMode) {
	for _, above := range Folders(path) {
		if mode := t.entry(above).Mode; mode != 0 && mode != view.ModeFolder {
			return above, mode
		}
	}
	return "", 0
}

// set makes a change. Folders come and go with their files, as in git.
func (t *tree) set(change op.FileChange) {
	entry := change.Entry
	for path := change.Path; path != ""; {
		parent, name := split(path)
		if t.folders[parent][name] = entry; entry.Mode == 0 {
			delete(t.folders[parent], name)
		}
		if path, entry, t.changed[parent] = parent, (view.Entry{}), true; len(t.folders[parent]) > 0 {
			entry.Mode = view.ModeFolder
		}
	}
}

// seal works out the IDs of the changed folders, and returns the root's.
func (t *tree) seal() string {
	exact := t.id != ""
	for _, path := range slices.SortedFunc(maps.Keys(t.changed), func(a, b string) int { return len(b) - len(a) }) {
		exact = exact && !t.inexact[path]
		if parent, name := split(path); path == "" {
			t.id = t.folders[path].id()
		} else if t.entry(path).Mode == view.ModeFolder {
			t.folders[parent][name] = view.Entry{Mode: view.ModeFolder, ID: t.folders[path].id()}
		}
	}
	if clear(t.changed); !exact {
		t.id = ""
	}
	return t.id
}

func (f folder) id() string {
	// Git sorts a folder as if its name ended in a slash.
	names := make([]string, 0, len(f))
	for name, entry := range f {
		if entry.Mode == view.ModeFolder {
			name += "/"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	var content []byte
	for _, name := range names {
		name = strings.TrimSuffix(name, "/")
		content = fmt.Appendf(content, "%o %s\x00", f[name].Mode, name)
		content, _ = hex.AppendDecode(content, []byte(f[name].ID)) // a bad ID only gives a wrong sum
	}
	return objectID("tree", content)
}

func objectID(kind string, content []byte) string {
	sum := sha1.New()
	_, _ = fmt.Fprintf(sum, "%s %d\x00", kind, len(content)) // a hash never fails to write
	sum.Write(content)
	return hex.EncodeToString(sum.Sum(nil))
}
