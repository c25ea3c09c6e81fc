package patch

import (
	"bytes"
	"errors"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// edit gives a file's new content, which is never nil.
func (a *applier) edit(file File, before []byte) ([]byte, error) {
	if file.diff.BinaryFragment != nil {
		return a.editBinary(file, before)
	}
	e := editor{rest: before, line: 1, done: make([]byte, 0, len(before)+file.Size)}
	for i, hunk := range file.diff.TextFragments {
		if !e.apply(hunk) {
			ranges, _, _ := strings.Cut(hunk.Header(), " @@")
			return nil, a.misfit(file, "hunk %d (%s @@) doesn't match line %d", i+1, ranges, e.line)
		}
	}
	return append(e.done, e.rest...), nil
}

// editor applies text hunks by git's rules for the end of a file, which gitdiff's own applier lacks.
type editor struct {
	done, rest []byte
	// line is the number of the first line of rest.
	line int64
}

func (e *editor) next() []byte {
	if at := bytes.IndexByte(e.rest, '\n'); at >= 0 {
		return e.rest[:at+1]
	}
	return e.rest
}

func (e *editor) apply(hunk *gitdiff.TextFragment) bool {
	start := hunk.OldPosition
	if hunk.OldLines == 0 {
		start++ // the position is then that of the line before
	}
	for ; e.line < start && len(e.rest) > 0; e.line++ {
		kept := e.next()
		e.done, e.rest = append(e.done, kept...), e.rest[len(kept):]
	}
	if e.line != start {
		return false
	}
	for _, line := range hunk.Lines {
		if line.Old() {
			if len(e.rest) == 0 || string(e.next()) != line.Line {
				return false
			}
			e.rest, e.line = e.rest[len(line.Line):], e.line+1
		}
		if line.New() {
			if e.midLine() {
				return false
			}
			e.done = append(e.done, line.Line...)
		}
	}
	// A hunk without lines of context after it was made at the end of the file.
	return len(e.rest) == 0 || hunk.TrailingContext > 0 && !e.midLine()
}

func (e *editor) midLine() bool { return len(e.done) > 0 && e.done[len(e.done)-1] != '\n' }

var errFull = errors.New("full")

// cappedBuffer takes no more than room bytes.
type cappedBuffer struct {
	content []byte
	room    int
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if len(b.content)+len(more) > b.room {
		return 0, errFull
	}
	b.content = append(b.content, more...)
	return len(more), nil
}

func (a *applier) editBinary(file File, before []byte) ([]byte, error) {
	after := &cappedBuffer{content: []byte{}, room: min(len(before)+a.MaxGrowth, maxContent)}
	err := errFull
	if file.diff.BinaryFragment.Size <= int64(after.room) {
		err = gitdiff.Apply(after, bytes.NewReader(before), file.diff, gitdiff.WithMaxBinaryFragmentBytes(-1))
	}
	switch {
	case errors.Is(err, errFull):
		return nil, plan.Refuse(CodeTooLarge, "The binary hunk of %q expands past max-patch-size. Leave the file out, or raise the limit.", file.Name())
	case err != nil:
		return nil, malformed("the binary hunk of %q is corrupt: %v.", file.Name(), err)
	}
	a.MaxGrowth -= max(len(after.content)-len(before), 0)
	return after.content, a.Screen(file.Name(), after.content)
}
