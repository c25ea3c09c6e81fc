package ghaw

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

var notInPatchName = lazy.Regexp(`[/\\:*?"<>|-]+`)

// PatchName is gh-aw's name for the file that holds a branch's change, beside the agent's output.
func PatchName(branch string) string {
	return "aw-" + strings.ToLower(strings.Trim(notInPatchName().ReplaceAllString(branch, "-"), "-")) + ".patch"
}

// BundleName is the name of the git bundle that lies beside the patch of that name, or in its place.
func BundleName(patchName string) string { return strings.TrimSuffix(patchName, ".patch") + ".bundle" }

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

// Changes names each change among the files by its patch, whether that or only its bundle is there.
func Changes(files fs.FS) []string {
	names := ChangeFiles(files)
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, path.Ext(name)) + ".patch"
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IndexOfPatch finds a branch's patch among names, or else one that has a repository before the branch. It is -1 without either.
func IndexOfPatch(names []string, branch string) int {
	own := PatchName(branch)
	if at := slices.Index(names, own); at >= 0 {
		return at
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, strings.TrimPrefix(own, "aw")) })
}
