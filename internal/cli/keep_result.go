package cli

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

const (
	uploadTime = 30 * time.Second
	// stoppedUploadTime fits in the 10 seconds between the runner's first signal and its kill.
	stoppedUploadTime = 5 * time.Second
)

// sign adds to a result what is known of its run.
func (j *job) sign(result *plan.Result) {
	run := j.run
	result.Version, result.Repo, result.RunID = plan.ResultVersion, run.Repo, run.Origin
	result.Workflow, result.ID, result.Event = run.Workflow.Name, run.Workflow.ID, run.EventName
	result.Target, result.ProposalsHash = run.Trigger.Number, run.ProposalsHash
	result.Time, result.Cost = run.Now.UTC().Truncate(time.Second), ghaw.Spent(run.Workflow.Cost)
}

// keepsResult reads the keep-result input.
func (j *job) keepsResult() (bool, error) {
	keep, err := parseSwitch("keep-result", cmp.Or(j.keepResult, "true"))
	return keep && j.inAction, err
}

// keep uploads the result for outcomes and undo. The writes stand whether or not that works, so a failure is only a warning.
func (j *job) keep(ctx context.Context, result plan.Result) {
	if keep, _ := j.keepsResult(); !keep { // a bad value has stopped the run already
		return
	}
	if j.service == nil {
		j.log.Print("The result is not kept as an artifact, since this runner gives no access to the artifact service.")
		return
	}
	limit := uploadTime
	if ctx.Err() != nil {
		limit = stoppedUploadTime
	}
	// A job that was cancelled halfway is the one that most needs undoing.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	name, err := j.uploadResult(ctx, history.WithoutText(result))
	if err != nil {
		j.log.Annotate(runner.Warning, "The result could not be kept as an artifact, so outcomes and undo won't find this job: "+
			explain(err))
		return
	}
	j.log.Print("The result is kept as the artifact " + name + ".")
}

func (j *job) uploadResult(ctx context.Context, result plan.Result) (name string, err error) {
	content, err := zipped(result)
	if err != nil {
		return "", err
	}
	// A request whose reply was lost can take the first name.
	for range 2 {
		// No variable tells apart both the jobs of a matrix and two steps of one job.
		name = history.ArtifactPrefix + cmp.Or(j.run.Attempt, "1") + "-" + strings.ToLower(rand.Text()[:10])
		reader := io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content)))
		_, err = j.service.Upload(ctx, artifact.Upload{Name: name, MediaType: artifact.ZipType, Content: reader})
		if !errors.Is(err, artifact.ErrNameTaken) {
			break
		}
	}
	return name, err
}

func zipped(result plan.Result) ([]byte, error) {
	encoded, err := report.ResultJSON(result)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	member, err := archive.CreateHeader(&zip.FileHeader{Name: history.FileName, Method: zip.Deflate, Modified: result.Time})
	if err != nil {
		return nil, err
	}
	_, err = member.Write(encoded)
	err = errors.Join(err, archive.Close())
	return content.Bytes(), err
}
