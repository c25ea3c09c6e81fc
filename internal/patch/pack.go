package patch

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// maxObjects bounds a pack's objects. What they expand to is bounded by maxContent.
const maxObjects = 100_000

type packed struct {
	kind    plumbing.ObjectType
	content []byte
}

// delta is an object that waits for the one that it is stated against.
type delta struct {
	offset       int64
	instructions []byte
}

// pack holds the objects of a git pack. It is thin: a delta may build on an object that only GitHub has.
// go-git's own parser needs all of those beforehand, and bounds nothing, so we drive its scanner.
type pack struct {
	scanner *packfile.Scanner
	unread  uint32
	room    int64

	objects  map[string]packed
	byOffset map[int64]packed
	// Deltas wait for an offset in the pack, or for an ID.
	onOffset map[int64][]delta
	onID     map[string][]delta
}

var errPackTooLarge = plan.Refuse(CodeTooLarge, "The bundle expands to more than %d MiB or %d objects. "+
	"Leave out the history that GitHub has, as in git bundle create FILE HEAD --not --remotes.", maxContent>>20, maxObjects)

func openPack(content string) (*pack, error) {
	p := &pack{
		scanner: packfile.NewScanner(strings.NewReader(content)), room: maxContent, objects: map[string]packed{},
		byOffset: map[int64]packed{}, onOffset: map[int64][]delta{}, onID: map[string][]delta{},
	}
	var err error
	if _, p.unread, err = p.scanner.Header(); err != nil {
		return nil, brokenPack(err)
	}
	if p.unread > maxObjects {
		return nil, errPackTooLarge
	}
	return p, nil
}

func brokenPack(err error) error {
	return badBundle("its pack can't be read: %.200v. It may have been cut off.", err)
}

// readUntil reads on until it has the object, or to the end. Git puts the commits first.
func (p *pack) readUntil(id string) error {
	for ; p.unread > 0 && p.objects[id].content == nil; p.unread-- {
		if err := p.readOne(); err != nil {
			return err
		}
	}
	return nil
}

func (p *pack) readOne() error {
	header, err := p.scanner.NextObjectHeader()
	if err != nil {
		return brokenPack(err)
	}
	if header.Length < 0 || header.Length > p.room {
		return errPackTooLarge
	}
	p.room -= header.Length
	// The scanner stops at the stated length.
	content := &cappedBuffer{content: make([]byte, 0, header.Length), room: int(header.Length)}
	if _, _, err := p.scanner.NextObject(content); err != nil {
		return brokenPack(err)
	}
	waiting := delta{header.Offset, content.content}
	switch header.Type {
	case plumbing.OFSDeltaObject:
		p.onOffset[header.OffsetReference] = append(p.onOffset[header.OffsetReference], waiting)
		return p.release(p.byOffset[header.OffsetReference], "", header.OffsetReference)
	case plumbing.REFDeltaObject:
		base := header.Reference.String()
		p.onID[base] = append(p.onID[base], waiting)
		return p.release(p.objects[base], base, -1)
	default:
		return p.add(header.Offset, packed{header.Type, content.content})
	}
}

func (p *pack) add(offset int64, object packed) error {
	id := plumbing.ComputeHash(object.kind, object.content).String()
	p.objects[id], p.byOffset[offset] = object, object
	return p.release(object, id, offset)
}

// release builds the objects that wait for base, if that is here.
func (p *pack) release(base packed, id string, offset int64) error {
	if base.content == nil {
		return nil
	}
	waiting := slices.Concat(p.onID[id], p.onOffset[offset])
	delete(p.onID, id)
	delete(p.onOffset, offset)
	for _, d := range waiting {
		// A delta starts with the sizes of its base and its result.
		_, length := binary.Uvarint(d.instructions)
		size, _ := binary.Uvarint(d.instructions[max(length, 0):])
		if size > uint64(p.room) {
			return errPackTooLarge
		}
		p.room -= int64(size)
		content, err := packfile.PatchDelta(base.content, d.instructions)
		if err != nil {
			return brokenPack(err)
		}
		if content == nil {
			content = []byte{}
		}
		if err := p.add(d.offset, packed{base.kind, content}); err != nil {
			return err
		}
	}
	return nil
}

// bases lists the objects that deltas still wait for.
func (p *pack) bases() []string { return slices.Sorted(maps.Keys(p.onID)) }

// complete builds the objects that wait for one that find has.
func (p *pack) complete(find func(id string) (packed, bool)) error {
	for _, id := range p.bases() {
		if base, found := find(id); found {
			if err := p.release(base, id, -1); err != nil {
				return err
			}
		}
	}
	return nil
}
