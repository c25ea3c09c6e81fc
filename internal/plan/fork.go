package plan

import "fmt"

// Fork is the source of proposals that a stranger's code has made.
type Fork struct {
	// Repo is empty if GitHub doesn't name it, as when it was deleted.
	Repo Repo
	// Pull is the pull request that the run was for. Its Number is 0 if none was found.
	Pull Ref
}

// String names the fork within a sentence.
func (f *Fork) String() string {
	if f.Repo == "" {
		return "a fork"
	}
	return "the fork " + string(f.Repo)
}

// ReadOnlyAdvice explains why a job for the fork's pull request can't write.
func (f *Fork) ReadOnlyAdvice() string {
	return fmt.Sprintf("%s comes from %s, so GitHub gives this run no secrets and a token that only reads, whatever permissions says. "+
		"Write from a second workflow on workflow_run, with run-id: ${{ github.event.workflow_run.id }}. See docs/forks.md.", f.Pull, f)
}

// Explain replaces the advice to grant a permission, which no workflow can do for a fork's run. f may be nil.
func (f *Fork) Explain(results map[*Step]StepResult) map[*Step]StepResult {
	for step, result := range results {
		if f != nil && result.Code == CodePermission {
			result.Message = "GitHub refused the write. " + f.ReadOnlyAdvice()
			results[step] = result
		}
	}
	return results
}
