package outputs

import (
	"context"
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/pkg/plan"
	"github.com/safeoutputs/safe-outputs/pkg/shape"
)

// Handler is a type bound to its policy keys. It holds the hooks of Spec, with their defaults.
// They are closures because generic methods, compiled for each type, add half a megabyte to the binary.
type Handler struct {
	// options points to the type's own keys.
	options any

	Permissions func(common Common) Permissions
	Locate      func(ctx context.Context, c *Call) (plan.Ref, error)
	Reads       func(c *Call) []Read
	Plan        func(ctx context.Context, c *Call) error
	Admit       func(c *Call, earlier []*Call) error
	Gather      func(own, all []*Call)
	Outputs     func(run *plan.Run, items []plan.Item) map[string]string
	Files       func(run *plan.Run, items []plan.Item) map[string]File
}

// Settled gives the type's own keys after Configure, which folds the two spellings into one.
func (h Handler) Settled() json.RawMessage {
	encoded, _ := json.Marshal(h.options) // they were decoded from JSON
	return encoded
}

// Terms words the limits of a type whose own keys stand in for the common ones. For other types it is nil.
func (h Handler) Terms() []string {
	if termed, ok := h.options.(Termed); ok {
		return termed.Terms()
	}
	return nil
}

// define makes a type without adding it to the catalogue.
func define[O, F any](spec *Spec[O, F]) *Definition {
	return &Definition{
		Type: spec.Type, Options: shape.Lazy((*O)(nil)), Fields: shape.Lazy((*F)(nil)),
		Configure: func(encoded json.RawMessage, common *Common) (Handler, error) {
			options := new(O)
			err := json.Unmarshal(encoded, options)
			if err == nil && spec.Configure != nil {
				err = spec.Configure(options, common)
			}
			return bind(spec, options), err
		},
	}
}

func bind[O, F any](spec *Spec[O, F], options *O) Handler {
	h := defaultHandler(spec.Target, options)
	h.Plan = func(ctx context.Context, c *Call) error {
		var fields F
		if err := c.readFields(&fields); err != nil {
			return err
		}
		return spec.Plan(ctx, c, *options, fields)
	}
	if spec.Locate != nil {
		h.Locate = func(ctx context.Context, c *Call) (plan.Ref, error) {
			var fields F
			if err := c.readFields(&fields); err != nil {
				return plan.Ref{}, err
			}
			return spec.Locate(ctx, c, *options, fields)
		}
	}
	if spec.Reads != nil {
		h.Reads = func(c *Call) []Read {
			var fields F
			if c.readFields(&fields) != nil {
				return nil // Plan reports it
			}
			return spec.Reads(c, *options, fields)
		}
	}
	if spec.Permissions != nil {
		h.Permissions = func(common Common) Permissions { return spec.Permissions(*options, common) }
	}
	if spec.Admit != nil {
		h.Admit = func(c *Call, earlier []*Call) error { return spec.Admit(c, *options, earlier) }
	}
	if spec.Gather != nil {
		h.Gather = func(own, all []*Call) { spec.Gather(*options, own, all) }
	}
	if spec.Outputs != nil {
		h.Outputs = func(run *plan.Run, items []plan.Item) map[string]string { return spec.Outputs(*options, run, items) }
	}
	if spec.Files != nil {
		h.Files = func(run *plan.Run, items []plan.Item) map[string]File { return spec.Files(*options, run, items) }
	}
	return h
}

func defaultHandler(target Target, options any) Handler {
	return Handler{
		options:     options,
		Permissions: func(common Common) Permissions { return onKinds(common.Kinds(target)) },
		Locate:      func(context.Context, *Call) (plan.Ref, error) { return plan.Ref{}, nil },
		Reads:       func(*Call) []Read { return nil },
		Admit:       func(*Call, []*Call) error { return nil },
		Gather:      func(_, _ []*Call) {},
		Outputs:     func(*plan.Run, []plan.Item) map[string]string { return nil },
		Files:       func(*plan.Run, []plan.Item) map[string]File { return nil },
	}
}

// readFields decodes the proposal's own fields into the struct that fields points to.
func (c *Call) readFields(fields any) error {
	if err := json.Unmarshal(c.Fields, fields); err != nil {
		return plan.Refuse("invalid-field", "%v", err)
	}
	return nil
}

// fieldsOf gives the fields of a proposal that Plan has accepted.
func fieldsOf[F any](c *Call) (fields F) {
	_ = c.readFields(&fields) // Plan has read them
	return fields
}

// Termed is implemented by policy keys that say for themselves how often and where a type may write.
type Termed interface {
	// Terms are whole sentences, for people and for the agent.
	Terms() []string
}
