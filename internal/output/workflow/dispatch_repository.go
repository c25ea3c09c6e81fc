package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/custom"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

type dispatchTool struct {
	EventType    string                  `json:"event_type" is:"required" alias:"eventType" min:"1" max:"100" help:"The event's type."`
	Workflow     string                  `json:"workflow" help:"A name for the receiver, sent as the payload's workflow."`
	Repository   string                  `json:"repository" is:"no-wildcard" help:"The repository to send to."`
	Repositories []string                `json:"allowed_repositories" is:"empty-is-none,no-wildcard" help:"Repositories that a proposal may name. Patterns such as acme/* work."`
	Inputs       map[string]custom.Input `json:"inputs" help:"The payload's fields, by name. Without it, any are taken."`
	Description  string                  `json:"description" help:"What the event does. The agent sees it."`
	Max          int                     `json:"max" default:"1" min:"1" help:"The most events of this tool in one run."`
	Staged       bool                    `json:"staged" help:"Preview this tool's events, and send none."`
	Token        output.Token            `json:"github-token" help:"A token for this tool alone."`
	App          json.RawMessage         `json:"github-app" is:"elsewhere" help:"The app whose token gh-aw's compiler passes as github-token."`

	inputs *shape.Shape
}

type dispatchRepositoryOptions struct {
	depthKey
	Tools map[string]*dispatchTool `json:"tools" is:"required,shorthand,declares" help:"The events that the agent may send, by name. They may also stand directly under the type."`
}

type dispatchRepositoryFields struct {
	ToolName   string        `json:"tool_name" max:"256" help:"The name of the event in the policy. It can be left out if there is only one."`
	Repository string        `json:"repository" alias:"repo" max:"256" help:"The repository, as owner/name, if the policy allows several."`
	Inputs     custom.Fields `json:"inputs" text:"code" help:"The payload's fields, by name."`
}

func init() {
	output.Register(output.Spec[dispatchRepositoryOptions, dispatchRepositoryFields]{
		Type: output.Type{
			// Each tool has a max of its own.
			Name: "dispatch_repository", Help: "Send a repository_dispatch event.", Max: -1,
			Example: output.Example{
				Policy:   `{rebuild-docs: {event_type: rebuild, repository: acme/docs}}`,
				Proposal: `{"tool_name": "rebuild-docs", "inputs": {"page": "install"}}`,
			},
		},
		Configure: func(o *dispatchRepositoryOptions, _ *output.Common) error {
			if len(o.Tools) == 0 {
				return errors.New("it has no tools. Name at least one, with an event_type and a repository")
			}
			for _, name := range slices.Sorted(maps.Keys(o.Tools)) {
				if err := o.Tools[name].configure(); err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
			}
			return nil
		},
		Permissions: func(o dispatchRepositoryOptions, _ output.Common) output.Permissions {
			// A replay finds the notes of what was sent among the repository's artifacts.
			needed := output.Permissions{"actions": "read"}
			for _, tool := range o.Tools {
				if tool.Token == "" && !tool.Staged {
					needed["contents"] = "write"
				}
			}
			return needed
		},
		Grant: func(o dispatchRepositoryOptions) (grant output.Grant) {
			for _, tool := range o.Tools {
				grant.Repos, grant.Tokens = append(grant.Repos, tool.allowed()...), append(grant.Tokens, plan.Credential(tool.Token))
			}
			return grant
		},
		Plan:  planDispatchRepository,
		Admit: admitDispatchRepository,
	})
}

func (t *dispatchTool) configure() (err error) {
	if t.Repository == "" && len(t.Repositories) == 0 {
		return errors.New("it needs repository or allowed_repositories")
	}
	if t.Repository != "" && !strings.Contains(t.Repository, "${{") {
		if _, err := plan.ParseRepo(t.Repository); err != nil {
			return err
		}
	}
	if len(t.Inputs) > 0 {
		t.inputs, err = custom.ShapeOfInputs(t.Inputs, shape.Code)
	}
	return err
}

