package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// agentOptions are the flags of the commands that save an agent's proposals.
type agentOptions struct {
	Options
	output, workTree string
}

func addAgentFlags(command *cobra.Command, o *agentOptions) {
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.policyFile, "policy", "", "the policy: a .yml, a workflow's .md, or gh-aw's compiled .json or .lock.yml")
	flags.StringVar(&o.ceilingFile, "ceiling", "", ceilingHelp)
	flags.StringVar(&o.output, "output", "", "the file that accepted proposals are added to, or a folder for agent_output.json")
	flags.StringVar(&o.target, "target", "", `the issue or pull request number that "triggering" means (default from the event)`)
	flags.StringVar(&o.repo, "repo", "", "the repository, as owner/name (default $GITHUB_REPOSITORY)")
	flags.StringVar(&o.workTree, "work-tree", ".", "the git checkout that the agent changes")
}

func (j *job) storeConfig(ctx context.Context, o agentOptions) (store.Config, error) {
	if o.output == "" {
		return store.Config{}, errors.New("there is nowhere to save proposals. Pass --output FILE")
	}
	in, err := j.prepareOffline(ctx)
	return store.Config{Input: in, Output: o.output, WorkTree: o.workTree, Environ: os.Environ()}, err
}

// prepareOffline loads the policy on the agent's side. Proposals are judged there without a token, whatever the variables hold.
func (j *job) prepareOffline(ctx context.Context) (validate.Input, error) {
	j.alwaysStaged, j.agentSide = true, true
	in, err := j.prepare(ctx)
	in.GitHub, in.ForAgent = offline{j.github}, true
	return in, err
}

// offline is a connection that sends nothing, and acts as if it had every token.
type offline struct{ *github.Connection }

func (o offline) View(plan.Credential) (view.GitHub, bool) { return read.With(o.Hub.Reader("")), true }
