package read

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Project implements view.GitHub. GitHub allows a project 50 fields.
func (c *Client) Project(ctx context.Context, ref view.ProjectRef) (*view.Project, error) {
	const query = `query Project($owner: String!, $number: Int!) {
		repositoryOwner(login: $owner) { ... on ProjectV2Owner { projectV2(number: $number) {
		id url views(first: 100) { nodes { id name number } }
		fields(first: 100) { nodes {
			... on ProjectV2FieldCommon { id databaseId name dataType }
			... on ProjectV2SingleSelectField { options { id name } }
			... on ProjectV2IterationField {
				configuration { iterations { id name: title } completedIterations { id name: title } } } } } } } } }`
	type field struct {
		view.ProjectField
		Options       []view.ProjectChoice
		Configuration struct{ Iterations, CompletedIterations []view.ProjectChoice }
	}
	return github.Remember(c.Client, "project "+ref.String(), func() (*view.Project, error) {
		var data struct {
			RepositoryOwner struct {
				ProjectV2 struct {
					ID, URL string
					Views   github.Connection[view.ProjectTab]
					Fields  github.Connection[field]
				}
			}
		}
		if err := c.GraphQL(ctx, query, github.Variables{"owner": ref.Owner, "number": ref.Number}, &data); err != nil {
			return nil, err
		}
		reply := data.RepositoryOwner.ProjectV2
		if reply.ID == "" {
			return nil, github.NotFound("The project " + ref.String())
		}
		project := &view.Project{NodeID: reply.ID, URL: reply.URL, Tabs: reply.Views.Nodes}
		for _, field := range reply.Fields.Nodes {
			field.Choices = slices.Concat(field.Options, field.Configuration.Iterations, field.Configuration.CompletedIterations)
			project.Fields = append(project.Fields, field.ProjectField)
		}
		return project, nil
	})
}

// ProjectOwner implements view.GitHub.
func (c *Client) ProjectOwner(ctx context.Context, login string) (string, error) {
	return github.Remember(c.Client, "project owner "+login, func() (string, error) {
		var data struct{ RepositoryOwner struct{ ID string } }
		err := c.GraphQL(ctx, `query ProjectOwner($owner: String!) { repositoryOwner(login: $owner) { id } }`,
			github.Variables{"owner": login}, &data)
		if err == nil && data.RepositoryOwner.ID == "" {
			err = github.NotFound("The account " + login)
		}
		return data.RepositoryOwner.ID, err
	})
}

// ListedProject is a project in its owner's list, as ListedProjectFields selects it.
type ListedProject struct {
	ID, URL, Title, Readme string
	Closed                 bool
	Creator                github.Actor
	CreatedAt              time.Time
}

// Written implements view.Post.
func (p ListedProject) Written() (author, text string) { return p.Creator.RESTLogin(), p.Readme }

// ListedProjectFields selects a ListedProject.
const ListedProjectFields = `id url title readme closed createdAt creator { login __typename }`

// Projects lists an account's projects, newest first.
func (c *Client) Projects(ctx context.Context, owner string, reach view.Paging) ([]ListedProject, error) {
	const query = `query Projects($owner: String!, $after: String) { repositoryOwner(login: $owner) { ... on ProjectV2Owner {
		projectsV2(first: 100, after: $after, orderBy: {field: CREATED_AT, direction: DESC}) {
			nodes { ` + ListedProjectFields + ` } pageInfo { hasNextPage endCursor } } } } }`
	type data struct {
		RepositoryOwner struct {
			ProjectsV2 github.Connection[ListedProject]
		}
	}
	return github.Remember(c.Client, fmt.Sprintf("projects %s %v", owner, reach), func() ([]ListedProject, error) {
		bounded := within(reach, func(project ListedProject) time.Time { return project.CreatedAt })
		return github.Nodes(ctx, c.Client, query, github.Variables{"owner": owner}, func(d data) github.Connection[ListedProject] {
			return bounded(d.RepositoryOwner.ProjectsV2)
		})
	})
}

// OwnedProjects implements view.GitHub.
func (c *Client) OwnedProjects(ctx context.Context, owner string) ([]view.Opened, error) {
	projects, err := c.Projects(ctx, owner, view.Paging{})
	all := make([]view.Opened, len(projects))
	for i, p := range projects {
		all[i] = view.Opened{URL: p.URL, Author: p.Creator.RESTLogin(), Text: p.Readme, Open: !p.Closed, CreatedAt: p.CreatedAt}
	}
	return all, err
}

