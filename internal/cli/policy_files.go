package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// heldPolicy is one of the policies that a file holds. use is set if the file is a hand-written workflow.
type heldPolicy struct {
	*policy.Policy
	use policy.Use
}

// loadPolicies loads a policy in any spelling, or each one that a workflow passes to the action.
func loadPolicies(loader policy.Loader, path string) ([]heldPolicy, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the policy can't be read: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := bounded.Text(file, policy.MaxSize, "a policy")
	if err != nil {
		return nil, policy.Errors{{File: path, Message: err.Error()}}
	}
	uses, isWorkflow := policy.Uses(path, []byte(text))
	if !isWorkflow {
		loaded, err := loader.Load(policy.Source{Name: path, Content: strings.NewReader(text)})
		return []heldPolicy{{Policy: loaded}}, err
	}
	if len(uses) == 0 {
		return nil, policy.Errors{{File: path, Message: "it is a workflow, and none of its steps gives the writer a policy"}}
	}
	held := make([]heldPolicy, len(uses))
	for i, use := range uses {
		if held[i].Policy, err = loadUsed(loader, path, use); err != nil {
			return nil, err
		}
		held[i].use = use
		use.Heed(held[i].Policy)
	}
	return held, nil
}

func loadUsed(loader policy.Loader, workflow string, use policy.Use) (*policy.Policy, error) {
	name := use.With.At("policy-file").Text()
	switch {
	case use.With.At("policy").Exists():
		return loader.Load(use.Inline(workflow))
	case strings.Contains(name, "${{"), remoteFile.MatchString(name), !filepath.IsLocal(name):
		return nil, fmt.Errorf("%s: the job %s takes its policy from %s, which is not in this checkout. Pass that file",
			workflow, use.Job, name)
	}
	absolute, err := filepath.Abs(workflow)
	if err != nil {
		return nil, err
	}
	root, inWorkflows := strings.CutSuffix(filepath.Dir(absolute), filepath.FromSlash("/.github/workflows"))
	if !inWorkflows {
		root = checkoutOf(absolute, ".")
	}
	loaded, err := LoadPolicyFile(loader, filepath.Join(root, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the job %s takes its policy from %s, and %s has no such file", workflow, use.Job, name, root)
	}
	return loaded, err
}
