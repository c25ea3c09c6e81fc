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
		return map[string]string{output: strconv.FormatBool(slices.ContainsFunc(items, func(item plan.Item) bool { return item.Outcome.Holds() }))}
	}
}

// DescribedAs is the value of the first field of this name among the operations, or empty.
func DescribedAs(name string, operations ...plan.Operation) string {
	for _, o := range operations {
		if at := slices.IndexFunc(o.Fields, func(field plan.Field) bool { return field.Name == name }); at >= 0 {
			return o.Fields[at].Value
		}
	}
	return ""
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

// KeepLast is for a type whose step outputs have room for one proposal.
func KeepLast(own []*Context, what string) {
	last := own[len(own)-1]
	for _, c := range own[:len(own)-1] {
		c.Item.Conclude(plan.Skip("superseded", "Proposal %d takes its place, since a run hands on only %s.", last.Item.Index, what))
	}
}

// HeldOperations lists the main operations of the items whose receipts are of the kind, in order.
func HeldOperations(items []plan.Item, kind plan.Kind) []plan.Operation {
	var held []plan.Operation
	for _, item := range items {
		held = append(held, slices.DeleteFunc(slices.Clone(item.Operations), func(o plan.Operation) bool {
			return o.Role != plan.Main || !o.Outcome.Holds() || o.Receipt.Kind != kind
		})...)
	}
	return held
}
