package read

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Milestones implements view.GitHub.
func (c *Client) Milestones(ctx context.Context, repo plan.Repo) ([]view.Milestone, error) {
	path := github.Path("repos/%s/milestones", repo)
	return github.Remember(c.Client, path, func() ([]view.Milestone, error) {
		return github.List(ctx, c.Client, path, url.Values{"state": {"all"}}, func(m gogithub.Milestone) view.Milestone {
			return view.Milestone{Number: m.GetNumber(), Title: m.GetTitle()}
		})
	})
}

// IssueTypes implements view.GitHub.
func (c *Client) IssueTypes(ctx context.Context, repo plan.Repo) ([]view.IssueType, error) {
	type entry struct {
		view.IssueType
		Enabled *bool `json:"is_enabled"`
	}
	types, err := Get(ctx, c, github.Path("repos/%s/issue-types", repo), func(entries *[]entry) []view.IssueType {
		var enabled []view.IssueType
		for _, entry := range *entries {
			if entry.Enabled == nil || *entry.Enabled {
				enabled = append(enabled, entry.IssueType)
			}
		}
		return enabled
	})
	if errors.Is(err, plan.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return *types, nil
}

// IssueFields implements view.GitHub. REST lists them only by organization, which the job's token can't read.
func (c *Client) IssueFields(ctx context.Context, repo plan.Repo) ([]view.IssueField, error) {
	const query = `query IssueFields($owner: String!, $name: String!, $after: String) { repository(owner: $owner, name: $name) {
		issueFields(first: 100, after: $after) { pageInfo { hasNextPage endCursor } nodes {
			... on Node { id } ... on IssueFieldCommon { fullDatabaseId name dataType }
			... on IssueFieldSingleSelect { options { nodeId: id name } }
			... on IssueFieldMultiSelect { options { nodeId: id name } } } } } }`
	type node struct {
		ID, Name       string
		FullDatabaseID int64 `json:"fullDatabaseId,string"`
		DataType       view.FieldKind
		Options        []view.FieldOption
	}
	type data struct {
		Repository struct{ IssueFields github.Connection[node] }
	}
	return github.Remember(c.Client, "issue fields "+string(repo), func() ([]view.IssueField, error) {
		nodes, err := github.Nodes(ctx, c.Client, query, github.Variables{"owner": repo.Owner(), "name": repo.Name()},
			func(d data) github.Connection[node] {
				return d.Repository.IssueFields
			})
		var fields []view.IssueField
		for _, n := range nodes {
			fields = append(fields, view.IssueField{ID: n.FullDatabaseID, NodeID: n.ID, Name: n.Name, Kind: n.DataType, Options: n.Options})
		}
		return fields, err
	})
}

// FieldValues gives what an issue's custom fields hold, by the field's ID, in the form of plan.SetIssueField.
func (c *Client) FieldValues(ctx context.Context, ref plan.Ref) (map[int64][]string, error) {
	type entry struct {
		FieldID  int64              `json:"issue_field_id"`
		DataType string             `json:"data_type"`
		Value    json.RawMessage    `json:"value"`
		Option   *view.FieldOption  `json:"single_select_option"`
		Options  []view.FieldOption `json:"multi_select_options"`
	}
	path := github.IssuePath(ref) + "/issue-field-values"
	return github.Remember(c.Client, path, func() (map[int64][]string, error) {
		values := map[int64][]string{}
		return values, github.Pages(ctx, c.Client, path, nil, func(page []entry) bool {
			for _, e := range page {
				if e.Option != nil {
					e.Options = append(e.Options, *e.Option)
				}
				for _, option := range e.Options {
					values[e.FieldID] = append(values[e.FieldID], option.Name)
				}
				if len(e.Options) == 0 {
					values[e.FieldID] = FieldValue(view.FieldKind(strings.ToUpper(e.DataType)), e.Value)
				}
			}
			return true
		})
	})
}

// FieldValue reads REST's text, number or list of names into the form of plan.SetIssueField.
func FieldValue(kind view.FieldKind, raw json.RawMessage) []string {
	var (
		names  []string
		number float64
		text   string
	)
	switch {
	case json.Unmarshal(raw, &names) == nil:
		return names
	case json.Unmarshal(raw, &number) == nil:
		return []string{strconv.FormatFloat(number, 'f', -1, 64)}
	case json.Unmarshal(raw, &text) != nil:
		return nil
	case kind == view.DateField:
		text, _, _ = strings.Cut(text, "T")
	}
	return []string{text}
}

// Blockers lists the issues that block ref.
func (c *Client) Blockers(ctx context.Context, ref plan.Ref) ([]plan.Ref, error) {
	path := github.IssuePath(ref) + "/dependencies/blocked_by"
	return github.Remember(c.Client, path, func() ([]plan.Ref, error) {
		return github.List(ctx, c.Client, path, nil, func(issue Issue) plan.Ref { return issue.Subject(ref.Repo).Ref })
	})
}

// Behind reports whether a pull request's base branch has commits that its head lacks.
func (c *Client) Behind(ctx context.Context, pull *view.Pull) (bool, error) {
	// REST's comparison would bring every commit and patch with it.
	const query = `query Behind($id: ID!, $head: String!) {
			node(id: $id) { ... on PullRequest { baseRef { compare(headRef: $head) { behindBy } } } } }`
	return github.Remember(c.Client, "behind "+pull.NodeID, func() (bool, error) {
		var data struct {
			Node struct {
				BaseRef struct{ Compare *struct{ BehindBy int } }
			}
		}
		err := c.GraphQL(ctx, query, github.Variables{"id": pull.NodeID, "head": pull.HeadSHA}, &data)
		comparison := data.Node.BaseRef.Compare
		return comparison == nil || comparison.BehindBy > 0, err
	})
}
