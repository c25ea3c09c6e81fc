package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

// AgentOutputName is the file that holds the proposals.
const AgentOutputName = "agent_output.json"

// readProposals finds the agent's output, and sets the run's Files to what lies beside it.
func (j *job) readProposals(ctx context.Context) ([]proposal.Proposal, error) {
	path := j.agentOutput
	if visible := j.Env[ghaw.EnvAgentOutput]; path == "" && j.runID == "" && visible != "" {
		if _, err := os.Stat(visible); err == nil {
			path = visible
		}
	}
	var content io.Reader
	var err error
	parse, local := proposal.Read, j.answer != "" || path != "" && path != "-"
	switch {
	case j.answer != "":
		content = strings.NewReader(j.answer)
		path, parse, j.run.Files = "the answer", j.readAnswer, embed.FS{} // an answer has no files beside it
	case path == "":
		content, err = j.download(ctx)
		path = AgentOutputName
	case path == "-":
		content, err = untilStopped(ctx, j.Stdin), j.openFolder(".")
		path = "standard input"
	default:
		content, err = j.openLocal(path)
	}
	if conclusion := j.Env[ghaw.EnvAgentConclusion]; errors.Is(err, fs.ErrNotExist) && conclusion != "" && conclusion != "success" {
		return nil, fmt.Errorf("the agent's job ended as %q and left no output. See that job for the cause", conclusion)
	} else if err != nil {
		return nil, err
	}
	if err := j.obeyDetection(ctx); err != nil {
		return nil, err
	}
	j.findUploads(ctx)

	sum := sha256.New()
	proposals, err := parse(io.TeeReader(content, sum))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	j.run.Origin = cmp.Or(j.run.ID, fmt.Sprintf("file-%.12x", sum.Sum(nil)))
	j.run.ProposalsHash = fmt.Sprintf("sha256:%x", sum.Sum(nil))
	if local {
		if err := j.dateLocalProposals(ctx); err != nil {
			return nil, err
		}
	}
	return proposals, j.recallEarlierJobs(ctx)
}

// untilStopped ends a read when the job is told to stop, which a read of a terminal or a pipe wouldn't notice.
func untilStopped(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() {
		writer.CloseWithError(plan.Fail(plan.CodeStopped, "the job was stopped while it waited for input"))
	})
	go func() {
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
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
	if j.hiddenFromHost(path) {
		return " A container action sees only the workspace and RUNNER_TEMP. " +
			"Put the file under ${{ runner.temp }}, or leave agent-output out to have the artifact downloaded."
	}
	return " A run with nothing to do must still write {\"items\": []}."
}
