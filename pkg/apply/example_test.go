package apply_test

import (
	"context"
	"fmt"
	"log"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/pkg/apply"
)

// An operation states a wanted result, so the second of two equal ones writes nothing.
func ExampleApplier_Apply() {
	server := githubtest.New()
	hub, err := github.NewHub(github.Config{
		APIURL: server.URL, GraphQLURL: server.URL + "/graphql", Clock: server.Clock, Secrets: func() []string { return nil },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	applier := apply.Applier{
		Hub: hub, Tokens: map[plan.Credential]string{plan.DefaultToken: githubtest.JobToken}, Run: &plan.Run{Repo: "acme/app"},
		Progress: func(step *plan.Step, result plan.StepResult) {
			fmt.Printf("%s: %s\n", step.Op.Describe().Summary(), result.Outcome)
		},
	}
	label := op.AddLabels{To: plan.Ref{Repo: "acme/app", Number: 7}, Labels: []op.LabelChoice{{Name: "bug"}}}
	applier.Apply(context.Background(), &plan.Plan{
		Grants: map[plan.Credential][]string{plan.DefaultToken: {"acme/app"}},
		Items:  make([]plan.Item, 2),
		Steps:  []*plan.Step{{Op: label, Role: plan.Main, Serves: []int{0}}, {Op: label, Role: plan.Main, Serves: []int{1}}},
	})
	// Output:
	// Add labels to acme/app#7: applied
	// Add labels to acme/app#7: already-done
}
