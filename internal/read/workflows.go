package read

import (
	"context"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// DispatchTrigger implements view.GitHub.
func (c *Client) DispatchTrigger(ctx context.Context, repo plan.Repo, gitRef, file string) (*view.DispatchTrigger, error) {
	return github.Remember(c.Client, github.Path("dispatch trigger %s %s %s", repo, gitRef, file), func() (*view.DispatchTrigger, error) {
		content, err := c.File(ctx, repo, gitRef, ".github/workflows/"+file)
		if err != nil {
			return nil, err
		}
		var workflow struct{ On yaml.Node }
		if err := yaml.Unmarshal(content, &workflow); err != nil {
			return nil, plan.Fail("workflow-invalid", "The workflow %s of %s is not valid: %v.", file, repo, err)
		}
		return triggerOf(workflow.On), nil
	})
}

// triggerOf reads the three forms of on: one event, a list of them, or a map.
func triggerOf(on yaml.Node) *view.DispatchTrigger {
	const event = "workflow_dispatch"
	isEvent := func(node *yaml.Node) bool { return node.Value == event }
	var events struct {
		Dispatch struct{ Inputs map[string]yaml.Node } `yaml:"workflow_dispatch"`
	}
	_ = on.Decode(&events) // only a map has inputs
	return &view.DispatchTrigger{
		Declared: isEvent(&on) || slices.ContainsFunc(on.Content, isEvent),
		Inputs:   slices.Sorted(maps.Keys(events.Dispatch.Inputs)),
	}
}
