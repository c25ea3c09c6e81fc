// Package protect says which files steer builds, agents or ownership, and so need a person's eye.
package protect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
	Protection protectionKey `json:"protection" key:"protected-files" is:"frontmatter" help:"What to do when a change touches a dependency manifest, agent instructions, CODEOWNERS or a top-level dot folder."`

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

// holdsPolicy reports whether a path is the running policy's file, or a folder above that.
func (k Keys) holdsPolicy(name string) bool {
	name = plan.Folded(strings.TrimSuffix(name, "/")) + "/"
	return slices.ContainsFunc(k.policyPaths, func(file string) bool { return strings.HasPrefix(plan.Folded(file)+"/", name) })
}

type protectionKey struct {
	Policy  string   `json:"policy" is:"shorthand" enum:"request-review,fallback-to-issue,blocked,allowed" help:"Ask for a review, open an issue in place of the change, refuse it, or let it pass."`
	Exclude []string `json:"exclude" help:"What is not protected: a file name, a folder that ends in /, or a path or glob that starts with /."`
}

var defaultProtectedNames = []string{
	"package.json", "package-lock.json", "yarn.lock", "pnpm-lock.yaml", "npm-shrinkwrap.json", "bun.lockb", "bunfig.toml",
	"deno.json", "deno.jsonc", "deno.lock", "go.mod", "go.sum",
	"requirements.txt", "Pipfile", "Pipfile.lock", "pyproject.toml", "setup.py", "setup.cfg", "uv.lock", "Gemfile", "Gemfile.lock",
	"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "gradle.properties",
	"mix.exs", "mix.lock", "stack.yaml", "stack.yaml.lock", "global.json", "NuGet.Config", "Directory.Packages.props",
	"CODEOWNERS", "DESIGN.md", "README.md", "CONTRIBUTING.md", "SECURITY.md", "CODE_OF_CONDUCT.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md",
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

// protects ignores case, as the file systems of macOS and Windows do.
func (k Keys) protects(name string) bool {
	names := k.ProtectedNames
	if names == nil {
		names = defaultProtectedNames
	}
	top, _, nested := strings.Cut(name, "/")
	exemptFolder := slices.ContainsFunc(k.ExemptDotFolders, func(folder string) bool { return strings.TrimSuffix(folder, "/") == top })
	// Exempting a name doesn't open a protected folder to files of that name.
	return (plan.HasName(names, path.Base(name)) || k.holdsPolicy(name)) && !slices.Contains(k.Protection.Exclude, path.Base(name)) ||
		slices.ContainsFunc(k.ProtectedPrefixes, func(prefix string) bool { return strings.HasPrefix(plan.Folded(name), plan.Folded(prefix)) }) ||
		nested && strings.HasPrefix(top, ".") && (k.DotFolders == nil || *k.DotFolders) && !exemptFolder
}

// Exempts reports whether the policy lifts the protection of a path.
func (k Keys) Exempts(name string) bool {
	rooted := func(pattern string) bool {
		pattern = strings.TrimPrefix(pattern, "/")
		return pattern == name || doublestar.MatchUnvalidated(pattern, name) || strings.HasSuffix(pattern, "/") && strings.HasPrefix(name, pattern)
	}
	return slices.ContainsFunc(k.ExemptPaths, rooted) || slices.ContainsFunc(k.Protection.Exclude, func(entry string) bool { return strings.Contains(entry, "/") && rooted(entry) })
}
