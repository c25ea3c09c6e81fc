package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

func (j *job) loadPolicy(ctx context.Context) (*policy.Policy, error) {
	loader := policy.Loader{Env: j.Env, Event: j.run.Event, WithoutTokens: j.agentSide, Vault: func(name plan.Credential, token string) {
		j.log.Mask(token)
		j.vault.keep(name, token)
	}}
	inline, compiled := strings.TrimSpace(j.policy) != "", j.Env[policy.CompiledVariable]
	switch {
	case inline && j.policyFile != "":
		return nil, errors.New("both policy and policy-file are set. Keep one")
	case inline:
		return loader.Load(policy.Source{Name: "policy", Inline: true, Content: strings.NewReader(j.policy)})
	case j.policyFile != "" && j.inAction && !filepath.IsAbs(j.policyFile):
		content, err := j.policyAtWorkflowCommit(ctx)
		if err != nil {
			return nil, err
		}
		return loader.Load(policy.Source{Name: j.policyFile, Content: bytes.NewReader(content)})
	case j.policyFile != "":
		return LoadPolicyFile(loader, j.policyFile)
	case strings.TrimSpace(compiled) != "":
		return loader.Load(policy.Source{Name: policy.CompiledVariable, Inline: true, Content: strings.NewReader(compiled)})
	case j.inAction:
		return nil, errors.New("there is no policy, so nothing is allowed. Set the policy or policy-file input")
	}
	return nil, errors.New("there is no policy, so nothing is allowed. Pass --policy FILE")
}

func LoadPolicyFile(loader policy.Loader, path string) (*policy.Policy, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the policy can't be read: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	return loader.Load(policy.Source{Name: path, Content: file})
}

// policyAtWorkflowCommit reads the policy from where the workflow file came from, so that no checkout can replace it.
func (j *job) policyAtWorkflowCommit(ctx context.Context) ([]byte, error) {
	commit := j.Env["GITHUB_WORKFLOW_SHA"]
	if commit == "" || j.token == "" {
		return nil, errors.New("a relative policy-file is read through the API, which needs a token and GITHUB_WORKFLOW_SHA. Pass an absolute path to read it from disk")
	}
	home, _, _ := strings.Cut(j.run.WorkflowRef, "/.github/")
	repo, err := plan.ParseRepo(cmp.Or(home, string(j.run.Repo)))
	if err != nil {
		return nil, err
	}
	content, err := read.With(j.hub.Reader(j.token)).File(ctx, repo, commit, filepath.ToSlash(j.policyFile))
	if err != nil {
		return nil, fmt.Errorf("the policy-file %s can't be read from %s at %s: %w. It must be committed, and the job needs contents: read", j.policyFile, repo, commit, err)
	}
	return content, nil
}
