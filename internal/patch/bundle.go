package patch

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ErrMerge is the verdict on a change whose history a patch can't carry.
var ErrMerge = plan.Refuse(CodeMerge, "The change has a merge commit, which a patch can't carry. Rebase in place of merging.")

// maxBundle bounds what is read of a bundle, and what that expands to. Git puts the commits first.
const maxBundle = 8 << 20

// The types of a pack's objects, of those that are told apart here.
const (
	packCommit      = 1
	packOffsetDelta = 6
	packIDDelta     = 7
)

// HasMerge reports whether a git bundle shows a merge. A patch of the same commits leaves merges out without a trace.
// The answer guards against a mistake, and not against the bundle's author: nothing in a bundle is ever applied.
func HasMerge(bundle io.Reader) bool {
	in := bufio.NewReader(io.LimitReader(bundle, maxBundle))
	if signature, _ := in.ReadString('\n'); !strings.HasSuffix(signature, " git bundle\n") {
		return false
	}
	// One line of commits rests on at most one commit that the bundle lacks.
	prerequisites := 0
	for line := ""; line != "\n"; {
		var err error
		if line, err = in.ReadString('\n'); err != nil {
			return false
		} else if line[0] == '-' {
			prerequisites++
		}
	}
	var pack struct{ Signature, Version, Objects uint32 }
	if prerequisites > 1 || binary.Read(in, binary.BigEndian, &pack) != nil {
		return prerequisites > 1
	}
	room := int64(maxBundle)
	for range min(pack.Objects, 10*MaxCommits) {
		kind, content := readPacked(in, room)
		header, _, _ := bytes.Cut(content, []byte("\n\n"))
		if kind == packCommit && bytes.Count(header, []byte("\nparent ")) > 1 {
			return true
		} else if room -= int64(len(content)); content == nil {
			break
		}
	}
	return false
}

// readPacked gives the next object if it is a commit or a delta, which may be a commit's. Otherwise the content is nil.
func readPacked(in *bufio.Reader, room int64) (kind byte, content []byte) {
	skipNumber := func() byte {
		first, err := in.ReadByte()
		for last := first; err == nil && last&0x80 != 0; {
			last, err = in.ReadByte()
		}
		return first
	}
	switch kind = skipNumber() >> 4 & 7; kind {
	case packCommit:
	case packOffsetDelta:
		skipNumber()
	case packIDDelta:
		_, _ = in.Discard(20) // the next read meets the same end
	default:
		return kind, nil
	}
	inflated, err := zlib.NewReader(in)
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(inflated, room))
	}
	if err != nil || int64(len(content)) == room {
		return kind, nil
	}
	return kind, content
}
