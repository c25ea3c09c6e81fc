package output

import (
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// CodeChanges answers questions about the run's proposals that deliver code.
type CodeChanges interface {
	// Uncleaned is a text field of this proposal as it was given, for CommitMessage. It is empty unless the type delivers code.
	Uncleaned(field string) string
	// UnclaimedChanges lists the patches that belong to no branch that such a proposal names, accepted or not.
	UnclaimedChanges() []string
	// Deliveries lists such proposals. One that was lost has no steps. A Merge hook may ask, and so may the Plan hook
	// of a type that delivers no code and has a field with the flag branch.
	Deliveries() []*Draft
}

// CommitMessage cleans the message of a commit, which is plain text, and reports the changes.
func (c Context) CommitMessage(text string) string {
	message, changes := c.Text.CommitMessage(text)
	for _, change := range changes {
		if change.Rule == sanitize.RuleSkipCI {
			c.Warn("An instruction to skip CI was taken out of a commit message. Only the policy may add one, as commit-title-suffix.")
		}
	}
	c.noteChanges("commit message", changes)
	return message
}
