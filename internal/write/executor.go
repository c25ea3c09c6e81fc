// Package write holds an executor for each kind of operation: a find for its earlier work, and a write.
package write

import (
	"context"
	"fmt"
	"reflect"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Executor carries out one kind of operation. No kind can be registered without saying how its earlier work is found.
type Executor[O plan.Op] struct {
	// Permission is what the write needs, as a workflow spells it.
	Permission string
	// Additive marks a kind that only adds a new thing, so that what was read of its target stays true.
	Additive bool
	// Find gives the receipt if the wanted state holds already, and otherwise nil. Its job's client can't write.
	Find func(ctx context.Context, j *Job, o O) (*plan.Receipt, error)
	// Write is called after find, and again only after find has shown that an unclear attempt didn't land.
	Write func(ctx context.Context, j *Job, o O) (plan.Receipt, error)
}

var executors = map[reflect.Type]Executor[plan.Op]{}

func register[O plan.Op](e Executor[O]) {
	if e.Find == nil || e.Write == nil {
		panic("apply: an executor needs both find and write")
	}
	executors[reflect.TypeFor[O]()] = Executor[plan.Op]{
		Permission: e.Permission, Additive: e.Additive,
		Find: func(ctx context.Context, j *Job, o plan.Op) (*plan.Receipt, error) {
			typed, _ := o.(O)
			return e.Find(ctx, j, typed)
		},
		Write: func(ctx context.Context, j *Job, o plan.Op) (plan.Receipt, error) {
			typed, _ := o.(O)
			return e.Write(ctx, j, typed)
		},
	}
}

// ExecutorOf gives the executor of an operation's kind. Every kind has one.
func ExecutorOf(o plan.Op) Executor[plan.Op] {
	e, ok := executors[reflect.TypeOf(o)]
	if !ok {
		panic(fmt.Sprintf("apply: no executor for %T", o))
	}
	return e
}
