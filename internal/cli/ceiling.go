package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

const (
	ceilingHelp   = "a second policy that each proposal must pass too: a file, or OWNER/REPO/PATH@REF"
	ceilingRemedy = "Check the expression that gives it. To run without a ceiling, leave the input out"
)

// loadLayers loads the policy, and narrows it by the ceiling if there is one.
func (j *job) loadLayers(ctx context.Context) (*policy.Policy, error) {
	own, err := j.loadPolicy(ctx)
	if err != nil {
		return nil, err
	}
	ceiling, err := j.loadCeiling(ctx, policy.Loader{Env: j.Env, Event: j.run.Event})
	if ceiling == nil {
		return own, err
	}
	under, err := own.Under(ceiling)
	if err != nil {
		return nil, err
	}
	if ceiling.Staged && !j.alwaysStaged {
		j.heldBack = "This run is only a preview, since the ceiling has staged: true."
	}
	if !j.agentSide {
		j.log.Print(report.Ceiling(under))
	}
	return under, nil
}

// loadCeiling gives nil if no ceiling is asked for.
func (j *job) loadCeiling(ctx context.Context, loader policy.Loader) (*policy.Policy, error) {
	switch {
	case j.ceiling != "" && j.ceilingFile != "":
		return nil, errors.New("both ceiling and ceiling-file are set. Keep one")
	case j.ceiling != "":
		return loader.LoadCeiling(policy.Source{Name: "ceiling", Inline: true, Content: strings.NewReader(j.ceiling)})
	case j.ceilingFile == "":
		return nil, nil
	case j.inAction && !filepath.IsAbs(j.ceilingFile):
		return j.loadCommittedCeiling(ctx, loader)
	}
	file, err := os.Open(j.ceilingFile)
	if errors.Is(err, fs.ErrNotExist) && remoteFile.MatchString(j.ceilingFile) {
		return j.loadCommittedCeiling(ctx, loader)
	} else if err != nil {
		return nil, fmt.Errorf("the ceiling can't be read: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	j.run.PolicyPaths = append(j.run.PolicyPaths, pathsInRepo(j.ceilingFile, j.Env["GITHUB_WORKSPACE"])...)
	return loader.LoadCeiling(policy.Source{Name: j.ceilingFile, Content: file})
}

func (j *job) loadCommittedCeiling(ctx context.Context, loader policy.Loader) (*policy.Policy, error) {
	// On the agent's side, the job itself holds no token.
	reader := *j
	reader.token = cmp.Or(j.token, shellToken(j.Env))
	file, err := reader.fetchPolicy(ctx, "ceiling-file", j.ceilingFile)
	if err != nil {
		return nil, err
	}
	j.noteCommitted(file)
	return loader.LoadCeiling(policy.Source{Name: file.path, Content: bytes.NewReader(file.content)})
}

// saveCeiling puts the ceiling in a file, for the processes that the setup action starts.
func (j *job) saveCeiling(ctx context.Context, folder string) (err error) {
	switch {
	case j.ceiling != "" && j.ceilingFile == "":
		j.ceilingFile = filepath.Join(folder, "ceiling.yml")
		err = runner.WriteFile(j.ceilingFile, []byte(j.ceiling))
		j.ceiling = ""
	case j.ceiling == "" && j.ceilingFile != "":
		j.ceilingFile, err = j.onDisk(ctx, "ceiling-file", j.ceilingFile, folder)
	}
	return err
}

// readCeilingInputs takes the inline ceiling as it is, since trimming would shift the first line of indented YAML.
func (o *Options) readCeilingInputs(env runner.Env) {
	text, passed := env.Input("ceiling")
	switch strings.TrimSpace(text) {
	case "":
		if passed {
			o.emptyInputs = errors.Join(o.emptyInputs, errors.New("the ceiling input is empty. "+ceilingRemedy))
		}
	case notGiven:
	default:
		o.ceiling = text
	}
	if o.ceilingFile == notGiven {
		o.ceilingFile = ""
	}
}
