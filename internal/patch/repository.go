package patch

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	// maxContent bounds the bytes of all files that one patch has us read and build.
	maxContent = 128 << 20
	// maxSingleReads bounds the blobs that take a request each. The job's token has 1,000 requests an hour.
	maxSingleReads = 400
	// maxSteps bounds the lines and entries that one patch has us compare, which is some seconds' work.
	maxSteps = 50_000_000
	// maxGuessedFolders and maxGuessedFiles bound what is asked for by path, before it is known to exist or how large it is.
	maxGuessedFolders, maxGuessedFiles = 1500, 20
)

// Repository is the part of a repository that one change touches: what has been read of it, and what has been built on that.
// It is not safe for concurrent use.
type Repository struct {
	view view.FileView
	name plan.Repo
	// pack is the bundle's, if the change came as one.
	pack *pack

	commits map[string]*view.Object
	folders map[string]folder
	blobs   map[string][]byte
	// sizes has the blobs that GitHub is known to hold.
	sizes map[string]int
	// inexact has the folders whose listing doesn't reproduce their ID, and those built from them.
	inexact map[string]bool

	content, singleReads, steps int
}

// NewRepository makes no request.
func NewRepository(from view.FileView, name plan.Repo) *Repository {
	return &Repository{
		view: from, name: name, commits: map[string]*view.Object{}, folders: map[string]folder{"": {}},
		blobs: map[string][]byte{}, sizes: map[string]int{}, inexact: map[string]bool{},
	}
}

// Open reads commits together with what the patch needs of them, in one round of requests.
// Each revision is a commit's ID, a full reference or HEAD. One that doesn't exist is passed over.
func (r *Repository) Open(ctx context.Context, p *Patch, revisions ...string) error {
	folders, files := map[string]bool{"": true}, map[string]bool{attributesFile: true}
	for _, file := range p.Files() {
		for _, folder := range slices.Concat(Folders(file.From), Folders(file.To)) {
			folders[folder] = true
		}
		if file.From != "" && file.To != "" && file.hasHunks {
			files[file.From] = true
		}
	}
	paths := slices.SortedFunc(maps.Keys(folders), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	paths = paths[:min(len(paths), maxGuessedFolders)]
	if len(files) <= maxGuessedFiles {
		paths = append(paths, slices.Sorted(maps.Keys(files))...)
	}
	var wanted []view.ObjectName
	var asked []string
	for _, revision := range revisions {
		if revision == "" || r.commits[revision] != nil || slices.Contains(asked, revision) {
			continue
		}
		// A second commit shares most of the first's folders. If they are many, it is cheaper to read those that differ later.
		if len(asked) > 0 && len(paths) > 2*maxGuessedFiles {
			paths = []string{""}
		}
		asked = append(asked, revision)
		wanted = append(wanted, view.ObjectName{Name: revision})
		for _, path := range paths {
			wanted = append(wanted, view.ObjectName{Name: revision + ":" + path})
		}
	}
	objects, err := r.fetch(ctx, wanted)
	for i, object := range objects {
		if object != nil && object.Kind == view.CommitObject && strings.HasPrefix(object.ID, wanted[i].Name) {
			r.commits[wanted[i].Name] = object
		}
	}
	return err
}

// Commit gives a commit that Open has read, by its ID or by the start of it that Open was given. It is nil otherwise.
func (r *Repository) Commit(id string) *view.Object { return r.commits[id] }

// fetch asks GitHub for objects, and keeps them.
func (r *Repository) fetch(ctx context.Context, wanted []view.ObjectName) ([]*view.Object, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	objects, err := r.view.Objects(ctx, r.name, wanted)
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		switch {
		case object == nil:
		case object.Kind == view.CommitObject:
			r.commits[object.ID] = object
		case object.Kind == view.TreeObject:
			r.folders[object.ID] = object.Entries
			r.inexact[object.ID] = folder(object.Entries).id() != object.ID
			maps.Copy(r.sizes, object.Sizes)
		default:
			maps.Copy(r.sizes, object.Sizes)
			if object.Content != nil && r.blobs[object.ID] == nil {
				r.blobs[object.ID] = object.Content
				r.content += len(object.Content)
			}
		}
	}
	return objects, nil
}

// has reports whether an object's content is here, or can be taken from the pack.
func (r *Repository) has(id string) bool {
	if r.folders[id] != nil || r.blobs[id] != nil || r.commits[id] != nil {
		return true
	}
	if r.pack == nil {
		return false
	}
	switch object := r.pack.objects[id]; object.kind {
	case plumbing.BlobObject:
		r.blobs[id] = object.content
	case plumbing.TreeObject:
		r.folders[id] = parseFolder(object.content)
		return r.folders[id] != nil
	case plumbing.CommitObject:
		r.commits[id] = parseCommit(id, object.content).Object
	default:
		return false
	}
	return true
}

