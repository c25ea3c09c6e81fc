package patch

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/safeoutputs/safe-outputs/internal/view"
)

// folder is a git tree. One that a Repository holds is never changed.
type folder map[string]view.Entry

// edit is one file in two trees. The zero Entry is a file that isn't there.
type edit struct {
	path          string
	before, after view.Entry
}

func isFile(entry view.Entry) bool { return entry.Mode != 0 && entry.Mode != view.ModeFolder }

func isBlob(entry view.Entry) bool { return isFile(entry) && entry.Mode != view.ModeSubmodule }

func isRegular(entry view.Entry) bool {
	return entry.Mode == view.ModeFile || entry.Mode == view.ModeExecutable
}

// asFile is the zero Entry for a folder.
func asFile(entry view.Entry) view.Entry {
	if isFile(entry) {
		return entry
	}
	return view.Entry{}
}

// folderID is empty for anything but a folder, which is the ID of the empty listing.
func folderID(entry view.Entry) string {
	if entry.Mode == view.ModeFolder {
		return entry.ID
	}
	return ""
}

// load reads the folders above the paths in each of the trees, a level at a time.
func (r *Repository) load(ctx context.Context, paths []string, trees ...string) error {
	for {
		var wanted []string
		for _, tree := range trees {
			for _, path := range append(slices.Clip(paths), "") {
				if id := r.firstUnread(tree, path); id != "" {
					wanted = append(wanted, id)
				}
			}
		}
		if len(wanted) == 0 {
			return nil
		}
		if err := r.needFolders(ctx, wanted); err != nil {
			return err
		}
	}
}

func (r *Repository) firstUnread(tree, path string) string {
	for name := range strings.SplitSeq(path, "/") {
		if r.folders[tree] == nil {
			return tree
		}
		tree = folderID(r.folders[tree][name])
	}
	return ""
}

func (r *Repository) needFolders(ctx context.Context, ids []string) error {
	if err := r.need(ctx, ids); err != nil {
		return err
	}
	if at := slices.IndexFunc(ids, func(id string) bool { return r.folders[id] == nil }); at >= 0 {
		return badBundle("it names %.12s as a folder, which it isn't.", ids[at])
	}
	return nil
}

// needBlobs reads the content of those entries that have any.
func (r *Repository) needBlobs(ctx context.Context, entries ...view.Entry) error {
	var ids []string
	for _, entry := range entries {
		if isBlob(entry) {
			ids = append(ids, entry.ID)
		}
	}
	if err := r.need(ctx, ids); err != nil {
		return err
	}
	if at := slices.IndexFunc(ids, func(id string) bool { return r.blobs[id] == nil }); at >= 0 {
		return badBundle("it names %.12s as a file, which it isn't.", ids[at])
	}
	return nil
}

// entry is what a tree holds at a path that has been loaded.
func (r *Repository) entry(tree, path string) view.Entry {
	entry := view.Entry{Mode: view.ModeFolder, ID: tree}
	for name := range strings.SplitSeq(path, "/") {
		entry = r.folders[folderID(entry)][name]
	}
	return entry
}

func (r *Repository) file(tree, path string) view.Entry { return asFile(r.entry(tree, path)) }

// obstacle is what stands above path in the place of a folder, if anything does.
func (r *Repository) obstacle(tree, path string) (string, view.FileMode) {
	for _, above := range Folders(path) {
		if entry := r.file(tree, above); entry.Mode != 0 {
			return above, entry.Mode
		}
	}
	return "", 0
}

