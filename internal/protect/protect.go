// Package protect says which files steer builds, agents or ownership, and so need a person's eye.
package protect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// What a policy does about a change to a protected file.
const (
	Review  = "request-review"
	Issue   = "fallback-to-issue"
	Blocked = "blocked"
	Allowed = "allowed"
)

// Keys say which files steer builds, agents or ownership, and so need a person's eye.
type Keys struct {
	Protection protectionKey `json:"protection" key:"protected-files" is:"frontmatter" help:"What to do when a change touches a dependency manifest, agent instructions, CODEOWNERS or a top-level dot file or folder."`
	List       string        `json:"protected-list" default:"full" enum:"full,short" help:"With short, only gh-aw's list of file names and the top-level dot folders are protected."`

	CompiledPolicy    string   `json:"protected-files-policy" is:"compiled" enum:"request-review,fallback-to-issue,blocked,allowed" help:"What to do when a change touches a protected file."`
	ProtectedNames    []string `json:"protected-files" is:"compiled" help:"File names that are protected at any depth, in place of the default list."`
	ProtectedPrefixes []string `json:"protected-path-prefixes" is:"compiled" help:"Protected folders."`
	ExemptPaths       []string `json:"protected-files-path-exclude" is:"compiled" help:"Paths from the root that are not protected."`
	DotFolders        *bool    `json:"protect-top-level-dot-folders" is:"compiled" help:"With false, top-level folders that start with a dot are not protected."`
	ExemptDotFolders  []string `json:"protected-dot-folder-excludes" is:"compiled" help:"Dot folders that are not protected."`

	// policyPaths are where the running policy's own file lies.
	policyPaths []string
}

// ForRun also protects the file of the policy that the run follows, wherever it lies.
func (k Keys) ForRun(run *plan.Run) Keys {
	k.policyPaths = run.PolicyPaths
	return k
}

// holdsPolicy reports whether a path, in the form of OnDisk, is the running policy's file, or a folder above that.
func (k Keys) holdsPolicy(name string) bool {
	name = strings.TrimSuffix(name, "/") + "/"
	return slices.ContainsFunc(k.policyPaths, func(file string) bool { return strings.HasPrefix(OnDisk(file)+"/", name) })
}

type protectionKey struct {
	Policy  string   `json:"policy" is:"shorthand" enum:"request-review,fallback-to-issue,blocked,allowed" help:"Ask for a review, open an issue in place of the change, refuse it, or let it pass."`
	Exclude []string `json:"exclude" help:"What is not protected: a file name or a pattern for one, a folder that ends in /, or a path or glob that starts with /."`
}

// ProtectionOr is the policy's choice among the constants above, or unset if it makes none.
func (k Keys) ProtectionOr(unset string) string {
	return shape.Kebab(cmp.Or(k.Protection.Policy, k.CompiledPolicy, unset))
}

// ProtectedAmong lists the paths that are protected. Under the policy "allowed" there are none.
func (k Keys) ProtectedAmong(paths []string) []string {
	if k.ProtectionOr("") == Allowed {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !k.protects(name) || k.Exempts(name) })
}

// protects judges a path as macOS and Windows read it.
func (k Keys) protects(name string) bool {
	full := k.List != "short"
	onDisk := OnDisk(name)
	underPrefix := func(prefix string) bool { return strings.HasPrefix(onDisk, strings.ToLower(prefix)) }
	if slices.ContainsFunc(k.ProtectedPrefixes, underPrefix) || k.inProtectedFolder(name, full) || shortName.MatchString(onDisk) {
		return true
	}
	// Exempting a name doesn't open a protected folder to files of that name.
	if plan.MatchesPath(k.Protection.Exclude, path.Base(name)) {
		return false
	}
	names := k.ProtectedNames
	switch {
	case k.holdsPolicy(onDisk):
		return true
	case full:
		isTopDotFile := strings.HasPrefix(onDisk, ".") && !strings.Contains(onDisk, "/")
		return isTopDotFile || plan.MatchesAny(slices.Concat(fullList, names), path.Base(onDisk)) || plan.MatchesPath(manifestPaths, onDisk)
	case names == nil:
		names = shortList
	}
	return plan.MatchesAny(names, path.Base(onDisk))
}

func (k Keys) inProtectedFolder(name string, full bool) bool {
	folders := strings.Split(OnDisk(name), "/")
	folders = folders[:len(folders)-1]
	top, _, _ := strings.Cut(name, "/")
	exempt := slices.ContainsFunc(k.ExemptDotFolders, func(folder string) bool { return strings.TrimSuffix(folder, "/") == top })
	if len(folders) == 0 || exempt {
		return false
	}
	isSettings := func(folder string) bool { return slices.Contains(settingsFolders, folder) }
	return strings.HasPrefix(folders[0], ".") && (k.DotFolders == nil || *k.DotFolders) ||
		full && slices.ContainsFunc(folders[1:], isSettings)
}

// Exempts reports whether the policy lifts the protection of a path.
func (k Keys) Exempts(name string) bool {
	rooted := func(pattern string) bool {
		pattern = strings.TrimPrefix(pattern, "/")
		if strings.HasSuffix(pattern, "/") {
			pattern += "**"
		}
		return plan.MatchesPath([]string{pattern}, name)
	}
	return slices.ContainsFunc(k.ExemptPaths, rooted) ||
		slices.ContainsFunc(k.Protection.Exclude, func(entry string) bool { return strings.Contains(entry, "/") && rooted(entry) })
}
