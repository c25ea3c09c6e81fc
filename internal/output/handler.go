package output

import (
	"context"
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Handler is a type bound to its policy keys. It holds the hooks of Spec, with their defaults.
// They are closures because generic methods, compiled for each type, add half a megabyte to the binary.
type Handler struct {
	// options points to the type's own keys.
	options any

	Permissions func(common Common) Permissions
	Locate      func(ctx context.Context, c *Context) (plan.Ref, error)
	Reads       func(c *Context) []Read
	Plan        func(ctx context.Context, c *Context) error
	Admit       func(c *Context, earlier []*Context) error
	Gather      func(own, all []*Context)
	Outputs     func(run *plan.Run, items []plan.Item) map[string]string
	Files       func(run *plan.Run, items []plan.Item) map[string]File
}

// Settled gives the type's own keys after Configure, which folds the two spellings into one.
func (h Handler) Settled() json.RawMessage {
	encoded, _ := json.Marshal(h.options) // they were decoded from JSON
	return encoded
}

// Summary words the limits of a type whose own keys stand in for the common ones. For other types it is nil.
func (h Handler) Summary() []string {
	if termed, ok := h.options.(Summarizer); ok {
		return termed.Summary()
	}
	return nil
}

// Define makes a type without adding it to the catalogue.
func Define[O, F any](spec *Spec[O, F]) *Definition {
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
	h.Plan = func(ctx context.Context, c *Context) error {
		var fields F
		if err := c.readFields(&fields); err != nil {
			return err
		}
		return spec.Plan(ctx, c, *options, fields)
	}
	if spec.Locate != nil {
		h.Locate = func(ctx context.Context, c *Context) (plan.Ref, error) {
			var fields F
			if err := c.readFields(&fields); err != nil {
				return plan.Ref{}, err
			}
			return spec.Locate(ctx, c, *options, fields)
		}
	}
	if spec.Reads != nil {
		h.Reads = func(c *Context) []Read {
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
		h.Admit = func(c *Context, earlier []*Context) error { return spec.Admit(c, *options, earlier) }
	}
	if spec.Gather != nil {
		h.Gather = func(own, all []*Context) { spec.Gather(*options, own, all) }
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
		Permissions: func(common Common) Permissions { return OnKinds(common.Kinds(target)) },
		Locate:      func(context.Context, *Context) (plan.Ref, error) { return plan.Ref{}, nil },
		Reads:       func(*Context) []Read { return nil },
		Admit:       func(*Context, []*Context) error { return nil },
		Gather:      func(_, _ []*Context) {},
		Outputs:     func(*plan.Run, []plan.Item) map[string]string { return nil },
		Files:       func(*plan.Run, []plan.Item) map[string]File { return nil },
	}
}

// readFields decodes the proposal's own fields into the struct that fields points to.
func (c *Context) readFields(fields any) error {
	if err := json.Unmarshal(c.Fields, fields); err != nil {
		return plan.Refuse("invalid-field", "%v", err)
	}
	return nil
}

// FieldsOf gives the fields of a proposal that Plan has accepted.
func FieldsOf[F any](c *Context) (fields F) {
	_ = c.readFields(&fields) // Plan has read them
	return fields
}

// Summarizer is implemented by policy keys that say for themselves how often and where a type may write.
type Summarizer interface {
	// Summary are whole sentences, for people and for the agent.
	Summary() []string
}
