package shape_test

import (
	"fmt"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func ExampleOf() {
	type finding struct {
		Title    string `json:"title"    is:"required"`
		Severity string `json:"severity" enum:"low,high"`
	}
	described := shape.Of[finding]()
	var normalizer shape.Normalizer
	value := normalizer.Normalize(described, map[string]any{"title": "A leak", "severity": "HIGH", "mood": "grim"}, "")
	fmt.Println(value, described.Validate(value))
	fmt.Println("dropped:", normalizer.Unknown)
	// Output:
	// map[severity:high title:A leak] <nil>
	// dropped: [mood]
}
