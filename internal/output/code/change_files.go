package code

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// maxFile bounds a patch before its excluded files are dropped, and a bundle, which may hold the base branch's commits too.
const maxFile = 64 << 20

// readChange finds and reads the change of a branch. It has no commits if the agent changed nothing.
// A bundle is used only where the patch won't do: threat detection has read the patch, and it can be judged offline.
func readChange(c output.Context, keys changeKeys, branch, claimedBase string) (*change, error) {
	ch := &change{changeKeys: keys}
	var err error
	if ch.file, err = findPatch(c, branch); err != nil {
		return nil, err
	}
	bundleErr := ch.readBundle(c, branch)
	switch {
	case ch.bundle != nil:
		return ch, bundleErr
	case bundleErr != nil && (!plan.HasCode(bundleErr, patch.CodeMalformed) || !hasContent(c, ch.file)):
		return nil, bundleErr
	}
	text, err := readFile(c, ch.file, ch.sizeBeforeExclusions())
	if errors.Is(err, bounded.ErrTooLarge) {
		return nil, ch.tooLarge()
	} else if err != nil {
		return nil, err
	}
	if ch.Patch, err = patch.Parse(text); err != nil {
		return nil, cmp.Or(bundleErr, err)
	}
	ch.Base = cmp.Or(ch.Base, strings.ToLower(claimedBase))
	ch.exclude(c)
	ch.stated.Hash = plan.Hash(append(ch.Paths(), ch.Base, text)...)
	return ch, nil
}

// readBundle takes the bundle beside the patch, if the change needs it.
func (ch *change) readBundle(c output.Context, branch string) error {
	name := ghaw.BundleName(ch.file)
	content, err := readFile(c, name, maxFile)
	if errors.Is(err, bounded.ErrTooLarge) {
		return plan.Refuse(patch.CodeTooLarge, "The bundle %s can't be read: %v. Leave out the history that GitHub has, "+
			"as in git bundle create FILE HEAD --not --remotes.", name, err)
	} else if err != nil || content == "" {
		return err
	}
	bundle, err := patch.ReadBundle(content, branch)
	if err != nil {
		return err
	}
	merges, err := bundle.HasMerge()
	if err != nil || !merges && !bundle.IsObjectPack && hasContent(c, ch.file) {
		return err
	}
	if bundle.IsObjectPack {
		dump, err := readFile(c, ch.file, 2*maxFile)
		if err = cmp.Or(err, bundle.CheckDump(dump)); err != nil {
			return err
		}
	}
	// The tip's ID covers all that a bundle holds.
	ch.bundle, ch.file, ch.stated.Hash = bundle, name, plan.Hash("bundle", bundle.Tip)
	return nil
}

func (k changeKeys) sizeBeforeExclusions() int {
	if len(k.ExcludedFiles) > 0 || k.ExcludeLockFiles {
		return maxFile
	}
	return k.MaxPatchSize << 10
}

// findPatch gives the name of the patch, whether that or only its bundle exists, or neither.
func findPatch(c output.Context, branch string) (string, error) {
	names := ghaw.PatchNames(c.Target.Repo, branch)
	found := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return fileSize(c, name) < 0 && fileSize(c, ghaw.BundleName(name)) < 0
	})
	if len(found) > 1 {
		return "", plan.Refuse("patch-ambiguous", "Both %s and %s could be the patch. Keep one.", found[1], found[0])
	}
	return append(found, names[0])[0], nil
}

// fileSize is -1 for what is no regular file.
func fileSize(c output.Context, name string) int64 {
	if c.Run.Files == nil {
		return -1
	}
	info, err := fs.Stat(c.Run.Files, name)
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return info.Size()
}

func hasContent(c output.Context, name string) bool { return fileSize(c, name) > 0 }

// readFile is empty for a file that isn't there.
func readFile(c output.Context, name string, limit int) (string, error) {
	if fileSize(c, name) < 0 {
		return "", nil
	}
	file, err := c.Run.Files.Open(name)
	if err != nil {
		return "", err
	}
	text, err := bounded.Read(file, limit, "a change")
	if err = errors.Join(err, file.Close()); err != nil && !errors.Is(err, bounded.ErrTooLarge) {
		return "", plan.Refuse(patch.CodeMalformed, "%s can't be read: %v.", name, err)
	}
	return text, err
}

// checkNotMislaid refuses a proposal that has no patch while one lies unclaimed: that is work which would be lost.
func (ch *change) checkNotMislaid(c output.Context) error {
	others := c.UnclaimedChanges()
	if len(others) == 0 || hasContent(c, ch.file) {
		return nil
	}
	return plan.Refuse("patch-unclaimed", "The proposal's branch calls for the patch %s, which is missing or empty, and no proposal "+
		"claims %s. Give the branch and the patch the same name.", ch.file, patch.Quoted(others))
}

// nothingChanged is the verdict on a proposal without a change.
func (ch *change) nothingChanged(c output.Context) error {
	seen := "The patch " + ch.file + " changes nothing."
	if fileSize(c, ch.file) < 0 {
		seen = "There is no change: no file " + ch.file + " lies beside the agent's output."
	}
	switch ch.IfNoChanges {
	case "error":
		return plan.Refuse("no-changes", "%s The policy sets if-no-changes: error.", seen)
	case "ignore":
		c.RecordData(seen, nil)
		return nil
	}
	return plan.Skip("no-changes", "%s", seen)
}