func (o dispatchRepositoryOptions) choose(given string) (string, error) {
	names := slices.Sorted(maps.Keys(o.Tools))
	for _, name := range names {
		if shape.Same(name, given) || given == "" && len(names) == 1 {
			return name, nil
		}
	}
	return "", plan.Refuse("tool-not-allowed", "The proposal's tool_name is %q, and the policy has only: %s.",
		given, strings.Join(names, ", "))
}

// allowed has the default first.
func (t *dispatchTool) allowed() []string {
	return slices.DeleteFunc(append([]string{t.Repository}, t.Repositories...), func(name string) bool { return name == "" })
}

// Summary implements output.Summarizer.
func (o dispatchRepositoryOptions) Summary() []string {
	var terms []string
	for _, name := range slices.Sorted(maps.Keys(o.Tools)) {
		tool := o.Tools[name]
		term := fmt.Sprintf("The tool %s sends the event %s to %s, at most %d a run",
			name, tool.EventType, strings.Join(tool.allowed(), " or "), tool.Max)
		if tool.inputs != nil {
			term += ", with inputs that fit " + string(tool.inputs.Schema().JSON())
		}
		if tool.Staged {
			term += ", and is staged"
		}
		terms = append(terms, strings.TrimSpace(term+". "+tool.Description))
	}
	return terms
}

func (t *dispatchTool) destination(named string) (plan.Repo, error) {
	allowed := t.allowed()
	list := strings.Join(allowed, ", ")
	if named == "" && strings.Contains(allowed[0], output.Any) {
		return "", plan.Refuse("repo-missing", "The policy allows %s, so the proposal must name a repository.", list)
	}
	repo, err := plan.ParseRepo(cmp.Or(named, allowed[0]))
	if err != nil {
		return "", plan.Refuse("repo-not-allowed", "%v.", err)
	}
	if !plan.MatchesAny(allowed, string(repo)) {
		return "", plan.Refuse("repo-not-allowed",
			"The proposal is for %s, and the policy allows only %s. To allow it, add it to allowed_repositories.", repo, list)
	}
	return repo, nil
}

func planDispatchRepository(
	_ context.Context, c output.Context, o dispatchRepositoryOptions, f dispatchRepositoryFields,
) (output.Steps, error) {
	name, err := o.choose(f.ToolName)
	if err != nil {
		return nil, err
	}
	tool, self := o.Tools[name], ghaw.CallerOf(c.Run)
	repo, err := tool.destination(f.Repository)
	if err != nil {
		return nil, err
	}
	inputs := withoutReserved(c, f.Inputs, ghaw.CallerInput, "workflow")
	if tool.inputs != nil {
		if inputs, err = custom.FitInputs(c, tool.inputs, inputs); err != nil {
			return nil, err
		}
	}
	if err := o.check(self); err != nil {
		return nil, err
	}
	operation := op.DispatchEvent{Repo: repo, Type: tool.EventType, Payload: payload(c, inputs)}
	operation.Context = custom.Fields{ghaw.CallerInput: self.Encoded()}
	if tool.Workflow != "" {
		operation.Inputs["workflow"] = ghaw.Quoted(tool.Workflow)
	}
	var steps output.Steps
	step := steps.Do(operation)
	step.Credential, step.Staged = plan.Credential(tool.Token), tool.Staged
	const maxInputs = 10
	return steps, fitsDispatch(operation.Payload, maxInputs)
}

func admitDispatchRepository(c *output.Draft, o dispatchRepositoryOptions, earlier []*output.Draft) error {
	toolOf := func(c *output.Draft) string {
		// Planning has read both already.
		f := output.FieldsOf[dispatchRepositoryFields](c)
		name, _ := o.choose(f.ToolName)
		return name
	}
	name, used := toolOf(c), 0
	for _, other := range earlier {
		if toolOf(other) == name {
			used++
		}
	}
	if limit := o.Tools[name].Max; used >= limit {
		return plan.Refuse("over-max", "The run has more than %d proposals for %s, which is its max. To allow more, raise max under %s:.",
			limit, name, name)
	}
	return nil
}
