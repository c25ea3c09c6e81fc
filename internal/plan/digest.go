package plan

import (
	"slices"
	"strconv"
)

// Digest identifies the plan's intent: for each accepted proposal, its type and every step that it and the policy decide.
// Footers, times, staged flags and what is already done don't count, so it survives an approval's delay.
func (p *Plan) Digest() string {
	return "sha256:" + Hash(slices.DeleteFunc(p.ItemDigests(), func(digest string) bool { return digest == "" })...)
}

// ItemDigests gives each proposal's part of the digest, which is empty for one that isn't accepted.
func (p *Plan) ItemDigests() []string {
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
