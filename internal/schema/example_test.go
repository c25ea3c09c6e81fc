package schema_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/schema"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func ExampleOutput() {
	rules, err := policy.Loader{}.Load(policy.Source{
		Name: "policy.yml", Content: strings.NewReader("add-labels: {allowed: [bug, question]}"),
	})
	if err != nil {
		log.Fatal(err)
	}
	validator, err := shape.Compile(schema.Output(rules).JSON())
	if err != nil {
		log.Fatal(err)
	}
	for _, label := range []string{"bug", "urgent"} {
		answer := fmt.Appendf(nil, `{"items": [{"type": "add_labels", "labels": [%q]}]}`, label)
		fmt.Println(label, validator.ValidateJSON(answer) == nil)
	}
	// Output:
	// bug true
	// urgent false
}
