package ghaw

import (
	"regexp"
	"strings"
)

var notInPatchName = regexp.MustCompile(`[/\\:*?"<>|-]+`)

// PatchName is gh-aw's name for the file that holds a branch's change, beside the agent's output.
func PatchName(branch string) string {
	return "aw-" + strings.ToLower(strings.Trim(notInPatchName.ReplaceAllString(branch, "-"), "-")) + ".patch"
}

// BundleName is the name of the git bundle that lies beside the patch of that name, or in its place.
func BundleName(patchName string) string { return strings.TrimSuffix(patchName, ".patch") + ".bundle" }
