package store

import (
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Refusal is the engine's verdict on a proposal, worded for the agent.
type Refusal struct {
	// Type is the proposal's, and Code the verdict's.
	Type, Code string
	message    string
}

func (r *Refusal) Error() string { return r.message }

// CodeOverMax is the code of a refusal that amending or withdrawing another proposal can mend.
const CodeOverMax = "over-max"

func refusal(item plan.Item) error {
	lines := append([]string{item.Message}, item.Warnings...)
	advised := false
	for i, line := range lines {
		lines[i] = forAgent(line)
		advised = advised || lines[i] != line && !ownersChoice.MatchString(line)
	}
	message := strings.TrimSpace(strings.Join(lines, "\n"))
	if advised && item.Code != CodeOverMax {
		message += " You can't change the policy: stay within it, or go on without this write and say so in your answer."
	}
	return &Refusal{Type: item.Type, Code: item.Code, message: message}
}

// The engine's messages end in advice, some of which only the workflow's owner can take.
var (
	// ownersAdvice matches a whole sentence of it.
	ownersAdvice = regexp.MustCompile(`\. (To (allow|let|have|push|apply|recover|protect)|Set|Raise|` +
		`Pass (that|a number|the number|head-sha)|Update|Check [a-z]+-[a-z]+|Remove it to|Turn them on|Create it there|List it ` +
		`under|Add (it|one) under)\b.*?\.( |$)`)
	// ownersChoice matches the end of a sentence whose start the agent can act on.
	ownersChoice = regexp.MustCompile(`,? (or (raise|lower|set|under|add (a pattern|it there))|exempt them)\b.*?\.( |$)`)
)

func forAgent(message string) string {
	message = ownersChoice.ReplaceAllString(message, ". ")
	for ownersAdvice.MatchString(message) {
		message = ownersAdvice.ReplaceAllString(message, ". ")
	}
	return strings.TrimSpace(message)
}
