package output

import (
	"context"
	"encoding/json"
	"io/fs"
	"reflect"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Handler is a type bound to its policy keys. It holds the hooks of Spec, with their defaults.
type Handler interface {
	// Settled gives the type's own keys after Configure, which folds the two spellings into one.
	Settled() json.RawMessage
	// Summary words the limits of a type whose own keys stand in for the common ones. For other types it is nil.
	Summary() []string
	Permissions(common Common) Permissions
	Grant() Grant
	// Implies reports whether the agent's files can stand for proposals of the type, and Implied lists those.
	Implies() bool
	Implied(files fs.FS, proposed []proposal.Proposal) ([]proposal.Proposal, error)
	Locate(ctx context.Context, c Context) (plan.Ref, error)
	Reads(c Context) []Read
	Plan(ctx context.Context, c Context) (Steps, error)
	Admit(draft *Draft, earlier []*Draft) error
	Chores(accepted []*Draft) []Chore
	Merge(own, all []*Draft)
	Outputs(run *plan.Run, items []plan.Item) map[string]string
	Files(run *plan.Run, items []plan.Item) map[string]File
}

// Summarizer is implemented by policy keys that say for themselves how often and where a type may write.
type Summarizer interface {
	// Summary is whole sentences, for people and for the agent.
	Summary() []string
}

// Define makes a type without adding it to the catalogue.
func Define[O, F any](spec *Spec[O, F]) *Definition {
	return &Definition{
		Type: spec.Type, Options: shape.Lazy((*O)(nil)), Fields: shape.Lazy((*F)(nil)),
		Configure: func(encoded json.RawMessage, common *Common) (Handler, error) {
			h := &handler[O, F]{spec: spec}
			err := json.Unmarshal(encoded, &h.options)
			if err == nil && spec.Configure != nil {
				err = spec.Configure(&h.options, common)
			}
			return h, err
		},
	}
}

type handler[O, F any] struct {
	spec    *Spec[O, F]
	options O
}

func (h *handler[O, F]) Settled() json.RawMessage {
	encoded, _ := json.Marshal(h.options) // they were decoded from JSON
	return encoded
}

func (h *handler[O, F]) Summary() []string {
	if summarizer, ok := any(h.options).(Summarizer); ok {
		return summarizer.Summary()
	}
	return nil
}

func (h *handler[O, F]) Permissions(common Common) Permissions {
	if h.spec.Permissions == nil {
		return OnKinds(common.Kinds(h.spec.Target))
	}
	return h.spec.Permissions(h.options, common)
}

func (h *handler[O, F]) Grant() Grant {
	if h.spec.Grant == nil {
		return Grant{}
	}
	return h.spec.Grant(h.options)
}

func (h *handler[O, F]) Implies() bool { return h.spec.Implied != nil }

func (h *handler[O, F]) Implied(files fs.FS, proposed []proposal.Proposal) ([]proposal.Proposal, error) {
	if !h.Implies() || files == nil {
		return nil, nil
	}
	return h.spec.Implied(h.options, files, proposed)
}

func (h *handler[O, F]) Locate(ctx context.Context, c Context) (plan.Ref, error) {
	if h.spec.Locate == nil {
		return plan.Ref{}, nil
	}
	fields, err := readFields[F](c)
	if err != nil {
		return plan.Ref{}, err
	}
	return h.spec.Locate(ctx, c.Copy(), h.options, fields)
}

func (h *handler[O, F]) Reads(c Context) []Read {
	if h.spec.Reads == nil {
		return nil
	}
	fields, err := readFields[F](c)
	if err != nil {
		return nil // Plan reports it
	}
	return h.spec.Reads(c.Copy(), h.options, fields)
}

func (h *handler[O, F]) Plan(ctx context.Context, c Context) (Steps, error) {
	fields, err := readFields[F](c)
	if err != nil {
		return nil, err
	}
	return h.spec.Plan(ctx, c.Copy(), h.options, fields)
}

func (h *handler[O, F]) Admit(draft *Draft, earlier []*Draft) error {
	if h.spec.Admit == nil {
		return nil
	}
	return h.spec.Admit(draft, h.options, earlier)
}

func (h *handler[O, F]) Chores(accepted []*Draft) []Chore {
	if h.spec.Chores == nil {
		return nil
	}
	return h.spec.Chores(h.options, accepted)
}

func (h *handler[O, F]) Merge(own, all []*Draft) {
	if h.spec.Merge != nil {
		h.spec.Merge(h.options, own, all)
	}
}

func (h *handler[O, F]) Outputs(run *plan.Run, items []plan.Item) map[string]string {
	if h.spec.Outputs == nil {
		return nil
	}
	return h.spec.Outputs(h.options, run, items)
}

func (h *handler[O, F]) Files(run *plan.Run, items []plan.Item) map[string]File {
	if h.spec.Files == nil {
		return nil
	}
	return h.spec.Files(h.options, run, items)
}

// readFields decodes the proposal's own fields, and resolves the items and repositories among them.
func readFields[F any](c Context) (fields F, err error) {
	if err := json.Unmarshal(c.Fields, &fields); err != nil {
		return fields, plan.Refuse("invalid-field", "%v", err)
	}
	err = resolveFields(c, reflect.ValueOf(&fields).Elem(), "")
	return fields, err
}

// FieldsOf gives the fields of a proposal that Plan has accepted.
func FieldsOf[F any](draft *Draft) F {
	fields, _ := readFields[F](draft.Context) // Plan has read them
	return fields
}
