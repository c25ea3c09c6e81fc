package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

var (
	// onlyPath matches what a command line takes for a file, and no mention, URL or command such as /retest.
	onlyPath = regexp.MustCompile(`^(?:@-|\$\(\s*(?:cat\s+|<\s*)[^()\n]+\)` +
		`|@?(?:(?:\.{1,2}|~|\$\{?\w+\}?|/[\w.-]+)/|[A-Za-z]:[\\/])\S+|@?[\w./-]+\.(?:md|markdown|txt|json))$`)
	codeSpan = regexp.MustCompile("`+[^`]+`+")
)

// A line counts as escaped text from this length, and this many \n outside code.
const (
	longLine    = 80
	manyEscapes = 3
)

// slipIn says how a body shows that the agent meant to send something else. It is empty for most.
func slipIn(body string) string {
	body = strings.TrimSpace(body)
	switch {
	case strings.Contains(body, "\n"):
	case onlyPath.MatchString(body):
		return "The body only names a file or standard input, and nothing reads those. Pass the text itself."
	case len(body) >= longLine && strings.Count(codeSpan.ReplaceAllString(body, ""), `\n`) >= manyEscapes:
		return `The body is one long line with \n written out in it. Use real line breaks, or put it in a code span if it is meant.`
	}
	return ""
}

// checkSlip refuses such a body while the agent can still mend it. The writer can't ask, and the text may be meant, so it only warns.
func (c *call) checkSlip(proposal.Proposal) error {
	body, _ := c.values["body"].(string)
	switch slip := slipIn(body); {
	case slip == "":
	case c.judge.ForAgent:
		return plan.Refuse("body-slip", "%s", slip)
	default:
		c.Warn("%s", slip)
	}
	return nil
}

// checkSuggest refuses a proposal that sets suggest where its type has no such field. Were that left out as unknown,
// what the agent only suggested would be done outright. A report asks for no change, so it goes ahead.
func (c *call) checkSuggest(raw proposal.Proposal) error {
	const field = "suggest"
	stray := false
	for name, value := range raw.Fields {
		_, known := c.values[name]
		set := value != nil && !strings.EqualFold(fmt.Sprint(value), "false")
		stray = stray || strings.EqualFold(name, field) && set && !known
	}
	if !stray || c.rule.Implicit {
		return nil
	}
	remedy := "Propose it outright, or leave it out."
	for _, key := range c.rule.Fields().Keys {
		takesIt := key.Elem != nil && slices.ContainsFunc(key.Elem.Keys, func(inner shape.Key) bool { return inner.Name == field })
		if takesIt && c.rule.Relabels {
			remedy = "To suggest labels, set it on each entry of " + key.Name + "."
		}
	}
	return plan.Refuse("only-suggested", "A change was only suggested, and suggest is no field of %s. %s", c.rule.Name, remedy)
}
