package validate_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

func ExamplePlan() {
	rules, err := policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader("add-comment: {max: 2}")})
	if err != nil {
		log.Fatal(err)
	}
	proposals, err := proposal.Read(strings.NewReader(`[
		{"type": "add_comment", "body": "Thanks!"},
		{"type": "add_comment", "body": "Look here.", "item_number": 470},
		{"type": "close_issue"}]`))
	if err != nil {
		log.Fatal(err)
	}
	hub, err := github.NewHub(github.Config{APIURL: "https://api.github.com", GraphQLURL: "https://api.github.com/graphql"})
	if err != nil {
		log.Fatal(err)
	}
	in := validate.Input{
		Policy: rules, Staged: true,
		Run: &plan.Run{Repo: "acme/app", Trigger: plan.Trigger{Ref: plan.Ref{Repo: "acme/app", Number: 7}, Given: true}},
		// A reader without a token is offline.
		Views: func(plan.Credential) (view.GitHub, bool) { return read.With(hub.Reader("")), true },
	}
	judged, _ := validate.Plan(context.Background(), in, proposals)
	for _, item := range judged.Settle(nil) {
		fmt.Println(item.Type, cmp.Or(item.Code, string(item.Outcome)))
	}
	// Output:
	// add_comment previewed
	// add_comment target-not-allowed
	// close_issue type-not-declared
}
