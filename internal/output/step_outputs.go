package output

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// FirstReceipt is that of the first item that was written as proposed, or nil.
func FirstReceipt(items []plan.Item) *plan.Receipt {
	for _, item := range items {
		if receipt := item.Receipt(); receipt != nil && !item.Fallback {
			return receipt
		}
	}
	return nil
}

// AnyHolds is the Outputs hook of a type whose one step output says whether any proposal took effect.
func AnyHolds[O any](output string) func(O, *plan.Run, []plan.Item) map[string]string {
	return func(_ O, _ *plan.Run, items []plan.Item) map[string]string {
		return map[string]string{output: strconv.FormatBool(slices.ContainsFunc(items, func(item plan.Item) bool {
			return item.Outcome.Holds()
		}))}
	}
}

// RecordedData lists what the items hand on. One that was only previewed hands on nothing.
func RecordedData(items []plan.Item) []json.RawMessage {
	data := []json.RawMessage{}
	for _, item := range items {
		if item.Outcome == plan.Recorded {
			data = append(data, item.Data)
		}
	}
	return data
}

// Held is a main operation whose result is on GitHub.
type Held[O plan.Op] struct {
	Op      O
	Receipt *plan.Receipt
}

// HeldOperations lists those of one kind among the items', in order.
func HeldOperations[O plan.Op](items ...plan.Item) []Held[O] {
	var held []Held[O]
	for _, item := range items {
		for _, operation := range item.Operations {
			if typed, is := operation.Op.(O); is && operation.Role == plan.Main && operation.Outcome.Holds() {
				held = append(held, Held[O]{typed, operation.Receipt})
			}
		}
	}
	return held
}
