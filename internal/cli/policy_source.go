package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	public "github.com/safeoutputs/safe-outputs/pkg/policy"
)

func (j *job) loadPolicy(ctx context.Context) (*policy.Policy, error) {
	loader := public.NewLoader(j.github, j.run)
	j.vault.Mask = j.log.Mask
	loader.WithoutTokens, loader.Offline = j.agentSide, j.alwaysStaged && j.token == ""
	inline, compiled := strings.TrimSpace(j.policy) != "", j.Env[policy.CompiledVariable]
	switch {
	case inline && j.policyFile != "":
		return nil, errors.New("both policy and policy-file are set. Keep one")
	case inline:
		return loader.Load(policy.Source{Name: "policy", Inline: true, Content: strings.NewReader(j.policy)})
	case j.policyFile != "" && j.inAction && !filepath.IsAbs(j.policyFile):
		return j.loadCommittedPolicy(ctx, loader)
	case j.policyFile != "":
		j.run.PolicyPaths = pathsInRepo(j.policyFile, j.Env["GITHUB_WORKSPACE"])
		return LoadPolicyFile(loader, j.policyFile)
	case strings.TrimSpace(compiled) != "":
		return loader.Load(policy.Source{Name: policy.CompiledVariable, Inline: true, Content: strings.NewReader(compiled)})
	case j.inAction:
		return nil, errors.New("there is no policy, so nothing is allowed. Set the policy or policy-file input")
	}
	return nil, errors.New("there is no policy, so nothing is allowed. Pass --policy FILE")
}

// LoadPolicyFile loads a policy from disk.
func LoadPolicyFile(loader policy.Loader, path string) (*policy.Policy, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the policy can't be read: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	return loader.Load(policy.Source{Name: path, Content: file})
}

func (j *job) loadCommittedPolicy(ctx context.Context, loader policy.Loader) (*policy.Policy, error) {
	file, err := j.fetchPolicy(ctx, "policy-file", j.policyFile)
	if err != nil {
		return nil, err
	}
	j.noteCommitted(file)
	return loader.Load(policy.Source{Name: file.path, Content: bytes.NewReader(file.content)})
}

// noteCommitted protects a policy's file, and takes note of one that may only be previewed.
func (j *job) noteCommitted(file committedFile) {
	j.run.PolicyPaths = append(j.run.PolicyPaths, file.path)
	if file.proposed {
		j.heldBack = fmt.Sprintf("This run is only a preview, since the base commit has no %s, and a pull request can't "+
			"supply the policy that judges it. Runs will write once that file is merged.", file.path)
	}
}