// need makes sure that the objects are here.
func (r *Repository) need(ctx context.Context, ids []string) error {
	if err := r.download(ctx, ids); err != nil {
		return err
	}
	// What GitHub lacks may be a delta in the pack, on an object that we have had no other reason to read.
	if r.pack != nil && len(r.lacking(ids)) > 0 {
		if err := r.download(ctx, r.pack.bases()); err != nil {
			return err
		}
	}
	if lacking := r.lacking(ids); len(lacking) > 0 {
		return plan.Fail(CodeMisfit, "The change needs the git object %.12s, which it doesn't hold and %s doesn't either. "+
			"Make it on a commit that has been pushed there.", lacking[0], r.name)
	}
	return nil
}

func (r *Repository) lacking(ids []string) []string {
	lacking := slices.DeleteFunc(slices.Clone(ids), r.has)
	slices.Sort(lacking)
	return slices.Compact(lacking)
}

// download reads those of the objects that aren't here and that GitHub has.
func (r *Repository) download(ctx context.Context, ids []string) error {
	var wanted []view.ObjectName
	coming := 0
	for _, id := range r.lacking(ids) {
		wanted = append(wanted, view.ObjectName{Name: id, Size: r.sizes[id]})
		coming += r.sizes[id]
	}
	if err := r.checkRoom(coming); err != nil {
		return err
	}
	// Blobs of unknown size come in portions, so that the limit is met before memory runs out.
	for portion := range slices.Chunk(wanted, 500) {
		if _, err := r.fetch(ctx, portion); err != nil {
			return err
		}
		if err := r.checkRoom(0); err != nil {
			return err
		}
	}
	if err := r.readSingly(ctx, r.lacking(ids)); err != nil || r.pack == nil {
		return err
	}
	return r.pack.complete(r.raw)
}

// readSingly reads the blobs that GraphQL can't give whole: binary ones, large ones, and those that aren't UTF-8.
func (r *Repository) readSingly(ctx context.Context, ids []string) error {
	ids = slices.DeleteFunc(ids, func(id string) bool { return !r.held(id) })
	for _, id := range ids {
		r.content += r.sizes[id]
	}
	r.singleReads += len(ids)
	if r.singleReads > maxSingleReads {
		return plan.Refuse(CodeTooLarge, "The change edits more than %d binary or large files. Each takes a request to read, "+
			"and GitHub allows too few for that in an hour. Split the change.", maxSingleReads)
	}
	if err := r.checkRoom(0); err != nil {
		return err
	}
	contents := make([][]byte, len(ids))
	var group errgroup.Group
	group.SetLimit(8)
	for i, id := range ids {
		group.Go(func() (err error) {
			contents[i], err = r.view.Blob(ctx, r.name, id)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, id := range ids {
		r.blobs[id] = contents[i]
	}
	return nil
}

// held reports whether GitHub is known to hold a blob.
func (r *Repository) held(id string) bool {
	_, listed := r.sizes[id]
	return listed
}

// raw gives a folder or a blob as git stores it, for a delta to build on.
func (r *Repository) raw(id string) (packed, bool) {
	if listing := r.folders[id]; listing != nil {
		return packed{plumbing.TreeObject, listing.encode()}, !r.inexact[id]
	}
	return packed{plumbing.BlobObject, r.blobs[id]}, r.blobs[id] != nil
}

// put keeps a blob that was built, and gives its ID.
func (r *Repository) put(content []byte) (string, error) {
	id := view.BlobID(content)
	if r.blobs[id] != nil {
		return id, nil
	}
	r.blobs[id] = content
	r.content += len(content)
	return id, r.checkRoom(0)
}

func (r *Repository) checkRoom(more int) error {
	if r.content+more > maxContent {
		return plan.Refuse(CodeTooLarge, "The files that the change edits come to more than %d MiB, counting each version. "+
			"Edit fewer large files, in fewer commits.", maxContent>>20)
	}
	return nil
}

// afford accounts for some comparing, and reports whether it is within the limit.
func (r *Repository) afford(steps int) bool {
	r.steps += steps
	return r.steps <= maxSteps
}

var errTooIntricate = plan.Refuse(CodeTooLarge, "The change takes too long to compare with the repository. Split it into smaller ones.")