// ProjectDrafts implements view.GitHub.
func (c *Client) ProjectDrafts(ctx context.Context, projectID string) ([]view.ProjectEntry, error) {
	const query = `query ProjectDrafts($id: ID!, $after: String) { node(id: $id) { ... on ProjectV2 { items(first: 100, after: $after) {
		nodes { id content { ... on DraftIssue { title body creator { login __typename } } } } pageInfo { hasNextPage endCursor } } } } }`
	type item struct {
		ID      string
		Content struct {
			Title, Body string
			Creator     github.Actor
		}
	}
	type data struct {
		Node struct{ Items github.Connection[item] }
	}
	return github.Remember(c.Client, "project drafts "+projectID, func() ([]view.ProjectEntry, error) {
		items, err := github.Nodes(ctx, c.Client, query, github.Variables{"id": projectID}, func(d data) github.Connection[item] {
			return d.Node.Items
		})
		var drafts []view.ProjectEntry
		for _, item := range items {
			if draft := item.Content; draft.Title != "" {
				drafts = append(drafts, view.ProjectEntry{
					ID: item.ID, Title: draft.Title, Body: draft.Body, Author: draft.Creator.RESTLogin(),
				})
			}
		}
		return drafts, err
	})
}

// ProjectStatuses lists a project's status updates, newest first.
func (c *Client) ProjectStatuses(ctx context.Context, projectID string, reach view.Paging) ([]view.ProjectEntry, error) {
	const query = `query ProjectStatuses($id: ID!, $after: String) { node(id: $id) { ... on ProjectV2 {
		statusUpdates(first: 100, after: $after, orderBy: {field: CREATED_AT, direction: DESC}) {
			nodes { id body createdAt creator { login __typename } } pageInfo { hasNextPage endCursor } } } } }`
	type status struct {
		ID, Body  string
		Creator   github.Actor
		CreatedAt time.Time
	}
	type data struct {
		Node struct{ StatusUpdates github.Connection[status] }
	}
	return github.Remember(c.Client, fmt.Sprintf("project statuses %s %v", projectID, reach), func() ([]view.ProjectEntry, error) {
		bounded := within(reach, func(update status) time.Time { return update.CreatedAt })
		updates, err := github.Nodes(ctx, c.Client, query, github.Variables{"id": projectID}, func(d data) github.Connection[status] {
			return bounded(d.Node.StatusUpdates)
		})
		entries := make([]view.ProjectEntry, len(updates))
		for i, update := range updates {
			entries[i] = view.ProjectEntry{ID: update.ID, Body: update.Body, Author: update.Creator.RESTLogin()}
		}
		return entries, err
	})
}

// ProjectItems gives the items that stand for an issue or a pull request, by the node ID of their project.
func (c *Client) ProjectItems(ctx context.Context, contentID string) (map[string]string, error) {
	const items = ` { projectItems(first: 100, after: $after) { nodes { id project { id } } pageInfo { hasNextPage endCursor } } }`
	const query = `query ProjectItems($id: ID!, $after: String) { node(id: $id) { ... on Issue` + items + ` ... on PullRequest` + items +
		` } }`
	type item struct {
		ID      string
		Project struct{ ID string }
	}
	type data struct {
		Node struct{ ProjectItems github.Connection[item] }
	}
	return github.Remember(c.Client, "project items "+contentID, func() (map[string]string, error) {
		all, err := github.Nodes(ctx, c.Client, query, github.Variables{"id": contentID}, func(d data) github.Connection[item] {
			return d.Node.ProjectItems
		})
		byProject := map[string]string{}
		for _, item := range all {
			byProject[item.Project.ID] = item.ID
		}
		return byProject, err
	})
}

// ProjectValue is a field's value as people see it.
type ProjectValue struct {
	Shown string
	// ChangedAt is zero for a value that is still as the project's own automation set it.
	ChangedAt time.Time
}

// ProjectValues gives an item's values, by the node ID of their field.
func (c *Client) ProjectValues(ctx context.Context, itemID string) (map[string]ProjectValue, error) {
	const field = ` createdAt updatedAt creator { login } field { ... on ProjectV2FieldCommon { id } } }`
	const query = `query ProjectValues($id: ID!) { node(id: $id) { ... on ProjectV2Item { fieldValues(first: 100) { nodes {
		... on ProjectV2ItemFieldTextValue { text` + field + `
		... on ProjectV2ItemFieldDateValue { date` + field + `
		... on ProjectV2ItemFieldNumberValue { number` + field + `
		... on ProjectV2ItemFieldSingleSelectValue { name` + field + `
		... on ProjectV2ItemFieldIterationValue { title` + field + ` } } } } }`
	type node struct {
		Text, Date, Name, Title string
		Number                  *float64
		CreatedAt, UpdatedAt    time.Time
		Creator                 github.Actor
		Field                   struct{ ID string }
	}
	return github.Remember(c.Client, "project values "+itemID, func() (map[string]ProjectValue, error) {
		var data struct {
			Node struct{ FieldValues github.Connection[node] }
		}
		err := c.Visible(ctx, query, github.Variables{"id": itemID}, &data)
		values := map[string]ProjectValue{}
		for _, n := range data.Node.FieldValues.Nodes {
			value := ProjectValue{Shown: cmp.Or(n.Text, n.Date, n.Name, n.Title), ChangedAt: n.UpdatedAt}
			if n.Number != nil {
				value.Shown = strconv.FormatFloat(*n.Number, 'f', -1, 64)
			}
			if n.Creator.Login == "github-project-automation" && n.UpdatedAt.Equal(n.CreatedAt) {
				value.ChangedAt = time.Time{}
			}
			values[n.Field.ID] = value
		}
		return values, err
	})
}
