package ghaw

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

var notInPatchName = regexp.MustCompile(`[/\\:*?"<>|-]+`)

// PatchName is gh-aw's name for the file that holds a branch's change, beside the agent's output.
func PatchName(branch string) string {
	return "aw-" + strings.ToLower(strings.Trim(notInPatchName.ReplaceAllString(branch, "-"), "-")) + ".patch"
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
