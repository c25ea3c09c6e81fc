// Package project holds the output types that write to projects.
package project

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type createProjectOptions struct {
	projectSetupKeys
	TargetOwner string `json:"target-owner" is:"no-wildcard" pattern:"^(\\*|[A-Za-z0-9][A-Za-z0-9_-]*)?$" help:"The one organization or user to create projects for, or * for any. The default is the repository's owner."`
	TitlePrefix string `json:"title-prefix" default:"Project" help:"Starts the title that is made from the triggering issue's, if a proposal gives none."`
}

type createProjectFields struct {
	Title     output.Title `json:"title" help:"The title. Leave it out to name the project after the triggering issue."`
	Owner     string       `json:"owner" max:"128" pattern:"^[A-Za-z0-9][A-Za-z0-9_-]*$" help:"The organization or user, if the policy allows several."`
	OwnerType string       `json:"owner_type" is:"internal" enum:"org,user" help:"The owner's name tells which it is."`
	ItemURL   string       `json:"item_url" max:"512" help:"The URL or temporary ID of an issue, to be the project's first item."`
}

func init() {
	output.Register(output.Spec[createProjectOptions, createProjectFields]{
		Type: output.Type{
			Name: "create_project", Help: "Create a project. " + needsProjectToken,
			Max: 1, Repos: true, Creates: plan.KindProject, Token: ghaw.ProjectToken,
			Example: output.Example{
				Policy: `{target-owner: acme, views: [{name: Board, layout: board}]}`, Proposal: `{"title": "Parser rewrite"}`,
			},
		},
		Configure: func(o *createProjectOptions, _ *output.Common) error {
			return checkFieldDefinitions(o.FieldDefinitions)
		},
		Plan:    planCreateProject,
		Outputs: createProjectOutputs,
	})
}

func planCreateProject(ctx context.Context, c output.Context, o createProjectOptions, f createProjectFields) (output.Steps, error) {
	allowed := cmp.Or(o.TargetOwner, c.Target.Repo.Owner())
	owner := strings.ToLower(cmp.Or(f.Owner, allowed))
	switch {
	case owner == output.Any:
		return nil, plan.Refuse("target-missing", `The policy's target-owner is "*", so the proposal must give owner.`)
	case allowed != output.Any && !strings.EqualFold(owner, allowed):
		return nil, plan.Refuse("target-not-allowed",
			`The project is for %s, and the policy allows only %s. Set target-owner to another, or to "*".`, owner, allowed)
	}
	title, prefix := f.Title, ""
	if title.String() == "" {
		var event struct{ Issue struct{ Title string } }
		if json.Unmarshal(c.Run.Event, &event) != nil || event.Issue.Title == "" {
			return nil, plan.Refuse("invalid-proposal", "No issue started this run, so the proposal must give title.")
		}
		title, prefix = c.CleanTitle(event.Issue.Title), o.TitlePrefix+": "
	}
	if _, err := c.View.ProjectOwner(ctx, owner); !c.Offline(err, "that the owner exists") && err != nil {
		return nil, err
	}

	var steps output.Steps
	steps.Create(c.Self, op.CreateProject{Owner: owner, Title: c.Title(prefix, title), Readme: c.Body(output.Markdown{}, output.Layout{})})
	project := view.ProjectRef{Pending: c.Self.Pending}
	for _, definition := range o.FieldDefinitions {
		steps.FollowUp(definition.in(project))
	}
	o.addViews(&steps, project)
	if f.ItemURL == "" {
		return steps, nil
	}
	content, err := linkedIssue(ctx, c, f.ItemURL)
	steps.Do(op.AddToProject{Project: project, Content: content})
	return steps, err
}

var issueURLPath = regexp.MustCompile(`^/([^/]+/[^/]+)/(?:issues|pull)/([^/]+)$`)

func linkedIssue(ctx context.Context, c output.Context, address string) (plan.Ref, error) {
	repo, item := "", address
	rest, onServer := strings.CutPrefix(address, c.Run.ServerURL)
	if match := issueURLPath.FindStringSubmatch(rest); onServer && match != nil {
		repo, item = match[1], match[2]
	}
	var ref plan.Ref
	var err error
	id, isTemporary := plan.ParseTempID(item)
	switch number, _ := strconv.ParseInt(item, 10, 32); {
	case isTemporary:
		ref, err = c.Resolve(output.ItemRef(id))
	case repo != "" && number > 0:
		ref.Number = int(number)
		ref.Repo, err = c.Authorize(repo)
	default:
		err = plan.Refuse("invalid-proposal", "item_url is %q. Give a URL of the form %s/OWNER/REPO/issues/NUMBER, or a temporary ID.",
			address, c.Run.ServerURL)
	}
	if err != nil {
		return ref, err
	}
	return projectContent(ctx, c, ref)
}

func createProjectOutputs(_ createProjectOptions, _ *plan.Run, items []plan.Item) map[string]string {
	first := slices.IndexFunc(items, func(item plan.Item) bool { return item.Receipt() != nil })
	if first < 0 {
		return nil
	}
	o := output.HeldOperations[op.CreateProject](items[first:]...)[0]
	values := map[string]string{
		"project-id": o.Receipt.NodeID, "project-number": path.Base(o.Receipt.URL), "project-title": o.Op.Title,
		"project-url": o.Receipt.URL,
	}
	if last := items[first].Receipt(); last.Kind == plan.KindProjectItem {
		values["item-id"] = last.NodeID
	}
	return values
}
