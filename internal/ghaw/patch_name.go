package ghaw

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

var notInPatchName = lazy.Regexp(`[/\\:*?"<>|-]+`)

// PatchName is gh-aw's name for the file that holds a branch's change, beside the agent's output.
func PatchName(branch string) string {
	return "aw-" + strings.ToLower(strings.Trim(notInPatchName().ReplaceAllString(branch, "-"), "-")) + ".patch"
}

// BundleName is the name of the git bundle that lies beside the patch of that name, or in its place.
func BundleName(patchName string) string { return strings.TrimSuffix(patchName, ".patch") + ".bundle" }

// PatchNames are those that a branch's patch may have. gh-aw puts the repository in the name where a workflow has several.
func PatchNames(repo plan.Repo, branch string) []string {
	return []string{PatchName(branch), PatchName(string(repo) + "-" + branch)}
}

// ChangeFiles lists the patches and bundles that aren't empty.
func ChangeFiles(files fs.FS) []string {
	if files == nil {
		return nil
	}
	patches, _ := fs.Glob(files, "aw-*.patch") // the patterns are valid
	bundles, _ := fs.Glob(files, "aw-*.bundle")
	return slices.DeleteFunc(append(patches, bundles...), func(name string) bool {
		info, err := fs.Stat(files, name)
		return err != nil || !info.Mode().IsRegular() || info.Size() == 0
	})
}

// changes names each change among the files by its patch, whether that or only its bundle is there.
func changes(files fs.FS) []string {
	names := ChangeFiles(files)
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, path.Ext(name)) + ".patch"
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Claim is the branch that a proposal of code names. Repo is empty while it isn't known, and then any repository fits.
type Claim struct {
	Repo   plan.Repo
	Branch string
}

// Index finds the claim's patch among names, and prefers the one without a repository. It is -1 if there is none.
func (c Claim) Index(names []string) int {
	own := PatchNames(c.Repo, c.Branch)
	if at := slices.Index(names, own[0]); at >= 0 {
		return at
	}
	if c.Repo != "" {
		return slices.Index(names, own[1])
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, strings.TrimPrefix(own[0], "aw")) })
}

// Unclaimed lists the changes among the files that are left once each claim has taken its own, and counts the claims that found none.
func Unclaimed(files fs.FS, claims []Claim) (stray []string, unmet int) {
	stray = changes(files)
	for _, claim := range claims {
		if at := claim.Index(stray); at >= 0 {
			stray = slices.Delete(stray, at, at+1)
		} else {
			unmet++
		}
	}
	return stray, unmet
}
