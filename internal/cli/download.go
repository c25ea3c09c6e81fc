package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

// artifactSource is where the artifacts of the proposals' run are, or nil if they are out of reach.
func (j *job) artifactSource() artifact.Source {
	rest := artifact.OtherRun{Client: j.hub.Reader(j.token), Repo: j.run.Repo, RunID: j.run.ID}
	switch {
	case j.service != nil && j.run.ID == j.run.Executing:
		return artifact.OwnRun{Service: j.service, REST: rest}
	case j.run.ID != "" && j.token != "":
		return rest
	}
	return nil
}

// listArtifacts lists those of the proposals' run, once. There are none if they are out of reach.
func (j *job) listArtifacts(ctx context.Context) ([]artifact.Artifact, error) {
	source := j.artifactSource()
	if source == nil {
		return nil, nil
	}
	all, err := github.Remember(j.hub.Reader(j.token), "the proposals' artifacts", func() ([]artifact.Artifact, error) {
		return source.List(ctx)
	})
	if err != nil {
		return nil, fmt.Errorf("the artifacts of run %s can't be listed: %w", j.run.ID, err)
	}
	return all, nil
}

// openArtifact downloads an artifact of the proposals' run, which lasts until the job ends.
func (j *job) openArtifact(ctx context.Context, found artifact.Artifact) (*artifact.Archive, error) {
	return j.openArtifactOf(ctx, j.artifactSource(), found)
}

func (j *job) openArtifactOf(ctx context.Context, source artifact.Source, found artifact.Artifact) (*artifact.Archive, error) {
	archive, err := artifact.Download(ctx, j.hub, source, found)
	if err != nil {
		return nil, fmt.Errorf("the artifact %s can't be used: %w", found.Name, err)
	}
	j.cleanups = append(j.cleanups, archive.Close)
	j.log.Print(fmt.Sprintf("Downloaded the artifact %s (%d bytes).", found.Name, found.Size))
	return archive, nil
}

// outputNames are those of the agent's artifact, and of the small one that gh-aw uploads in case that fails.
func (j *job) outputNames() []string {
	name := cmp.Or(j.artifactName, "agent")
	return []string{name, name + "-output-fallback"}
}

// download opens the newest agent output among the run's artifacts.
func (j *job) download(ctx context.Context) (io.Reader, error) {
	if j.artifactSource() == nil {
		return nil, missing("there is no agent output to read. Give the path of a file, or a run-id and a token to download its artifact")
	}
	all, err := j.listArtifacts(ctx)
	if err != nil {
		return nil, err
	}
	names := j.outputNames()
	absent := missing(fmt.Sprintf("run %s has no artifact named %s. %s", j.run.ID, names[0], otherNames(all)))
	for {
		found, exists := artifact.Newest(all, names...)
		if !exists {
			return nil, absent
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == found.Name })
		archive, err := j.openArtifact(ctx, found)
		if err != nil {
			return nil, err
		}
		file, err := archive.Open(AgentOutputName)
		if err != nil {
			absent = missing(fmt.Sprintf("the artifact %s has no %s at its root.%s", found.Name, AgentOutputName, deeper(archive)))
			continue
		}
		// It is closed before the archive is.
		j.cleanups = slices.Insert(j.cleanups, 0, file.Close)
		j.run.Files = archive
		j.date(found.CreatedAt)
		if whole, exists := artifact.Newest(all, j.outputNames()[0]); exists && slices.Contains(names, whole.Name) {
			return file, j.preferWhole(ctx, whole)
		}
		return file, nil
	}
}

// preferWhole takes the other files from the agent's artifact if the newer fallback only repeats its output. A fallback has no patches.
func (j *job) preferWhole(ctx context.Context, whole artifact.Artifact) error {
	archive, err := j.openArtifact(ctx, whole)
	if plan.Temporary(err) {
		return err
	}
	if err == nil && outputIn(archive) == outputIn(j.run.Files) {
		j.run.Files = archive
	}
	return nil
}

// outputIn is empty for an output that can't be read.
func outputIn(files fs.FS) string {
	file, err := files.Open(AgentOutputName)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	content, _ := bounded.Read(file, proposal.MaxFileSize, "an agent's output")
	return content
}

func otherNames(all []artifact.Artifact) string {
	var names []string
	for _, other := range all {
		if !other.Expired && len(names) < 20 {
			names = append(names, other.Name)
		}
	}
	if len(names) == 0 {
		return "It has none at all: check that the agent's job uploads " + AgentOutputName + ", and that it hasn't expired. " +
			"If you pass answer, it is empty. " + emptyAnswer
	}
	return "It has: " + strings.Join(names, ", ") + ". Set artifact-name to the one that holds " + AgentOutputName
}

func deeper(files fs.FS) string {
	if near, _ := fs.Glob(files, "*/"+AgentOutputName); len(near) > 0 {
		return " It has " + near[0] + ": upload that folder's content, not its parent's."
	}
	return ""
}
