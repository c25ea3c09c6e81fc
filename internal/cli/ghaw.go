package cli

import (
	"cmp"

	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// heedGhAw acts on what the loader found in a policy of gh-aw's.
func (j *job) heedGhAw() {
	for _, note := range j.rules.Notes {
		j.log.Annotate(runner.Warning, note)
	}
	if j.rules.RunsDetection && !j.agentSide {
		// Whoever takes a lock file as the policy may forget to pass the verdict on.
		j.run.Detection.Required = cmp.Or(j.run.Detection.Required, "true")
	}
}
