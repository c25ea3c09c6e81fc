package issue

import (
	"math/bits"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// plainTitle is a title without its case and spacing, made once to be compared with thousands.
type plainTitle struct {
	chars []rune
	// pairs has a bit for each pair of neighbouring characters.
	pairs [4]uint64
}

var plainTitles sync.Map

func plain(title string) *plainTitle {
	known, _ := plainTitles.Load(title)
	if made, ok := known.(*plainTitle); ok {
		return made
	}
	made := &plainTitle{chars: []rune(strings.Join(strings.Fields(strings.ToLower(title)), " "))}
	for i := 1; i < len(made.chars); i++ {
		bit := uint8(made.chars[i-1]*31 + made.chars[i]) //nolint:gosec // it is a hash
		made.pairs[bit/64] |= 1 << (bit % 64)
	}
	plainTitles.Store(title, made)
	return made
}

// within reports whether that many edits turn one title into the other.
func (t *plainTitle) within(edits int, other *plainTitle) bool {
	// An edit breaks two pairs at most, which rules out most titles at a glance.
	lost := 0
	for i, pairs := range t.pairs {
		lost += bits.OnesCount64(pairs &^ other.pairs[i])
	}
	return lost <= 2*edits && shape.Distance(t.chars, other.chars, edits) <= edits
}
