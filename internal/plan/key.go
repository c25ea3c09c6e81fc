package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Key identifies one piece of work within one run, whatever the attempt.
// It is hidden in what we post, so that a later attempt finds it.
// The format is stored data: see docs/guarantees.md before changing it.
type Key struct {
	run, work string
}

// KeyOpening starts the hidden comment that holds a key.
const KeyOpening = "<!-- safe-outputs-key: "

// RunKey is the root of the keys of a workflow run.
func RunKey(source Repo, runID string) Key {
	return Key{run: Hash(strings.ToLower(string(source)), runID)[:16]}
}

// Derive gives the key of a piece of work within k.
func (k Key) Derive(parts ...string) Key {
	return Key{run: k.run, work: Hash(append([]string{k.run, k.work}, parts...)...)[:32]}
}

// Short is enough of the key to make a name unique, such as a branch's.
func (k Key) Short() string { return k.work[:16] }

func (k Key) String() string { return "v1." + k.run + "." + k.work }

// Marker is the key as a hidden Markdown comment.
func (k Key) Marker() string { return KeyOpening + k.String() + " -->" }

// In reports whether text carries this key where we put keys, and not in a quote or in code. See view.Ours.
func (k Key) In(text string) bool { return sanitize.HasHiddenLine(text, k.Marker()) }

// RunIn reports whether text carries any key of the same run.
func (k Key) RunIn(text string) bool { return sanitize.HasHiddenLine(text, KeyOpening+"v1."+k.run+".") }

// Hash is the SHA-256 of parts, in hex. Lengths are hashed too, so parts can't run into each other.
func Hash(parts ...string) string {
	sum := sha256.New()
	for _, part := range parts {
		// A hash never fails to write. A patch may be large, so it is copied in pieces.
		_, _ = fmt.Fprintf(sum, "%d:", len(part))
		for ; part != ""; part = part[min(len(part), 1<<16):] {
			sum.Write([]byte(part[:min(len(part), 1<<16)]))
		}
	}
	return hex.EncodeToString(sum.Sum(nil))
}
