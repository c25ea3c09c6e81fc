package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// patchName is the file that holds the entry's change, or empty if its type delivers none.
func (s *Store) patchName(entry Entry) string {
	if rule := s.Input.Policy.Rule(entry.Type); rule == nil || !rule.Delivers {
		return ""
	}
	return ghaw.PatchName(entry.Text("branch"))
}

// namePatch fills in the branch where a type can do without. The pull request's own isn't known offline, and the patch needs a name.
func namePatch(rule *policy.Rule, p proposal.Proposal) {
	optional := slices.ContainsFunc(rule.Fields().Keys, func(key shape.Key) bool { return key.Name == "branch" && !key.Is("required") })
	if optional && (Entry{Proposal: p}).Text("branch") == "" {
		p.Fields["branch"] = "work-tree"
	}
}

// overlay is the output's folder as it will be once a draft is saved.
type overlay struct {
	folder string
	// sources maps a name to the path of its new content, or to nothing for a file that goes.
	sources map[string]string
}

func newOverlay(folder string) *overlay {
	return &overlay{folder: folder, sources: map[string]string{}}
}

// put gives a patch the content of the change, or without one that of the patch that it had. A bundle takes its patch's place.
func (o *overlay) put(name string, change *Change, had string) {
	var source string
	isBundle := false
	switch {
	case change != nil:
		source, isBundle = change.path, change.isBundle
	case had == "":
		return
	default:
		source = filepath.Join(o.folder, had)
		if _, err := os.Stat(ghaw.BundleName(source)); err == nil {
			source, isBundle = ghaw.BundleName(source), true
		}
	}
	o.remove(name)
	if isBundle {
		name = ghaw.BundleName(name)
	}
	o.sources[name] = source
}

func (o *overlay) remove(name string) {
	if name != "" {
		o.sources[name], o.sources[ghaw.BundleName(name)] = "", ""
	}
}

func (o *overlay) forget(name string) {
	delete(o.sources, name)
	delete(o.sources, ghaw.BundleName(name))
}

// Open implements fs.FS.
func (o *overlay) Open(name string) (fs.File, error) {
	switch source, changed := o.sources[name]; {
	case !changed:
		return os.DirFS(o.folder).Open(name)
	case source == "":
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	default:
		return os.Open(source)
	}
}

func (o *overlay) keep() error {
	for name, source := range o.sources {
		path := filepath.Join(o.folder, name)
		if source == "" || source == path {
			continue
		}
		content, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		if err := replaceFile(path, content); err != nil {
			return err
		}
	}
	return nil
}

func (o *overlay) sweep() error {
	var errs []error
	for name, source := range o.sources {
		if source == "" {
			errs = append(errs, os.RemoveAll(filepath.Join(o.folder, name)))
		}
	}
	return errors.Join(errs...)
}
