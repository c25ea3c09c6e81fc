package cli

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// stagingArtifact is where gh-aw's agent job leaves the files. A reusable workflow gives it the same prefix as the agent's artifact.
const stagingArtifact = "safe-outputs-upload-artifacts"

// findUploads says where the files of upload_artifact proposals are. Nothing is downloaded unless one is opened.
func (j *job) findUploads(ctx context.Context) {
	j.run.Uploads = j.run.Files
	if j.agentOutput == "" || j.Env[policy.CompiledVariable] != "" {
		j.run.Uploads = lateFiles(sync.OnceValues(func() (fs.FS, error) { return j.stagedFiles(ctx) }))
	}
}

// lateFiles are found when the first is opened.
type lateFiles func() (fs.FS, error)

// Open implements fs.FS.
func (find lateFiles) Open(name string) (fs.File, error) {
	files, err := find()
	if err != nil {
		return nil, err
	}
	return files.Open(name)
}

func (j *job) stagedFiles(ctx context.Context) (fs.FS, error) {
	// A lock file has a step that downloads them.
	if temp := j.Env["RUNNER_TEMP"]; temp != "" && j.runID == "" {
		if root, err := os.OpenRoot(filepath.Join(temp, "gh-aw", "safeoutputs", "upload-artifacts")); err == nil {
			j.cleanups = append(j.cleanups, root.Close)
			return root.FS(), nil
		}
	}
	all, err := j.listArtifacts(ctx)
	if err != nil {
		return nil, err
	}
	name := stagingArtifact
	if prefix, prefixed := strings.CutSuffix(j.artifactName, "agent"); prefixed {
		name = prefix + name
	}
	found, exists := artifact.Newest(all, name)
	if _, downloaded := j.run.Files.(*artifact.Archive); !exists && downloaded && j.Env[policy.CompiledVariable] != "" {
		// Nothing was staged. The rest of gh-aw's agent artifact is logs and prompts.
		return nil, fs.ErrNotExist
	} else if !exists {
		return j.run.Files, nil
	}
	return j.openArtifact(ctx, found)
}