// write sets loaded paths to files, or with the zero Entry deletes the files there. Folders come and go with their files, as in git.
// It leaves out, and lists, each path at which a file and a folder would clash.
func (r *Repository) write(tree string, files map[string]view.Entry) (id string, clashes []string) {
	listing, inner := maps.Clone(r.folders[tree]), map[string]map[string]view.Entry{}
	for path, entry := range files {
		name, rest, nested := strings.Cut(path, "/")
		switch {
		case nested && inner[name] == nil:
			inner[name] = map[string]view.Entry{rest: entry}
		case nested:
			inner[name][rest] = entry
		case isFile(listing[name]):
			delete(listing, name)
		}
	}
	inexact := r.inexact[tree]
	for name, below := range inner {
		if isFile(listing[name]) {
			for rest, entry := range below {
				if entry.Mode != 0 {
					clashes = append(clashes, name+"/"+rest)
				}
			}
			continue
		}
		child, innerClashes := r.write(listing[name].ID, below)
		for _, rest := range innerClashes {
			clashes = append(clashes, name+"/"+rest)
		}
		listing[name] = view.Entry{Mode: view.ModeFolder, ID: child}
		if len(r.folders[child]) == 0 {
			delete(listing, name)
		}
		inexact = inexact || r.inexact[child]
	}
	for name, entry := range files {
		switch {
		case entry.Mode == 0 || strings.Contains(name, "/"):
		case listing[name].Mode != 0:
			clashes = append(clashes, name)
		default:
			listing[name] = entry
		}
	}
	slices.Sort(clashes)
	if tree != "" && maps.Equal(listing, r.folders[tree]) {
		return tree, clashes
	}
	id = listing.id()
	r.folders[id], r.inexact[id] = listing, inexact
	return id, clashes
}

// maxDifferences bounds the entries in which trees differ. A few small folders can name one another into billions of paths.
const maxDifferences = 200_000

// differences lists the files in which two trees differ, by path.
func (r *Repository) differences(ctx context.Context, before, after string) ([]edit, error) {
	all, err := r.differencesOf(ctx, [][2]string{{before, after}})
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// differencesOf compares several pairs of trees in the same requests. It reads only the folders that differ.
func (r *Repository) differencesOf(ctx context.Context, pairs [][2]string) ([][]edit, error) {
	type folders struct {
		pair                  int
		prefix, before, after string
	}
	var level []folders
	for i, pair := range pairs {
		level = append(level, folders{pair: i, before: pair[0], after: pair[1]})
	}
	edits, count := make([][]edit, len(pairs)), 0
	for len(level) > 0 {
		level = slices.DeleteFunc(level, func(f folders) bool { return f.before == f.after })
		var ids []string
		for _, f := range level {
			ids = append(ids, f.before, f.after)
		}
		if err := r.needFolders(ctx, ids); err != nil {
			return nil, err
		}
		var next []folders
		for _, f := range level {
			was, is := r.folders[f.before], r.folders[f.after]
			for _, name := range differentNames(was, is) {
				if asFile(was[name]) != asFile(is[name]) {
					edits[f.pair] = append(edits[f.pair], edit{f.prefix + name, asFile(was[name]), asFile(is[name])})
				}
				next = append(next, folders{f.pair, f.prefix + name + "/", folderID(was[name]), folderID(is[name])})
				count++
			}
			if count > maxDifferences || len(f.prefix) > maxPath || !r.afford(len(was)+len(is)) {
				return nil, errTooIntricate
			}
		}
		level = next
	}
	for _, list := range edits {
		slices.SortFunc(list, func(a, b edit) int { return strings.Compare(a.path, b.path) })
	}
	return edits, nil
}

func differentNames(was, is folder) []string {
	var names []string
	for name, entry := range was {
		if is[name] != entry {
			names = append(names, name)
		}
	}
	for name := range is {
		if was[name].Mode == 0 {
			names = append(names, name)
		}
	}
	return names
}

func (f folder) encode() []byte {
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
	return content
}

func (f folder) id() string { return plumbing.ComputeHash(plumbing.TreeObject, f.encode()).String() }

// parseFolder is nil for a tree that git wouldn't write.
func parseFolder(content []byte) folder {
	const idSize = len(plumbing.ZeroHash)
	listing := folder{}
	for len(content) > 0 {
		line, rest, _ := bytes.Cut(content, []byte{0})
		octal, name, _ := strings.Cut(string(line), " ")
		mode, err := strconv.ParseUint(octal, 8, 32)
		if err != nil || mode == 0 || len(rest) < idSize || name == "" || len(name) > maxName || strings.Contains(name, "/") ||
			listing[name].Mode != 0 {
			return nil
		}
		listing[name] = view.Entry{Mode: view.FileMode(mode), ID: hex.EncodeToString(rest[:idSize])}
		content = rest[idSize:]
	}
	return listing
}

// maxName is far above what any file system takes.
const maxName = 1024
