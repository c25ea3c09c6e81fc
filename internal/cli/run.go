package cli

import (
	"cmp"

	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// describeRun fills in what the workflow says about this job.
func (j *job) describeRun() (err error) {
	repo := j.repo
	if cmp.Or(repo, j.Env["GITHUB_REPOSITORY"], j.token) == "" {
		repo = "OWNER/REPO" // an offline preview needs no real one
	}
	j.run, err = plan.NewRun(plan.RunOptions{
		Env: j.Env, Repo: repo, RunID: j.runID, Target: j.target, HeadSHA: j.headSHA,
		ID: j.id, PolicyFile: j.policyFile, ArtifactName: j.artifactName, Repeat: j.expectDigest != "", Now: j.run.Now,
	})
	return err
}
