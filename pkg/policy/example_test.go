package policy_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/pkg/policy"
)

func ExampleErrors() {
	_, err := policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader("add-comment:\n  max: many\n")})
	if faults, ok := errors.AsType[policy.Errors](err); ok {
		fmt.Println(faults[0].File, faults[0].Line)
	}
	// Output: policy.yml 2
}
