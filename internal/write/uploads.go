package write

import (
	"archive/zip"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"mime"
	"os"
	"path"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.UploadArtifact]{Additive: true, Find: findUpload, Write: writeUpload})
}

// findUpload looks for an artifact of the same name and content: in this run and, under replay, in the run that is replayed.
func findUpload(ctx context.Context, j *Job, o op.UploadArtifact) (*plan.Receipt, error) {
	return github.Remember(j.GitHub.Client, "upload "+o.Name, func() (*plan.Receipt, error) {
		own, err := j.ownArtifacts(ctx)
		if err != nil {
			return nil, err
		}
		if receipt, err := j.uploadAmong(own, j.Run.Executing, o); receipt != nil || err != nil || !j.isReplay() {
			return receipt, err
		}
		replayed, err := j.proposingRun().List(ctx)
		if err != nil {
			return nil, err
		}
		return j.uploadAmong(replayed, j.Run.ID, o)
	})
}

func (j *Job) uploadAmong(artifacts []artifact.Artifact, runID string, o op.UploadArtifact) (*plan.Receipt, error) {
	found, exists := artifact.Newest(artifacts, o.Name)
	if !exists {
		return nil, nil
	}
	sum := &measure{Hash: sha256.New()}
	if err := j.pack(sum, o); err != nil || !found.Matches(o.Name, fmt.Sprintf("sha256:%x", sum.Sum(nil)), sum.size) {
		return nil, err
	}
	return new(j.uploadReceipt(runID, found.ID)), nil
}

// measure hashes and counts what is written to it.
type measure struct {
	hash.Hash
	size int64
}

func (m *measure) Write(content []byte) (int, error) {
	m.size += int64(len(content))
	return m.Hash.Write(content)
}

func (j *Job) uploadReceipt(runID string, id int64) plan.Receipt {
	url := fmt.Sprintf("%s/%s/actions/runs/%s/artifacts/%d", j.Run.ServerURL, j.Run.Repo, runID, id)
	return created(plan.Receipt{Ref: plan.Ref{Repo: j.Run.Repo}, Kind: plan.KindArtifact, ID: id, URL: url})
}

func writeUpload(ctx context.Context, j *Job, o op.UploadArtifact) (plan.Receipt, error) {
	if j.Artifacts == nil {
		return plan.Receipt{}, plan.Fail("no-artifact-service",
			"Only an action can upload an artifact: a shell or a run: step has no access to the artifact service. Use the action.")
	}
	spool, err := os.CreateTemp("", "safe-outputs-*")
	if err != nil {
		return plan.Receipt{}, err
	}
	defer func() { _, _ = spool.Close(), os.Remove(spool.Name()) }() // it is only a copy
	if err := j.pack(spool, o); err != nil {
		return plan.Receipt{}, err
	}
	size, err := spool.Seek(0, io.SeekCurrent)
	if err != nil {
		return plan.Receipt{}, err
	}

	upload := artifact.Upload{
		Name: o.Name, MediaType: artifact.ZipType, Content: io.NewSectionReader(spool, 0, size),
		Expires: j.Run.Now.AddDate(0, 0, o.RetentionDays),
	}
	if o.Raw {
		mediaType, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(o.Name)), ";")
		upload.MediaType = cmp.Or(mediaType, "application/octet-stream")
	}
	id, err := j.Artifacts.Upload(ctx, upload)
	if errors.Is(err, artifact.ErrNameTaken) {
		return plan.Receipt{}, plan.Fail("name-taken",
			"The run has an artifact named %s already, with other content or unfinished. Choose another name, or re-run the job.", o.Name)
	}
	return j.uploadReceipt(j.Run.Executing, id), serviceFailure(ctx, "The artifact can't be stored", err)
}

// pack gives the same bytes for the same files, so that a re-run knows its earlier upload by the digest.
func (j *Job) pack(to io.Writer, o op.UploadArtifact) error {
	if o.Raw {
		return j.copyStaged(to, o.Files[0])
	}
	archive := zip.NewWriter(to)
	for _, file := range o.Files {
		header := &zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: time.Date(1980, time.January, 2, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		member, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if err := j.copyStaged(member, file); err != nil {
			return err
		}
	}
	return archive.Close()
}

// copyStaged fails unless the file is still the one that was checked.
func (j *Job) copyStaged(to io.Writer, staged op.StagedFile) error {
	file, err := j.Run.Uploads.Open(staged.Path)
	if err != nil {
		return err
	}
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(to, sum), io.LimitReader(file, staged.Size+1))
	if err = errors.Join(err, file.Close()); err == nil && hex.EncodeToString(sum.Sum(nil)) != staged.SHA256 {
		return plan.Fail("file-changed", "The file %q changed after it was checked, so nothing was uploaded.", staged.Path)
	}
	return err
}
