package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const needsProjectToken = "It needs a github-token with write access to projects, or GH_AW_PROJECT_GITHUB_TOKEN: a workflow's own token " +
	"can't reach them."

// projectKey says which project a type may write to.
type projectKey struct {
	Project string `json:"project" is:"no-wildcard" pattern:"^(\\*|https?://[^/]+/(orgs|users)/[^/]+/projects/.+)?$" help:"The URL of the one project that may be written to, or * for any. A project that the same run creates is always allowed."`
}

type projectField struct {
	Project string `json:"project" max:"512" help:"The project's URL, or the temporary ID of one that this run creates. Leave it out for the policy's project."`
}

// pendingInProject resolves the temporary ID of a project or its item. They lie in no repository, so none is judged.
func pendingInProject(c output.Context, id plan.TempID, kind plan.Kind) (plan.TempID, error) {
	ref, err := c.Resolve(output.ItemRef(id))
	if ref.Pending == "" {
		return "", err
	}
	return ref.Pending, mustName(c, ref.Pending, kind)
}

// mustName refuses a temporary ID that names a thing of none of the kinds.
func mustName(c output.Context, id plan.TempID, kinds ...plan.Kind) error {
	if kind := c.KindOf(id); kind != "" && !slices.Contains(kinds, kind) {
		return plan.Refuse("target-wrong-kind", "%s is of the kind %s, and the proposal uses it as the kind %s.", id, kind, kinds[0])
	}
	return nil
}

// authorize settles which project the proposal is for.
func (k projectKey) authorize(c output.Context, named string) (view.ProjectRef, error) {
	if id, isTemporary := plan.ParseTempID(named); isTemporary {
		pending, err := pendingInProject(c, id, plan.KindProject)
		return view.ProjectRef{Pending: pending}, err
	}
	configured := cmp.Or(k.Project, c.Run.ProjectURL)
	allowed, fixed := view.ParseProjectURL(c.Run.ServerURL, configured)
	wanted, valid := view.ParseProjectURL(c.Run.ServerURL, cmp.Or(named, configured))
	form := c.Run.ServerURL + "/orgs/OWNER/projects/NUMBER"
	switch {
	case configured == "":
		return wanted, plan.Refuse("target-not-allowed",
			`The policy names no project. Set project under %s: to its URL, or to "*" to let the agent choose.`, c.Type.Key())
	case configured != output.Any && !fixed:
		return wanted, plan.Refuse("target-not-allowed", "The policy's project is %q. Set it to a URL of the form %s.", configured, form)
	case !valid:
		return wanted, plan.Refuse("invalid-proposal", "The proposal's project is %q. Give a URL of the form %s.", named, form)
	case fixed && wanted != allowed:
		return wanted, plan.Refuse("target-not-allowed",
			`The proposal is for the project %s, and the policy allows only %s. To let the agent choose, set project: "*".`,
			wanted, allowed)
	}
	return wanted, nil
}

// open authorises the proposal's project and reads it. It is nil offline, and if this run has yet to create it.
func (k projectKey) open(ctx context.Context, c output.Context, named string) (view.ProjectRef, *view.Project, error) {
	ref, err := k.authorize(c, named)
	if err != nil || ref.Pending != "" {
		return ref, nil, err
	}
	project, err := c.View.Project(ctx, ref)
	switch {
	case c.Offline(err, "that the project exists, and has the fields and their choices"):
		return ref, nil, nil
	case errors.Is(err, plan.ErrNotFound):
		return ref, nil, plan.Refuse("target-not-found", "There is no project %s, or the token can't see it. %s", ref, needsProjectToken)
	case plan.HasCode(err, plan.CodePermission):
		return ref, nil, plan.Fail(plan.CodePermission, "The token may not read the project %s. %s", ref, needsProjectToken)
	}
	return ref, project, err
}

// projectContent checks the issue or pull request that goes into a project, and follows one that has moved.
func projectContent(ctx context.Context, c output.Context, ref plan.Ref) (plan.Ref, error) {
	if ref.Pending != "" {
		return ref, mustName(c, ref.Pending, plan.KindIssue, plan.KindPullRequest)
	}
	subject, err := c.View.Issue(ctx, ref)
	switch {
	case c.Offline(err, "that the issue or pull request exists"):
		return ref, nil
	case errors.Is(err, plan.ErrNotFound):
		return ref, plan.Refuse("target-not-found", "There is no issue or pull request %s, or the token can't see it.", ref)
	case err != nil:
		return ref, err
	}
	return subject.Ref, nil
}

// projectSetupKeys are the fields and views that a project is to have.
type projectSetupKeys struct {
	FieldDefinitions []fieldDefinition `json:"field-definitions" help:"Fields to create in the project, if it has none of the name."`
	Views            []viewDefinition  `json:"views" help:"Views to create in the project, if it has none of the name."`
}

type fieldDefinition struct {
	Name     string   `json:"name" is:"required" min:"1" max:"256" help:"The field's name."`
	DataType string   `json:"data_type" alias:"dataType" is:"required" enum:"TEXT,NUMBER,DATE,SINGLE_SELECT,ITERATION" help:"What it holds."`
	Options  []string `json:"options" items:"50" min:"1" max:"256" help:"The choices of a SINGLE_SELECT field."`
}

type viewDefinition struct {
	Name          string  `json:"name" is:"required" min:"1" max:"256" help:"The view's name."`
	Layout        string  `json:"layout" is:"required" enum:"table,board,roadmap" help:"How it shows the items."`
	Filter        string  `json:"filter" max:"1024" help:"Which items it shows, such as is:open."`
	VisibleFields []int64 `json:"visible_fields" alias:"visibleFields" items:"50" help:"The numeric IDs of the fields that a table or a board shows."`
	Description   string  `json:"description" is:"elsewhere,internal" help:"A note for people. GitHub keeps none."`
}

func (d fieldDefinition) check() error {
	if (d.DataType == "SINGLE_SELECT") != (len(d.Options) > 0) {
		return fmt.Errorf("the field %q is of the type %s and has %d options. A SINGLE_SELECT field needs some, and no other takes any",
			d.Name, d.DataType, len(d.Options))
	}
	return nil
}

func (d fieldDefinition) in(project view.ProjectRef) plan.Op {
	return op.CreateProjectField{Project: project, Name: d.Name, DataType: d.DataType, Options: d.Options}
}

func (d viewDefinition) in(project view.ProjectRef) plan.Op {
	if d.Layout == "roadmap" {
		d.VisibleFields = nil // a roadmap has no columns
	}
	return op.CreateProjectView{Project: project, Name: d.Name, Layout: d.Layout, Filter: d.Filter, VisibleFields: d.VisibleFields}
}

func checkFieldDefinitions(definitions []fieldDefinition) error {
	for _, definition := range definitions {
		if err := definition.check(); err != nil {
			return err
		}
	}
	return nil
}

// addViews adds the policy's views, once for all the proposals on a project.
func (k projectSetupKeys) addViews(steps *output.Steps, project view.ProjectRef) {
	for _, view := range k.Views {
		steps.FollowUp(view.in(project)).Shared = "project view " + project.String() + " " + view.Name
	}
}
