package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ComputeDigest identifies the plan's intent: for each accepted proposal, its type and every step that it and the policy decide.
// Footers, times, staged flags and what is already done don't count, so it survives an approval's delay.
// A short hint of each proposal's part follows the hash, so that a mismatch can say where it lies.
func (p *Plan) ComputeDigest() string {
	parts := p.itemDigests()
	for len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1] // chores come last, and a re-run may have none
	}
	var hints strings.Builder
	for _, part := range parts[:min(len(parts), maxHints)] {
		hints.WriteString(cmp.Or(part, noHint)[:len(noHint)])
	}
	hash := Hash(slices.DeleteFunc(parts, func(part string) bool { return part == "" })...)
	return strings.TrimSuffix("sha256:"+hash+"."+hints.String(), ".")
}

const (
	maxHints = 50
	noHint   = "0000"
)

// DigestPattern matches a digest, with or without its hints.
var DigestPattern = regexp.MustCompile(`^sha256:[0-9a-f]{64}(\.([0-9a-f]{4})+)?$`)

// Matches reports whether the plan, as it stands, is the one that a digest names.
func (p *Plan) Matches(expected string) bool {
	hash, _, _ := strings.Cut(p.ComputeDigest(), ".")
	expectedHash, _, _ := strings.Cut(expected, ".")
	return hash == expectedHash
}

// HintsAccepted reports whether a digest's hints say that its plan accepted a proposal. They cover only the first few.
func HintsAccepted(digest string, index int) bool {
	_, hints, _ := strings.Cut(digest, ".")
	return hintAt(hints, index) != noHint
}

func hintAt(hints string, index int) string {
	if end := (index + 1) * len(noHint); end <= len(hints) {
		return hints[end-len(noHint) : end]
	}
	return noHint
}

// Mismatch says how the plan's digest differs from an expected one. It is empty if they are of the same plan.
func (p *Plan) Mismatch(expected string) string {
	hash, hints, _ := strings.Cut(p.Digest, ".")
	expectedHash, expectedHints, _ := strings.Cut(expected, ".")
	if hash == expectedHash {
		return ""
	}
	var changes []string
	for index := 0; expectedHints != "" && index*len(noHint) < max(len(hints), len(expectedHints)); index++ {
		switch now, then := hintAt(hints, index), hintAt(expectedHints, index); {
		case now == then:
		case index >= len(p.Items):
			changes = append(changes, fmt.Sprintf("Proposal %d of the preview is missing.", index))
		case now == noHint:
			item := p.Items[index]
			changes = append(changes, fmt.Sprintf("Proposal %d (%s) was accepted in the preview, and now %s.",
				index, item.Type, item.Outcome.Predicate()))
		case then == noHint:
			changes = append(changes, fmt.Sprintf("Proposal %d (%s) was not accepted in the preview.", index, p.Items[index].Type))
		default:
			changes = append(changes, fmt.Sprintf("Proposal %d (%s) has changed since the preview.", index, p.Items[index].Type))
		}
	}
	return cmp.Or(strings.Join(changes, " "), "The plan has changed since the preview.")
}

// itemDigests gives each proposal's part of the digest, which is empty for one that isn't accepted.
func (p *Plan) itemDigests() []string {
	intents := make([][]string, len(p.Items))
	for _, step := range p.Steps {
		if step.Incidental {
			continue
		}
		intent := step.Intent()
		for _, index := range step.Serves {
			intents[index] = append(intents[index], intent)
		}
	}
	digests := make([]string, len(p.Items))
	for index, item := range p.Items {
		if !item.Chore && (item.Outcome == "" || item.Outcome == Recorded || item.Outcome == Previewed) {
			// The order of steps can depend on what is done already.
			all := slices.Sorted(slices.Values(slices.Concat(intents[index], item.Intents)))
			digests[index] = Hash(item.Type, string(item.TemporaryID), string(item.Data), Hash(all...))
		}
	}
	return digests
}

// Intent is a hash of all that the step would write, but for its incidental fields.
func (s *Step) Intent() string {
	d := s.Op.Describe()
	parts := []string{d.Kind, strconv.FormatBool(len(s.InsteadOf) > 0), d.Target.String(), strconv.Itoa(len(d.Related))}
	for _, ref := range d.Related {
		parts = append(parts, ref.String())
	}
	for _, field := range d.Fields {
		switch {
		case field.Incidental:
		case field.Body != nil:
			parts = append(parts, field.Name, field.Body.Text)
		default:
			parts = append(parts, field.Name, field.Value)
		}
	}
	return Hash(parts...)
}
