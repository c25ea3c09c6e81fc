package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// IssueDetailView reads what only issues have: types, fields, milestones and relations.
type IssueDetailView interface {
	// Parent reads the issue that ref is a sub-issue of. It gives ErrNotFound if there is none.
	Parent(ctx context.Context, ref plan.Ref) (*Subject, error)
	// Milestones lists the open ones and the closed ones.
	Milestones(ctx context.Context, repo plan.Repo) ([]Milestone, error)
	// IssueTypes lists those that can be chosen. A repository outside an organization has none.
	IssueTypes(ctx context.Context, repo plan.Repo) ([]IssueType, error)
	IssueFields(ctx context.Context, repo plan.Repo) ([]IssueField, error)
}

// Milestone is one of a repository's. The zero value stands for none.
type Milestone struct {
	Number int
	Title  string
}

// IssueType is a kind of issue that an organization defines. The zero value stands for none.
type IssueType struct {
	ID   int64
	Name string
}

// IssueField is a custom field that an organization defines.
type IssueField struct {
	ID     int64
	NodeID string
	Name   string
	Kind   FieldKind
	// Options are those of a select field.
	Options []FieldOption
}

// FieldOption is one choice of a select field.
type FieldOption struct {
	NodeID, Name string
}

// FieldKind is the sort of value that an issue field holds.
type FieldKind string

// The kinds, as GraphQL spells them.
const (
	TextField         FieldKind = "TEXT"
	NumberField       FieldKind = "NUMBER"
	DateField         FieldKind = "DATE"
	SingleSelectField FieldKind = "SINGLE_SELECT"
	MultiSelectField  FieldKind = "MULTI_SELECT"
)
