package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/code"
	"github.com/safeoutputs/safe-outputs/internal/output/custom"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type dispatchWorkflowOptions struct {
	workflowsKey
	depthKey
	TargetRef   string   `json:"target-ref" help:"The branch or tag to run on. The default is this run's, or in another repository its default branch."`
	AllowedRefs []string `json:"allowed-refs" is:"empty-is-none,no-wildcard" help:"The branches, and tags as tags/NAME, that a proposal may name. Patterns such as release/* work. The default is the default branch."`

	Extensions    map[string]string `json:"workflow_files" is:"compiled" pattern:"^(\\.lock)?\\.ya?ml$" help:"The extension of each workflow's file."`
	TakingContext []string          `json:"aw_context_workflows" is:"compiled" help:"The workflows that have an aw_context input."`
}

type dispatchWorkflowFields struct {
	workflowFields
	Ref string `json:"ref" is:"branch" max:"256" pattern:"^[^\\x00-\\x20\\x7f~^:?*\\[\\\\]*$" help:"The branch, or the tag as tags/NAME, if the policy allows several. A new pull request's branch goes by the name that its proposal gives."`
}

const noWorkQueues = "work queues have a claim protocol of their own"

func init() {
	output.Register(output.Spec[dispatchWorkflowOptions, dispatchWorkflowFields]{
		Type: output.Type{
			Name: "dispatch_workflow", Help: "Start one of the listed workflows.", Max: 1, Repos: true,
			Unsupported: map[string]string{"work-queue-enabled": noWorkQueues, "work-queue-workflows": noWorkQueues},
			Example: output.Example{
				Policy: `{workflows: [deploy]}`, Proposal: `{"workflow_name": "deploy", "inputs": {"environment": "staging"}}`,
			},
		},
		Configure: func(o *dispatchWorkflowOptions, _ *output.Common) error {
			return o.workflowsKey.check()
		},
		Permissions: func(o dispatchWorkflowOptions, _ output.Common) output.Permissions {
			if slices.ContainsFunc(o.Workflows, func(name string) bool { return o.Extensions[name] == "" }) {
				return output.Permissions{"actions": "write", "contents": "read"}
			}
			return output.Permissions{"actions": "write"}
		},
		Plan: planDispatchWorkflow,
	})
}

func planDispatchWorkflow(
	ctx context.Context, c output.Context, o dispatchWorkflowOptions, f dispatchWorkflowFields,
) (output.Steps, error) {
	name, err := o.choose(f.WorkflowName)
	if err != nil {
		return nil, err
	}
	operation, self := op.DispatchWorkflow{Repo: c.Target.Repo}, ghaw.CallerOf(c.Run)
	if operation.GitRef, err = o.gitRef(ctx, c, f.Ref); err != nil {
		return nil, err
	}
	var steps output.Steps
	started := steps.Do(nil)
	// The workflow's file is read at a commit that exists by now.
	source := operation
	if branch, isBranch := strings.CutPrefix(fullRef(operation.GitRef), "refs/heads/"); isBranch {
		own, err := code.BranchOf(c, branch)
		if err != nil {
			return nil, err
		}
		if own != nil {
			operation.GitRef, source.GitRef, started.After = "refs/heads/"+own.Name, own.Start, []*plan.Step{own.Step}
		}
	}
	if err := o.depthKey.check(self); err != nil {
		return nil, err
	}
	inputs := withoutReserved(c, f.Inputs, ghaw.CallerInput)
	for input, value := range inputs {
		inputs[input] = ghaw.Quoted(ghaw.InputText(value))
	}
	operation.Payload = payload(c, inputs)

	takesContext := slices.Contains(o.TakingContext, name)
	operation.File = name + o.Extensions[name]
	if o.Extensions[name] == "" {
		source.File, source.Payload = operation.File, operation.Payload
		if operation.File, takesContext, err = findWorkflow(ctx, c, source); err != nil {
			return nil, err
		}
	}
	if takesContext {
		operation.Context = custom.Fields{ghaw.CallerInput: ghaw.Quoted(string(self.Encoded()))}
	}
	const maxInputs = 25
	started.Op = operation
	return steps, fitsDispatch(operation.Payload, maxInputs)
}

