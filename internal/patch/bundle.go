package patch

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// objectPackOpening starts what gh-aw saves under a bundle's name when the agent's checkout lacks history:
// this line, a line of JSON that names the tip, and a pack. The patch beside it is then a dump of the objects.
const objectPackOpening = "GH-AW-OBJECT-PACK 1\n"

var wholeID = lazy.Regexp(`^[0-9a-f]{40}$`)

// Bundle is a git bundle, or one of gh-aw's object packs.
type Bundle struct {
	// Tip is the ID of its last commit.
	Tip  string
	pack *pack
	// prerequisites are the commits that it says it rests on.
	prerequisites map[string]bool
	// IsObjectPack says that the patch beside it holds no diff. dumpHash is then that file's SHA-256.
	IsObjectPack bool
	dumpHash     string
}

func badBundle(format string, args ...any) error {
	return plan.Refuse(CodeMalformed, "The bundle is malformed: "+format, args...)
}

// ReadBundle reads a bundle's header. If it has several references, branch picks one.
func ReadBundle(content, branch string) (*Bundle, error) {
	b := &Bundle{prerequisites: map[string]bool{}}
	var err error
	if rest, isObjectPack := strings.CutPrefix(content, objectPackOpening); isObjectPack {
		content, err = b.readMetadata(rest)
	} else {
		content, err = b.readHeader(content, branch)
	}
	if err != nil {
		return nil, err
	}
	if !wholeID().MatchString(b.Tip) {
		return nil, badBundle("it names no commit by its SHA-1 for the branch %q. Make it of that branch alone.", branch)
	}
	b.pack, err = openPack(content)
	return b, err
}

func (b *Bundle) readMetadata(content string) (string, error) {
	line, rest, _ := strings.Cut(content, "\n")
	var metadata struct{ Tip, PreviewHash string }
	if err := json.Unmarshal([]byte(line), &metadata); err != nil {
		return "", badBundle("it is an object pack whose second line can't be read.")
	}
	b.Tip, b.IsObjectPack, b.dumpHash = metadata.Tip, true, metadata.PreviewHash
	return rest, nil
}

func (b *Bundle) readHeader(content, branch string) (string, error) {
	header, rest, _ := strings.Cut(content, "\n\n")
	if !strings.HasPrefix(header, "# v2 git bundle\n") && !strings.HasPrefix(header, "# v3 git bundle\n") {
		return "", badBundle("it starts with %.40q, which git bundle create doesn't write.", header)
	}
	named, only, several := "", "", false
	for line := range strings.SplitSeq(header, "\n") {
		id, name, _ := strings.Cut(line, " ")
		switch {
		case strings.HasPrefix(id, "-"):
			b.prerequisites[id[1:]] = true
		case !wholeID().MatchString(id):
		case name == "refs/heads/"+branch, name == "HEAD" && named == "":
			named = id
		default:
			several, only = several || only != "" && only != id, id
		}
	}
	if several {
		only = ""
	}
	b.Tip = cmp.Or(named, only)
	return rest, nil
}

// CheckDump requires that the patch beside an object pack is as gh-aw wrote it. gh-aw redacts secrets there, and can't in the pack.
func (b *Bundle) CheckDump(dump string) error {
	if dump == "" || b.dumpHash == "" || fmt.Sprintf("%x", sha256.Sum256([]byte(dump))) == b.dumpHash {
		return nil
	}
	return plan.Refuse(CodeUnsafe, "The patch beside the object pack was altered after the pack was made, as happens when a secret is "+
		"redacted from it. The pack would still hold that secret.")
}

// HasMerge reports whether the bundle's own commits hold a merge. A patch of the same commits leaves merges out without a trace.
func (b *Bundle) HasMerge() (bool, error) {
	for id := b.Tip; ; {
		commit, err := b.commit(id)
		if commit == nil || len(commit.Parents) != 1 {
			return commit != nil && len(commit.Parents) > 1, err
		}
		id = commit.Parents[0]
	}
}

// bundled is a commit of a bundle.
type bundled struct {
	*view.Object
	message string
}

// commit is nil for one that the bundle lacks.
func (b *Bundle) commit(id string) (*bundled, error) {
	if b.prerequisites[id] {
		return nil, nil
	}
	if err := b.pack.readUntil(id); err != nil || b.pack.objects[id].kind != plumbing.CommitObject {
		return nil, err
	}
	return parseCommit(id, b.pack.objects[id].content), nil
}

// conflictNote is the comment that git leaves in a merge's message when no editor has cleaned it.
var conflictNote = lazy.Regexp(`\n# Conflicts:\n(#.*\n?)*\s*$`)

func parseCommit(id string, content []byte) *bundled {
	header, message, _ := strings.Cut(string(content), "\n\n")
	commit := &bundled{Object: &view.Object{Kind: view.CommitObject, ID: id}}
	commit.message = joinMessage("", conflictNote().ReplaceAllString(message, ""))
	for line := range strings.SplitSeq(header, "\n") {
		switch name, value, _ := strings.Cut(line, " "); {
		case !wholeID().MatchString(value):
		case name == "tree" && commit.Tree == "":
			commit.Tree = value
		case name == "parent":
			commit.Parents = append(commit.Parents, value)
		}
	}
	return commit
}
