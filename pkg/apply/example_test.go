package apply_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/safeoutputs/safe-outputs/pkg/apply"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/plan"
	"github.com/safeoutputs/safe-outputs/pkg/policy"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// Without a token nothing is sent, so this needs no network.
func ExamplePreview() {
	connection, err := github.Connect(github.Config{})
	if err != nil {
		log.Fatal(err)
	}
	run, err := plan.NewRun(plan.RunOptions{Repo: "acme/app", RunID: "1", Target: "7"})
	if err != nil {
		log.Fatal(err)
	}
	rules, err := policy.NewLoader(connection, run).Load(policy.Source{
		Name: "policy.yml", Content: strings.NewReader("add-comment: {max: 2}"),
	})
	if err != nil {
		log.Fatal(err)
	}
	proposals, err := validate.ReadProposals(strings.NewReader(`[
		{"type": "add_comment", "body": "Thanks!"},
		{"type": "add_comment", "body": "Look here.", "item_number": 470},
		{"type": "close_issue"}]`))
	if err != nil {
		log.Fatal(err)
	}
	judged := validate.Plan(context.Background(), validate.Input{Policy: rules, Run: run, GitHub: connection}, proposals)
	for _, item := range apply.Preview(connection, judged).Items {
		fmt.Println(item.Type, cmp.Or(item.Code, string(item.Outcome)))
	}
	// Output:
	// add_comment previewed
	// add_comment target-not-allowed
	// close_issue type-not-declared
}
