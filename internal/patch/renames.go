package patch

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/view"
)

// A file that was also edited is looked for among at most maxCandidates new files, of at most maxSimilar bytes.
const maxCandidates, maxSimilar = 200, 1 << 20

// renames gives the new names of those wanted files that the edits moved. As for git, at least half of a file must stay.
func (r *Repository) renames(ctx context.Context, edits []edit, wanted map[string]bool) (map[string]string, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	var gone, added []edit
	arrivals := map[string][]string{}
	for _, e := range edits {
		switch {
		case e.after.Mode == 0 && isRegular(e.before) && e.before.ID != view.BlobID(nil):
			gone = append(gone, e)
		case e.before.Mode == 0 && isRegular(e.after):
			added, arrivals[e.after.ID] = append(added, e), append(arrivals[e.after.ID], e.path)
		}
	}
	names, taken := map[string]string{}, map[string]bool{}
	for _, e := range gone {
		if same := arrivals[e.before.ID]; len(same) > 0 {
			arrivals[e.before.ID], taken[same[0]] = same[1:], true
			if wanted[e.path] {
				names[e.path] = same[0]
			}
		}
	}
	gone = slices.DeleteFunc(gone, func(e edit) bool { return !wanted[e.path] || names[e.path] != "" || r.sizes[e.before.ID] > maxSimilar })
	added = slices.DeleteFunc(added, func(e edit) bool { return taken[e.path] || r.sizes[e.after.ID] > maxSimilar })
	if len(gone) == 0 || len(added) == 0 {
		return names, nil
	}
	// If there are too many to read, those that kept their own name go first.
	baseNames := map[string]int{}
	for _, e := range gone {
		baseNames[baseName(e.path)] = 1
	}
	slices.SortStableFunc(added, func(a, b edit) int { return baseNames[baseName(b.path)] - baseNames[baseName(a.path)] })
	return names, r.addSimilar(ctx, names, gone[:min(len(gone), maxCandidates)], added[:min(len(added), maxCandidates)])
}

func (r *Repository) addSimilar(ctx context.Context, names map[string]string, gone, added []edit) error {
	var entries []view.Entry
	for _, e := range slices.Concat(gone, added) {
		entries = append(entries, e.before, e.after)
	}
	if err := r.needBlobs(ctx, entries...); err != nil {
		return err
	}
	type pair struct {
		from, to string
		score    float64
	}
	var pairs []pair
	lines := map[string]map[string]int{}
	linesOf := func(id string) map[string]int {
		if lines[id] == nil {
			lines[id] = map[string]int{}
			for line := range strings.Lines(string(r.blobs[id])) {
				lines[id][line]++
			}
		}
		return lines[id]
	}
	for _, from := range gone {
		for _, to := range added {
			sizes := []int{len(r.blobs[from.before.ID]), len(r.blobs[to.after.ID])}
			larger := slices.Max(sizes)
			if larger > maxSimilar || slices.Min(sizes)*2 < larger || r.steps > maxSteps/2 {
				continue
			}
			was, is, shared := linesOf(from.before.ID), linesOf(to.after.ID), 0
			for line, count := range was {
				shared += min(count, is[line]) * len(line)
			}
			r.steps += len(was)
			if shared*2 >= larger {
				pairs = append(pairs, pair{from.path, to.path, float64(shared) / float64(larger)})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	taken := map[string]bool{}
	for _, p := range pairs {
		if names[p.from] == "" && !taken[p.to] {
			names[p.from], taken[p.to] = p.to, true
		}
	}
	return nil
}

func baseName(path string) string {
	_, name := split(path)
	return name
}
