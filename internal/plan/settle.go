package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// StepResult is how a live step ended.
type StepResult struct {
	Outcome Outcome
	Code    string
	Message string
	Receipt *Receipt
	// Omitted marks a step that has no bearing on its proposals: a fallback that wasn't needed.
	Omitted bool
}

// Settle gives every proposal its outcome. Steps without a result were only previewed.
func (p *Plan) Settle(results map[*Step]StepResult) []Item {
	items := slices.Clone(p.Items)
	for _, step := range p.Steps {
		result, ran := results[step]
		if !ran {
			result = StepResult{Outcome: Previewed}
		}
		if result.Omitted {
			continue
		}
		o := Operation{
			Description: step.Op.Describe(), Op: step.Op, Role: step.Role, Fallback: step.IsFallback, Contingent: len(step.InsteadOf) > 0,
			Outcome: result.Outcome, Code: result.Code, Message: result.Message, Receipt: result.Receipt,
		}
		if result.Outcome.Holds() {
			o.Intent = step.Intent()
		}
		standsIn := step.IsFallback && (result.Outcome.Holds() || !ran && len(step.InsteadOf) == 0)
		for _, index := range step.Serves {
			items[index].Operations = append(slices.Clip(items[index].Operations), o)
			items[index].Fallback = items[index].Fallback || standsIn
			o.Fields, o.SharedWith = nil, &step.Serves[0]
		}
	}
	for i := range items {
		if items[i].Outcome == "" {
			items[i].settle()
		}
	}
	p.citeInData(items, results)
	if !p.Fails(results) {
		// They are the last, so the others keep their places.
		items = slices.DeleteFunc(items, func(item Item) bool { return item.From == OnFailure })
	}
	return items
}

func (item *Item) settle() {
	item.Warnings = slices.Clip(item.Warnings)
	has := map[Outcome]bool{}
	var lost, skipped *Operation
	for i := range item.Operations {
		o := &item.Operations[i]
		if o.Receipt != nil {
			item.Warnings = append(item.Warnings, o.Receipt.Warnings...)
		}
		switch {
		case o.Outcome.Lost() && lost == nil:
			lost = o
		case o.Outcome == Skipped && o.Role == Main && skipped == nil:
			skipped = o
		case o.Outcome == Skipped && o.Message != "":
			item.Warnings = append(item.Warnings, o.Summary()+": "+o.Message)
		}
		has[o.Outcome] = true
	}

	receipt := item.Receipt()
	if receipt != nil {
		item.Ref, item.URL = receipt.Ref, receipt.URL
	}
	switch {
	case lost != nil:
		item.Conclude(&Verdict{Outcome: lost.Outcome, Code: lost.Code, Message: lost.Message})
		return
	case skipped != nil && receipt == nil:
		item.Conclude(&Verdict{Outcome: Skipped, Code: skipped.Code, Message: skipped.Message})
		return
	case has[Previewed]:
		item.Outcome = Previewed
	case has[Applied]:
		item.Outcome = Applied
	default:
		item.Outcome = AlreadyDone
	}
	if skipped != nil {
		item.Warnings = append(item.Warnings, skipped.Summary()+": "+skipped.Message)
	}
}

// citeInData spells out the temporary IDs in what is handed to later steps.
func (p *Plan) citeInData(items []Item, results map[*Step]StepResult) {
	bound := map[TempID]Receipt{}
	maps.Copy(bound, p.Known)
	for step, result := range results {
		if step.Defines != "" && result.Outcome.Holds() {
			bound[step.Defines] = *result.Receipt
		}
	}
	for i := range items {
		item := &items[i]
		if item.Outcome != Recorded || item.Data == nil {
			continue
		}
		item.Data = CitePattern.ReplaceAllFunc(item.Data, func(cite []byte) []byte {
			id := TempID(bytes.ToLower(cite[1:]))
			receipt, ok := bound[cmp.Or(p.Aliases[id], id)]
			if !ok {
				return cite
			}
			quoted, _ := json.Marshal(receipt.Cite(item.Repo)) // a string always encodes
			return quoted[1 : len(quoted)-1]
		})
	}
}

// Progress is the line for a step that has just ended.
func (s *Step) Progress(result StepResult) string {
	return fmt.Sprintf("%s (proposal %d): %s", s.Op.Describe().Summary(), s.Serves[0], result.Outcome)
}
