package patch

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const attributesFile = ".gitattributes"

// Git LFS takes a file for a pointer only if it is shorter than maxPointer bytes.
const maxPointer = 1024

var pointerForm = lazy.Regexp(`^version https://(git-lfs|hawser)\.github\.com/spec/v1\r?\n(.*\n)*oid sha256:[0-9a-f]{64}\r?\n`)

// inspect judges what only the results show: binary content, the targets of links, and files of Git LFS.
// trees has the tree after each commit.
func (r *Repository) inspect(ctx context.Context, commits []Commit, trees []string, screen func(string, []byte) error) ([]string, error) {
	type result struct {
		File
		view.Entry
	}
	var results []result
	var links []view.Entry
	for i, commit := range commits {
		for _, file := range commit.Files {
			entry := r.file(trees[i], file.To)
			if entry.Mode == view.ModeSymlink {
				links = append(links, entry)
			}
			results = append(results, result{file, entry})
		}
	}
	if err := r.needBlobs(ctx, links...); err != nil {
		return nil, err
	}
	pointers, plain := map[string]string{}, map[string]bool{}
	for _, file := range results {
		var err error
		switch content := r.blobs[file.ID]; {
		case file.Mode == view.ModeSymlink:
			err = checkLink(file.To, string(content))
		case len(content) == 0 || !file.editsContent():
		case len(content) < maxPointer && pointerForm().Match(content):
			pointers[file.ID] = file.To
		default:
			plain[file.To] = true
		}
		if err == nil && file.diff.IsBinary {
			err = screen(file.Name(), r.blobs[file.ID])
		}
		if err != nil {
			return nil, err
		}
	}
	if err := r.checkPointers(ctx, pointers); err != nil || len(plain) == 0 {
		return nil, err
	}
	return r.warnOfPlainContent(ctx, trees[len(trees)-1], slices.Sorted(maps.Keys(plain)))
}

// checkPointers takes a pointer that the repository has held before as proof that its object was uploaded.
// An agent with a read-only token can't upload one, and no patch or bundle carries it.
func (r *Repository) checkPointers(ctx context.Context, pointers map[string]string) error {
	maps.DeleteFunc(pointers, func(id, _ string) bool { return r.held(id) })
	if len(pointers) == 0 {
		return nil
	}
	existing, err := r.view.Existing(ctx, r.name, slices.Sorted(maps.Keys(pointers)))
	if err != nil {
		return err
	}
	maps.DeleteFunc(pointers, func(id, _ string) bool { return existing[id] })
	if len(pointers) == 0 {
		return nil
	}
	return plan.Refuse(CodeLFS, "The change holds only a Git LFS pointer for %s, and not the content, so no checkout could fetch it. "+
		"Leave the file out, and have a person push it.", Quoted(slices.Sorted(maps.Values(pointers))))
}

func (r *Repository) warnOfPlainContent(ctx context.Context, tree string, paths []string) ([]string, error) {
	if err := r.load(ctx, paths, tree); err != nil {
		return nil, err
	}
	attributes := map[string]view.Entry{}
	for _, file := range paths {
		for _, folder := range Folders(file) {
			attributes[folder] = r.file(tree, path.Join(folder, attributesFile))
		}
	}
	if err := r.needBlobs(ctx, slices.Collect(maps.Values(attributes))...); err != nil {
		return nil, err
	}
	filters := map[string][]filterRule{}
	for folder, entry := range attributes {
		filters[folder] = filterRules(r.blobs[entry.ID])
	}
	tracked := slices.DeleteFunc(paths, func(file string) bool { return r.file(tree, file).Mode == 0 || !r.inLFS(filters, file) })
	if len(tracked) == 0 {
		return nil, nil
	}
	return []string{fmt.Sprintf("Git LFS tracks %s, and the change commits the plain content there. "+
		"Move it with git lfs migrate import --no-rewrite.", Quoted(tracked))}, nil
}

// filterRule is a line of .gitattributes that sets or unsets the attribute filter.
type filterRule struct {
	pattern string
	lfs     bool
}

func filterRules(attributes []byte) []filterRule {
	var rules []filterRule
	for line := range bytes.Lines(attributes) {
		words := strings.Fields(string(line))
		for _, word := range words[min(len(words), 1):] {
			if name, _, _ := strings.Cut(strings.TrimLeft(word, "-!"), "="); name == "filter" && words[0][0] != '#' {
				// This is how git lfs track writes a space.
				rules = append(rules, filterRule{strings.ReplaceAll(words[0], "[[:space:]]", " "), word == "filter=lfs"})
			}
		}
	}
	return rules
}

// inLFS follows git: the nearest folder's last matching line decides.
func (r *Repository) inLFS(filters map[string][]filterRule, file string) bool {
	for _, folder := range Folders(file) {
		names := strings.Split(strings.TrimPrefix(file[len(folder):], "/"), "/")
		for _, rule := range slices.Backward(filters[folder]) {
			pattern := []string{"**", rule.pattern}
			if strings.Contains(rule.pattern, "/") {
				pattern = strings.Split(strings.TrimPrefix(rule.pattern, "/"), "/")
			}
			if r.matchNames(pattern, names) {
				return rule.lfs
			}
		}
	}
	return false
}

// matchNames is git's matching of attribute patterns, which is not the policy's dialect: brackets and question marks are special.
func (r *Repository) matchNames(pattern, names []string) bool {
	switch {
	case !r.afford(1):
		return false
	case len(pattern) == 0 || len(names) == 0:
		return len(pattern) == len(names)
	case pattern[0] == "**":
		return len(pattern) == 1 || r.matchNames(pattern[1:], names) || r.matchNames(pattern, names[1:])
	}
	matches, _ := path.Match(pattern[0], names[0]) // a broken pattern matches nothing
	return matches && r.matchNames(pattern[1:], names[1:])
}
