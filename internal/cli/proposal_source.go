package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

const AgentOutputName = "agent_output.json"

// readProposals finds the agent's output, and sets the run's Files to what lies beside it.
func (j *job) readProposals(ctx context.Context) ([]proposal.Proposal, error) {
	path := j.agentOutput
	if visible := j.Env["GH_AW_AGENT_OUTPUT"]; path == "" && j.runID == "" && visible != "" {
		if _, err := os.Stat(visible); err == nil {
			path = visible
		}
	}
	var content io.Reader
	var err error
	switch path {
	case "":
		content, err = j.download(ctx)
		path = AgentOutputName
	case "-":
		content, err = j.Stdin, j.openFolder(".")
		path = "standard input"
	default:
		content, err = j.openLocal(path)
		j.dateLocalProposals(ctx)
	}
	if conclusion := j.Env["GH_AW_AGENT_CONCLUSION"]; errors.Is(err, fs.ErrNotExist) && conclusion != "" && conclusion != "success" {
		return nil, fmt.Errorf("the agent's job ended as %q and left no output. See that job for the cause", conclusion)
	} else if err != nil {
		return nil, err
	}
	j.findUploads(ctx)

	sum := sha256.New()
	proposals, err := proposal.Read(io.TeeReader(content, sum))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	j.run.Origin = cmp.Or(j.run.ID, fmt.Sprintf("file-%.12x", sum.Sum(nil)))
	return proposals, nil
}

// dateLocalProposals tells a re-run when the proposals were made, so that it can leave what people have done since.
// A file's own time won't do, since each attempt downloads it anew.
func (j *job) dateLocalProposals(ctx context.Context) {
	if j.service == nil || !j.run.Repeat || j.run.ID != j.run.Executing {
		return
	}
	all, _ := j.service.List(ctx) // without it, they count as made just now
	if found, exists := artifact.Newest(all, cmp.Or(j.artifactName, defaultArtifact)); exists && !found.CreatedAt.IsZero() {
		j.run.Began = found.CreatedAt
	}
}

// openFolder confines the agent's other files to a folder: no link leads out of it.
func (j *job) openFolder(folder string) error {
	root, err := os.OpenRoot(folder)
	if err == nil {
		j.run.Files, j.cleanups = root.FS(), append(j.cleanups, root.Close)
	}
	return err
}

func (j *job) openLocal(path string) (io.Reader, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, missing("there is no file at " + path + "." + j.whereElse(path))
	} else if err == nil && info.IsDir() {
		return j.openLocal(filepath.Join(path, AgentOutputName))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	j.cleanups = append(j.cleanups, file.Close)
	return file, j.openFolder(filepath.Dir(path))
}

// missing is the error for an output that isn't there, as opposed to one that is unreadable.
type missing string

func (m missing) Error() string { return string(m) }

func (missing) Is(target error) bool { return target == fs.ErrNotExist }

func (j *job) whereElse(path string) string {
	if near, _ := fs.Glob(os.DirFS(filepath.Dir(path)), "*/"+filepath.Base(path)); len(near) > 0 {
		return " Did you mean " + filepath.Join(filepath.Dir(path), near[0]) + "?"
	}
	if j.Env["GITHUB_WORKSPACE"] == "/github/workspace" && filepath.IsAbs(path) && !strings.HasPrefix(path, "/github/") {
		return " A container action sees only the workspace and RUNNER_TEMP. Put the file under ${{ runner.temp }}, or leave agent-output out to have the artifact downloaded."
	}
	return " A run with nothing to do must still write {\"items\": []}."
}

// artifactSource is where the artifacts of the proposals' run are, or nil if they are out of reach.
func (j *job) artifactSource() artifact.Source {
	switch {
	case j.service != nil && (j.runID == "" || j.runID == j.Env["GITHUB_RUN_ID"]):
		return j.service
	case j.run.ID != "" && j.token != "":
		return artifact.OtherRun{Client: j.hub.Reader(j.token), Repo: j.run.Repo, RunID: j.run.ID}
	}
	return nil
}

func (j *job) download(ctx context.Context) (io.Reader, error) {
	source := j.artifactSource()
	if source == nil {
		return nil, missing("there is no agent output to read. Give the path of a file, or a run-id and a token to download its artifact")
	}
	all, err := source.List(ctx)
	if err != nil {
		return nil, fmt.Errorf("the artifacts of run %s can't be listed: %w", j.run.ID, err)
	}
	name := cmp.Or(j.artifactName, defaultArtifact)
	absent := missing(fmt.Sprintf("run %s has no artifact named %s. %s", j.run.ID, name, otherNames(all)))
	for _, name := range []string{name, name + "-output-fallback"} {
		found, exists := artifact.Newest(all, name)
		if !exists {
			continue
		}
		archive, err := artifact.Download(ctx, j.hub, source, found)
		if err != nil {
			return nil, fmt.Errorf("the artifact %s can't be used: %w", name, err)
		}
		j.cleanups = append(j.cleanups, archive.Close)
		file, err := archive.Open(AgentOutputName)
		if err != nil {
			absent = missing(fmt.Sprintf("the artifact %s has no %s at its root.%s", name, AgentOutputName, deeper(archive)))
			continue
		}
		j.log.Print(fmt.Sprintf("Downloaded the artifact %s (%d bytes).", name, found.Size))
		if j.run.Files = archive; j.run.Repeat && !found.CreatedAt.IsZero() {
			j.run.Began = found.CreatedAt
		}
		// It is closed before the archive is.
		j.cleanups = slices.Insert(j.cleanups, 0, file.Close)
		return file, nil
	}
	return nil, absent
}

func otherNames(all []artifact.Artifact) string {
	var names []string
	for _, other := range all[:min(len(all), 20)] {
		names = append(names, other.Name)
	}
	if len(names) == 0 {
		return "It has none at all: check that the agent's job uploads " + AgentOutputName + ", and that it hasn't expired"
	}
	return "It has: " + strings.Join(names, ", ") + ". Set artifact-name to the one that holds " + AgentOutputName
}

func deeper(files fs.FS) string {
	if near, _ := fs.Glob(files, "*/"+AgentOutputName); len(near) > 0 {
		return " It has " + near[0] + ": upload that folder's content, not its parent's."
	}
	return ""
}
