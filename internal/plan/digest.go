package plan

import "strconv"

// Digest identifies the plan's intent: for each accepted proposal its type, target and cleaned content.
// Footers, times, staged flags and what is already done don't count, so it survives an approval's delay.
func (p *Plan) Digest() string {
	intents := make([][]string, len(p.Items))
	for _, step := range p.Steps {
		if step.Role != Main || len(step.InsteadOf) > 0 {
			continue
		}
		intent := step.Op.Describe().intent()
		for _, index := range step.Serves {
			intents[index] = append(intents[index], intent)
		}
	}
	var accepted []string
	for index, item := range p.Items {
		if item.Outcome == "" || item.Outcome == Recorded || item.Outcome == Previewed {
			accepted = append(accepted, Hash(item.Type, string(item.TemporaryID), string(item.Data), Hash(intents[index]...)))
		}
	}
	return "sha256:" + Hash(accepted...)
}

func (d Description) intent() string {
	parts := []string{d.Kind, d.Target.String(), strconv.Itoa(len(d.Related))}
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
