package adopt

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

const actionBullet = "#   - "

// actionList matches the comments that start a lock file, up to the end of their list of actions.
var actionList = lazy.Regexp(`^\x{FEFF}?(?:#.*\n|\s*\n)*?# Custom actions used:(\r?\n)((?:` + actionBullet + `.*\n)*)`)

// listAction names our action in the header's list of actions, in place of the one that an earlier adopt named.
// The JSON in the gh-aw-manifest line stays as it is: the next compile would miss the entry, and ask for a security review.
func (a *adoption) listAction() {
	match := actionList().FindSubmatch(a.Content)
	if match == nil {
		return
	}
	newline, listed, wanted := string(match[1]), string(match[2]), a.Action.Writer(a.Runtime)
	names := func(action string) func(string) bool {
		return func(line string) bool { return slices.Contains(strings.Fields(line), action) }
	}
	lines := slices.Collect(strings.Lines(listed))
	if slices.ContainsFunc(lines, names(wanted)) {
		return
	}
	if a.adopted {
		lines = slices.DeleteFunc(lines, names(a.step.At("uses").Text()))
	}
	position, _ := slices.BinarySearch(lines, actionBullet+wanted)
	lines = slices.Insert(lines, position, actionBullet+wanted+newline)
	end := len(match[0])
	a.Content = slices.Concat(a.Content[:end-len(listed)], []byte(strings.Join(lines, "")), a.Content[end:])
	a.changed("The header lists %s among the actions used.", wanted)
}