// findWorkflow does what gh-aw's compiler would have done: it finds the file, and sees which inputs it takes.
func findWorkflow(ctx context.Context, c output.Context, o op.DispatchWorkflow) (file string, takesContext bool, err error) {
	files := []string{o.File + ".lock.yml", o.File + ".yml", o.File + ".yaml"}
	if extension := path.Ext(o.File); extension == ".yml" || extension == ".yaml" {
		files = []string{o.File}
	}
	for _, file := range files {
		switch trigger, err := c.View.DispatchTrigger(ctx, o.Repo, o.GitRef, file); {
		case c.Offline(err, "that the workflow exists and takes these inputs"):
			return o.File, false, nil
		case errors.Is(err, plan.ErrNotFound):
		case err != nil:
			return "", false, err
		case !trigger.Declared:
			return "", false, plan.Refuse("workflow-not-dispatchable", "%s has no workflow_dispatch trigger at %s. Add one under on:.",
				file, o.GitRef)
		default:
			return file, plan.HasName(trigger.Inputs, ghaw.CallerInput), checkInputNames(o.Inputs, file, trigger.Inputs)
		}
	}
	return "", false, plan.Refuse("workflow-not-found", "%s has no %s in .github/workflows at %s, or the token can't see it.",
		o.Repo, strings.Join(files, " or "), o.GitRef)
}

func checkInputNames(given custom.Fields, file string, declared []string) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !plan.HasName(declared, name) {
			return plan.Refuse("unknown-input", "%s has no input named %.100q. It has: %s.",
				file, name, cmp.Or(strings.Join(declared, ", "), "none"))
		}
	}
	return nil
}

// fullRef takes a bare name for a branch's.
func fullRef(name string) string {
	switch {
	case strings.HasPrefix(name, "refs/"):
		return name
	case strings.HasPrefix(name, "tags/"):
		return "refs/" + name
	}
	return "refs/heads/" + name
}

func (o dispatchWorkflowOptions) gitRef(ctx context.Context, c output.Context, named string) (string, error) {
	if named == "" {
		if ref := cmp.Or(o.TargetRef, runsOwnRef(c)); ref != "" {
			return ref, nil
		}
		ref, err := defaultRef(ctx, c)
		return cmp.Or(ref, "the default branch"), err
	}
	named, allowed := fullRef(named), o.AllowedRefs
	if len(allowed) == 0 {
		ref, err := defaultRef(ctx, c)
		if ref == "" {
			return named, err
		}
		allowed = []string{ref}
	}
	fits := func(pattern string) bool { return plan.MatchesPath([]string{fullRef(pattern)}, named) }
	if strings.Contains(named, "..") || !slices.ContainsFunc(allowed, fits) && (o.TargetRef == "" || named != fullRef(o.TargetRef)) {
		return "", plan.Refuse("ref-not-allowed",
			"The proposal is for %s, and the policy allows only %s. To allow it, add it to allowed-refs.",
			named, strings.Join(allowed, ", "))
	}
	return named, nil
}

// defaultRef is empty offline.
func defaultRef(ctx context.Context, c output.Context) (string, error) {
	repository, err := c.View.Repository(ctx, c.Target.Repo)
	if c.Offline(err, "which branch is the default") {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return "refs/heads/" + repository.DefaultBranch, nil
}

// runsOwnRef is the branch or tag that this run is for. It is empty where that names nothing of the target repository:
// the name of a fork's branch is a stranger's choice.
func runsOwnRef(c output.Context) string {
	var event struct {
		PullRequest struct {
			Head struct {
				Ref  string
				Repo struct {
					FullName plan.Repo `json:"full_name"`
				}
			}
		} `json:"pull_request"`
	}
	_ = json.Unmarshal(c.Run.Event, &event) // outside a workflow there is none
	head := event.PullRequest.Head
	switch branch := cmp.Or(c.Run.HeadRef, head.Ref); {
	case !c.Target.Repo.Is(c.Run.Repo):
	case branch != "" && head.Repo.FullName.Is(c.Run.Repo):
		return "refs/heads/" + branch
	case strings.HasPrefix(c.Run.GitRef, "refs/heads/"), strings.HasPrefix(c.Run.GitRef, "refs/tags/"):
		return c.Run.GitRef
	}
	return ""
}
