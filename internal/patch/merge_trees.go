package patch

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/view"
)

// mergedTree is the result of a three-way merge. Where there is a conflict, the tree holds what git would leave to be resolved.
type mergedTree struct {
	tree      string
	conflicts []string
}

// versions are those of one file, which is to end at path.
type versions struct {
	path               string
	base, ours, theirs view.Entry
	// disputed lists the names at stake, if the two sides disagree on where the file is or whether it exists.
	disputed []string
}

// mergeTrees makes in the tree theirs the changes that lead from base to ours. It reads what those changes touch,
// and the rest of theirs only to look for a file that has been renamed.
func (r *Repository) mergeTrees(ctx context.Context, base, ours, theirs string, mayFollow func(string) bool) (mergedTree, error) {
	if base == theirs {
		return mergedTree{tree: ours}, nil
	}
	edits, err := r.differences(ctx, base, ours)
	if err != nil {
		return mergedTree{}, err
	}
	files, err := r.pairUp(ctx, edits, base, theirs, mayFollow)
	if err != nil {
		return mergedTree{}, err
	}
	return r.mergeFiles(ctx, theirs, files)
}

// pairUp finds the three versions of each edited file, across renames on either side.
func (r *Repository) pairUp(ctx context.Context, edits []edit, base, theirs string, mayFollow func(string) bool) ([]versions, error) {
	ourFiles := map[string]view.Entry{}
	for _, e := range edits {
		ourFiles[e.path] = e.after
	}
	if err := r.load(ctx, slices.Collect(maps.Keys(ourFiles)), theirs); err != nil {
		return nil, err
	}
	weMoved, theyMoved, err := r.renamesAtStake(ctx, edits, base, theirs)
	if err != nil {
		return nil, err
	}
	var files []versions
	arrivals := map[string]bool{}
	for _, e := range edits {
		file := versions{path: e.path, base: e.before, ours: e.after, theirs: r.file(theirs, e.path)}
		ourName, theirName := weMoved[e.path], theyMoved[e.path]
		if ourName+theirName == "" {
			files = append(files, file)
			continue
		}
		file.path = cmp.Or(ourName, theirName)
		file.ours, file.theirs = ourFiles[cmp.Or(ourName, e.path)], r.file(theirs, cmp.Or(theirName, e.path))
		_, oursToo := ourFiles[theirName]
		switch {
		case ourName == theirName:
		case ourName != "" && theirName != "":
			file.disputed = []string{e.path, ourName, theirName}
		case file.ours.Mode == 0, file.theirs.Mode == 0,
			ourName != "" && r.file(theirs, ourName).Mode != 0, theirName != "" && (oursToo || !mayFollow(theirName)):
			file.disputed = []string{file.path}
		}
		arrivals[ourName] = true
		files = append(files, versions{path: e.path}, file)
	}
	// A new name has been merged along with its old one.
	return slices.DeleteFunc(files, func(file versions) bool {
		return arrivals[file.path] && file.base.Mode == 0 && file.ours.Mode != 0
	}), nil
}

// renamesAtStake gives each side's new names for the files that one side took away and the other didn't leave alone.
func (r *Repository) renamesAtStake(ctx context.Context, edits []edit, base, theirs string) (we, they map[string]string, err error) {
	weRemoved, theyRemoved := map[string]bool{}, map[string]bool{}
	for _, e := range edits {
		now := r.file(theirs, e.path)
		if e.before.Mode == 0 || now == e.before {
			continue
		}
		if e.after.Mode == 0 {
			weRemoved[e.path] = true
		}
		if now.Mode == 0 {
			theyRemoved[e.path] = true
		}
	}
	if we, err = r.renames(ctx, edits, weRemoved); err != nil || len(theyRemoved) == 0 {
		return we, nil, err
	}
	theirEdits, err := r.differences(ctx, base, theirs)
	if err != nil {
		return nil, nil, err
	}
	they, err = r.renames(ctx, theirEdits, theyRemoved)
	return we, they, err
}

// mergeFiles merges each file, and writes the results into a tree in which their paths are loaded.
func (r *Repository) mergeFiles(ctx context.Context, into string, files []versions) (mergedTree, error) {
	var contents []view.Entry
	for _, file := range files {
		if _, settled := pick(file.base.ID, file.ours.ID, file.theirs.ID); !settled && isRegular(file.ours) && isRegular(file.theirs) {
			contents = append(contents, file.base, file.ours, file.theirs)
		}
	}
	if err := r.needBlobs(ctx, contents...); err != nil {
		return mergedTree{}, err
	}
	results := map[string]view.Entry{}
	var conflicts []string
	for _, file := range files {
		entry, clean, err := r.mergeFile(file)
		if err != nil {
			return mergedTree{}, err
		}
		results[file.path], conflicts = entry, append(conflicts, file.disputed...)
		if !clean {
			conflicts = append(conflicts, file.path)
		}
	}
	tree, clashes := r.write(into, results)
	return mergedTree{tree, slices.Compact(slices.Sorted(slices.Values(append(conflicts, clashes...))))}, nil
}

// pick settles a value that only one side changed, or both alike.
func pick[T comparable](base, ours, theirs T) (T, bool) {
	if ours == base {
		return theirs, true
	}
	return ours, theirs == base || theirs == ours
}

func (r *Repository) mergeFile(file versions) (merged view.Entry, clean bool, err error) {
	if entry, settled := pick(file.base, file.ours, file.theirs); settled {
		return entry, true, nil
	}
	if !isRegular(file.ours) || !isRegular(file.theirs) {
		return cmp.Or(file.ours, file.theirs), false, nil
	}
	mode, modeSettled := pick(file.base.Mode, file.ours.Mode, file.theirs.Mode)
	id, settled := pick(file.base.ID, file.ours.ID, file.theirs.ID)
	base, ours, theirs := r.blobs[file.base.ID], r.blobs[file.ours.ID], r.blobs[file.theirs.ID]
	if settled || !hasLines(base) || !hasLines(ours) || !hasLines(theirs) {
		return view.Entry{Mode: mode, ID: id}, modeSettled && settled, nil
	}
	if !r.afford(diffCost(base, ours) + diffCost(base, theirs)) {
		return merged, false, errTooIntricate
	}
	content, clean := mergeText(base, ours, theirs)
	id, err = r.put(content)
	return view.Entry{Mode: mode, ID: id}, modeSettled && clean, err
}
