package view

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ProjectView reads projects.
type ProjectView interface {
	Project(ctx context.Context, ref ProjectRef) (*Project, error)
	// ProjectOwner gives the node ID of an organization or a user.
	ProjectOwner(ctx context.Context, login string) (string, error)
	// OwnedProjects lists all projects of an organization or a user, each with its readme.
	OwnedProjects(ctx context.Context, owner string) ([]Opened, error)
	// ProjectDrafts lists the draft issues that aren't archived.
	ProjectDrafts(ctx context.Context, projectID string) ([]ProjectEntry, error)
}

// ProjectRef points at a project.
type ProjectRef struct {
	Owner  string
	Number int
	// Pending stands in for both until the project has been created.
	Pending plan.TempID
}

var projectPath = regexp.MustCompile(`^/(?:orgs|users)/([A-Za-z0-9][A-Za-z0-9_-]*)/projects/([1-9][0-9]{0,8})(?:[/?#].*)?$`)

// ParseProjectURL reads the address of a project, or of one of its views, on the server.
func ParseProjectURL(server, address string) (ProjectRef, bool) {
	path, onServer := strings.CutPrefix(strings.ToLower(strings.TrimSpace(address)), strings.ToLower(server))
	match := projectPath.FindStringSubmatch(path)
	if !onServer || match == nil {
		return ProjectRef{}, false
	}
	number, err := strconv.Atoi(match[2])
	return ProjectRef{Owner: match[1], Number: number}, err == nil
}

func (r ProjectRef) String() string {
	if r.Pending != "" {
		return "#" + string(r.Pending)
	}
	return r.Owner + "/" + strconv.Itoa(r.Number)
}

// Project is a project with its fields and views.
type Project struct {
	NodeID, URL string
	Fields      []ProjectField
	Tabs        []ProjectTab
}

// ProjectTab is one of a project's views.
type ProjectTab struct {
	ID, Name string
	Number   int
}

// ProjectEntry is a draft issue or a status update. A draft's ID is that of its item.
type ProjectEntry struct{ ID, Title, Body, Author string }

// ProjectField is a column of a project.
type ProjectField struct {
	ID         string
	DatabaseID int64
	Name       string
	// DataType is one of GitHub's ProjectV2FieldType, such as SINGLE_SELECT.
	DataType string
	// Choices are a single-select field's options, or an iteration field's iterations.
	Choices []ProjectChoice
}

// ProjectChoice is an option or an iteration.
type ProjectChoice struct{ ID, Name string }

// FieldWords is a field's name with spaces between its words, so that story_points can stand for Story Points.
func FieldWords(name string) []string {
	return strings.FieldsFunc(name, func(char rune) bool { return strings.ContainsRune(" _-", char) })
}

// Field finds a field by its name or, failing that, by the words of its name in any case. It may return nil.
func (p *Project) Field(name string) *ProjectField {
	at := slices.IndexFunc(p.Fields, func(field ProjectField) bool { return field.Name == name })
	if at < 0 {
		at = slices.IndexFunc(p.Fields, func(field ProjectField) bool {
			return slices.EqualFunc(FieldWords(field.Name), FieldWords(name), strings.EqualFold)
		})
	}
	if at < 0 {
		return nil
	}
	return &p.Fields[at]
}

// ProjectValue is a field's value, in the form that GitHub takes.
type ProjectValue struct {
	Text      *string  `json:"text,omitempty"`
	Date      string   `json:"date,omitempty"`
	Number    *float64 `json:"number,omitempty"`
	Option    string   `json:"singleSelectOptionId,omitempty"`
	Iteration string   `json:"iterationId,omitempty"`
	// Shown is the value as people see it.
	Shown string `json:"-"`
}

// IsDate reports whether text is a day of the calendar, written YYYY-MM-DD.
func IsDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// Value reads text as a value of the field.
func (f ProjectField) Value(text string) (ProjectValue, error) {
	switch f.DataType {
	case "TEXT":
		return ProjectValue{Text: &text, Shown: text}, nil
	case "DATE":
		if !IsDate(text) {
			return ProjectValue{}, fmt.Errorf("%q is not a date of the form YYYY-MM-DD", text)
		}
		return ProjectValue{Date: text, Shown: text}, nil
	case "NUMBER":
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return ProjectValue{}, fmt.Errorf("%q is not a number", text)
		}
		return ProjectValue{Number: &number, Shown: strconv.FormatFloat(number, 'f', -1, 64)}, nil
	case "SINGLE_SELECT":
		choice, err := f.choice(text)
		return ProjectValue{Option: choice.ID, Shown: choice.Name}, err
	case "ITERATION":
		choice, err := f.choice(text)
		return ProjectValue{Iteration: choice.ID, Shown: choice.Name}, err
	}
	return ProjectValue{}, fmt.Errorf("a field of the type %s can't be set here", f.DataType)
}

func (f ProjectField) choice(name string) (ProjectChoice, error) {
	var names []string
	for _, choice := range f.Choices {
		if strings.EqualFold(choice.Name, name) {
			return choice, nil
		}
		names = append(names, choice.Name)
	}
	return ProjectChoice{}, fmt.Errorf("%q is not one of its choices (%s)", name, strings.Join(names, ", "))
}
