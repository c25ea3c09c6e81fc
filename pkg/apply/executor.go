package apply

import (
	"context"
	"fmt"
	"reflect"

	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// executor carries out one kind of operation. No kind can be registered without saying how its earlier work is found.
type executor[O plan.Op] struct {
	// permission is what the write needs, as a workflow spells it.
	permission string
	// additive marks a kind that only adds a new thing, so that what was read of its target stays true.
	additive bool
	// find gives the receipt if the wanted state holds already, and otherwise nil. It must not write.
	find func(ctx context.Context, j *job, op O) (*plan.Receipt, error)
	// write is called after find, and again only after find has shown that an unclear attempt didn't land.
	write func(ctx context.Context, j *job, op O) (plan.Receipt, error)
}

var executors = map[reflect.Type]executor[plan.Op]{}

func register[O plan.Op](e executor[O]) {
	if e.find == nil || e.write == nil {
		panic("apply: an executor needs both find and write")
	}
	executors[reflect.TypeFor[O]()] = executor[plan.Op]{
		permission: e.permission, additive: e.additive,
		find: func(ctx context.Context, j *job, op plan.Op) (*plan.Receipt, error) {
			typed, _ := op.(O)
			return e.find(ctx, j, typed)
		},
		write: func(ctx context.Context, j *job, op plan.Op) (plan.Receipt, error) {
			typed, _ := op.(O)
			return e.write(ctx, j, typed)
		},
	}
}

func executorOf(op plan.Op) executor[plan.Op] {
	e, ok := executors[reflect.TypeOf(op)]
	if !ok {
		panic(fmt.Sprintf("apply: no executor for %T", op))
	}
	return e
}
