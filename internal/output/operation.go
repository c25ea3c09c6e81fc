package output

import (
	"cmp"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
)

// OperationKeys are the policy keys of a type that edits a text which people may have written.
type OperationKeys struct {
	Operation         op.BodyOperation   `json:"operation" alias:"default-operation" enum:"append,prepend,replace,replace-island" help:"Where the text goes, whatever a proposal says. With replace, a proposal may still choose another. Without the key, the text is appended unless a proposal says prepend or replace-island."`
	AllowedOperations []op.BodyOperation `json:"allowed-operations" enum:"append,prepend,replace,replace-island" help:"If set, the operations that a proposal may choose in place of the policy's own."`
}

// Choices lists what a proposal may ask for, the policy's own operation first.
func (k OperationKeys) Choices() []op.BodyOperation {
	own := []op.BodyOperation{cmp.Or(k.Operation, op.Append)}
	switch {
	case k.Operation == "" && len(k.AllowedOperations) > 0 && !slices.Contains(k.AllowedOperations, op.Append):
		return k.AllowedOperations
	case k.AllowedOperations != nil:
		return append(own, k.AllowedOperations...)
	case k.Operation == "", k.Operation == op.Replace:
		// None of these takes away what a person wrote.
		return append(own, op.Append, op.Prepend, op.ReplaceIsland)
	}
	return own
}

// Grant opens the replacement of a whole text, if the keys allow that.
func (k OperationKeys) Grant() Grant { return Grant{Replace: slices.Contains(k.Choices(), op.Replace)} }

// Choose is the proposed operation if the policy allows it, and otherwise the policy's. Under a threat warning it replaces nothing.
func (k OperationKeys) Choose(c Context, proposed op.BodyOperation) op.BodyOperation {
	choices := k.Choices()
	chosen := cmp.Or(proposed, choices[0])
	if !slices.Contains(choices, chosen) {
		chosen = choices[0]
		c.Warn("The operation is %s, and not %s as proposed. To allow that, list it in allowed-operations under %s:.",
			chosen, proposed, c.Type.Key())
	}
	if !chosen.Adds() && c.Run.Detection.Warns() {
		c.Warn("The text is appended, and replaces nothing, since threat detection gave a warning.")
		return op.Append
	}
	return chosen
}
