package patch

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
)

const (
	maxPath  = 4096
	maxDepth = 64
)

// pathFault completes "a path which …" for one that must not be written. It is empty for a good one.
func pathFault(path string) string {
	switch {
	case len(path) > maxPath || strings.Count(path, "/") >= maxDepth:
		return "is over the limit of 4,096 bytes or 64 levels"
	case !utf8.ValidString(path) || strings.ContainsRune(path, 0):
		return "is not text in UTF-8, as GitHub's API needs"
	}
	// Windows takes a backslash for a separator too.
	for part := range strings.SplitSeq(strings.ReplaceAll(path, `\`, "/"), "/") {
		switch {
		case part == "" || part == "." || part == "..":
			return "leaves the tree, or is not in its plain form"
		case isGitFolder(part):
			return "enters git's own folder"
		}
	}
	return ""
}

// checkLink requires that a symbolic link stays in the tree, and out of git's own folder.
func checkLink(path, target string) error {
	refuse := func(fault string) error {
		return plan.Refuse(CodeUnsafe, "The patch makes %q a symbolic link to %.200q, which %s.", path, target, fault)
	}
	if absolute().MatchString(target) {
		return refuse("is outside the tree")
	}
	depth, named := strings.Count(path, "/"), false
	for part := range strings.SplitSeq(strings.ReplaceAll(target, `\`, "/"), "/") {
		switch {
		case part == "" || part == ".":
		case isGitFolder(part):
			return refuse("is in git's own folder")
		case part != "..":
			named = true
		case named:
			// The name before it may be a link too.
			return refuse("can lead outside the tree, since it has .. after a name")
		case depth == 0:
			return refuse("is outside the tree")
		default:
			depth--
		}
	}
	return nil
}

var absolute = lazy.Regexp(`^([/\\]|[A-Za-z]:)`)

func isGitFolder(name string) bool {
	return protect.OnDisk(name) == ".git" || protect.OnDisk(name) == "git~1"
}

// split gives a path's folder, which is empty for the root, and its name.
func split(path string) (folder, name string) {
	at := strings.LastIndexByte(path, '/')
	return path[:max(at, 0)], path[at+1:]
}

// Folders lists the folders above a path, from its own up to the root, which is the empty path.
func Folders(path string) []string {
	var folders []string
	for path != "" {
		path, _ = split(path)
		folders = append(folders, path)
	}
	return folders
}

// maxListed bounds the paths that a message or a notice names.
const maxListed = 20

// Listed names the first few paths, each as show spells it.
func Listed(paths []string, show func(string) string) string {
	var shown []string
	for _, path := range paths[:min(len(paths), maxListed)] {
		shown = append(shown, show(fmt.Sprintf("%.150s", path)))
	}
	if len(paths) > maxListed {
		shown = append(shown, fmt.Sprintf("and %d more", len(paths)-maxListed))
	}
	return strings.Join(shown, ", ")
}

// Quoted names the first few paths, for a message.
func Quoted(paths []string) string { return Listed(paths, strconv.Quote) }
