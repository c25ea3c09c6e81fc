package patch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// edit gives a file's new content, which is never nil.
func (a *applier) edit(file File, before []byte) ([]byte, error) {
	diffs, err := parseDiffs(file.text)
	if err != nil {
		return nil, err
	}
	diff := diffs[0]
	if diff.BinaryFragment != nil {
		return a.editBinary(file, diff, before)
	}
	size := len(before)
	for _, hunk := range diff.TextFragments {
		for _, line := range hunk.Lines {
			switch line.Op {
			case gitdiff.OpAdd:
				size += len(line.Line)
			case gitdiff.OpDelete:
				size -= len(line.Line)
			case gitdiff.OpContext:
			}
		}
	}
	e := editor{repo: a.repo, rest: before, line: 1, done: make([]byte, 0, max(size, 0))}
	for i, hunk := range diff.TextFragments {
		if fault := e.apply(hunk); fault != "" {
			ranges, _, _ := strings.Cut(hunk.Header(), " @@")
			return nil, a.misfit(file, "hunk %d (%s @@) %s", i+1, ranges, fault)
		}
	}
	return append(e.done, e.rest...), nil
}

// editor applies text hunks by git's rules for moved lines and the end of a file, which gitdiff's own applier lacks.
type editor struct {
	repo       *Repository
	done, rest []byte
	// line is the number that the patch gives to the first line of rest.
	line int64
}

// apply says what is wrong with a hunk that doesn't fit.
func (e *editor) apply(hunk *gitdiff.TextFragment) (fault string) {
	var old []byte
	for _, line := range hunk.Lines {
		if line.Old() {
			old = append(old, line.Line...)
		}
	}
	start := hunk.OldPosition
	if hunk.OldLines == 0 {
		start++ // the position is then that of the line before
	}
	// A hunk without lines of context after it was made at the end of the file.
	atEnd := hunk.TrailingContext == 0 || !bytes.HasSuffix(old, newline)
	places := e.places(old, start, atEnd, hunk.LeadingContext > 0)
	if len(places) > 1 {
		return fmt.Sprintf("doesn't match at line %d, and matches in several other places", start)
	}
	mismatch := fmt.Sprintf("doesn't match at line %d", start)
	if len(places) == 0 {
		return mismatch
	}
	e.done, e.rest = append(e.done, e.rest[:places[0]]...), e.rest[places[0]+len(old):]
	e.line = start + hunk.OldLines
	for _, line := range hunk.Lines {
		if !line.New() {
			continue
		}
		if e.midLine() {
			return mismatch
		}
		e.done = append(e.done, line.Line...)
	}
	if len(e.rest) > 0 && e.midLine() {
		return mismatch
	}
	return ""
}

var newline = []byte("\n")

// places gives the offset at which the lines old stand, if that is the stated line. Otherwise it gives up to two others.
func (e *editor) places(old []byte, stated int64, atEnd, mayMove bool) []int {
	at, line := 0, e.line
	for ; line < stated && at < len(e.rest); line++ {
		at += cmp.Or(bytes.IndexByte(e.rest[at:], '\n')+1, len(e.rest)-at)
	}
	if line == stated && bytes.HasPrefix(e.rest[at:], old) && (!atEnd || at+len(old) == len(e.rest)) {
		return []int{at}
	}
	if !mayMove || !e.repo.afford(len(e.rest)/bytesPerStep) {
		return nil
	}
	var places []int
	from := 0
	if atEnd {
		from = max(len(e.rest)-len(old), 0)
	}
	for ; len(places) < 2 && e.repo.afford(len(old)/bytesPerStep+1); from++ {
		found := bytes.Index(e.rest[from:], old)
		if found < 0 {
			return places
		}
		from += found
		if from == 0 || e.rest[from-1] == '\n' {
			places = append(places, from)
		}
	}
	if len(places) < 2 {
		return nil // the search was cut short
	}
	return places
}

// bytesPerStep is how many bytes can be searched in the time that one line takes to compare.
const bytesPerStep = 64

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

func (a *applier) editBinary(file File, diff *gitdiff.File, before []byte) ([]byte, error) {
	after := &cappedBuffer{content: []byte{}, room: min(len(before)+a.room, maxContent)}
	err := errFull
	if diff.BinaryFragment.Size <= int64(after.room) {
		err = gitdiff.Apply(after, bytes.NewReader(before), diff, gitdiff.WithMaxBinaryFragmentBytes(-1))
	}
	switch {
	case errors.Is(err, errFull):
		return nil, plan.Refuse(CodeTooLarge, "The binary hunk of %q expands past max-patch-size. Leave the file out, "+
			"or raise the limit.", file.Name())
	case err != nil:
		return nil, malformed("the binary hunk of %q is corrupt: %v.", file.Name(), err)
	}
	a.room -= max(len(after.content)-len(before), 0)
	return after.content, nil
}
