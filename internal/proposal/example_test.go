package proposal_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

// In JSON Lines, a broken line costs only itself.
func ExampleRead() {
	proposals, err := proposal.Read(strings.NewReader(`{"type": "add_comment", "body": "Thanks!"}
{"type": "add_labels", "labels": [bug]}
{"type": "noop", "message": "Done."}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range proposals {
		if p.Fault != "" {
			fmt.Println("unusable")
		} else {
			fmt.Println(p.Type, p.Fields)
		}
	}
	// Output:
	// add_comment map[body:Thanks!]
	// unusable
	// noop map[message:Done.]
}
