package sanitize_test

import (
	"fmt"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

func ExampleRules_Markdown() {
	rules := sanitize.Rules{Mentions: []string{"reporter"}, MaxMentions: 1}
	cleaned, changes := rules.Markdown("Thanks, @reporter. Ask @everyone why `@Override` is missing.")
	fmt.Println(cleaned)
	fmt.Println(changes[0].Rule, changes[0].Detail)
	// Output:
	// Thanks, @reporter. Ask `@everyone` why `@Override` is missing.
	// mention everyone
}
