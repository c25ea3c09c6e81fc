// Package plan is the vocabulary that the other packages share: steps, references to items that
// don't exist yet, the run, results and the digest. It does no I/O.
package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// Repo is a repository's full name, owner/name. One that came from ParseRepo is safe in a URL path.
type Repo string

var repoPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]*/[A-Za-z0-9_.-]+$`)

// ParseRepo checks a full repository name.
func ParseRepo(name string) (Repo, error) {
	repo := Repo(name)
	if len(name) > 256 || !repoPattern.MatchString(name) || repo.Name() == "." || repo.Name() == ".." {
		return "", fmt.Errorf("%q is not a repository name of the form owner/name", name)
	}
	return repo, nil
}

// Owner is the part before the slash.
func (r Repo) Owner() string {
	owner, _, _ := strings.Cut(string(r), "/")
	return owner
}

// Name is the part after the slash.
func (r Repo) Name() string {
	_, name, _ := strings.Cut(string(r), "/")
	return name
}

// Is compares names as GitHub does, without regard to case.
func (r Repo) Is(other Repo) bool { return strings.EqualFold(string(r), string(other)) }

// TempID names something that this run will create, such as aw_plan.
type TempID string

// TempIDGrammar is the one grammar of a temporary ID, as a regular expression that JSON Schema takes too.
const TempIDGrammar = `[aA][wW]_[A-Za-z0-9_]{3,64}`

var (
	// CitePattern matches a temporary ID as text cites it.
	CitePattern   = regexp.MustCompile(`#` + TempIDGrammar + `\b`)
	tempIDPattern = lazy.Regexp(`^#?(` + TempIDGrammar + `)$`)
)

// ParseTempID reads text as a temporary ID, in any case and with or without a #. It reports whether it is one.
func ParseTempID(text string) (TempID, bool) {
	if match := tempIDPattern().FindStringSubmatch(strings.TrimSpace(text)); match != nil {
		return TempID(strings.ToLower(match[1])), true
	}
	return "", false
}

// Ref points at an item, or at a whole repository when it has neither Number nor Pending.
type Ref struct {
	Repo   Repo `json:"repo,omitempty"`
	Number int  `json:"number,omitempty"`
	// Pending stands in for Number until the item has been created.
	Pending TempID `json:"pending,omitempty"`
}

// Is reports whether both point at the same thing.
func (r Ref) Is(other Ref) bool {
	return r.Repo.Is(other.Repo) && r.Number == other.Number && r.Pending == other.Pending
}

func (r Ref) String() string {
	switch {
	case r.Pending != "":
		return string(r.Repo) + "#" + string(r.Pending)
	case r.Number != 0:
		return string(r.Repo) + "#" + strconv.Itoa(r.Number)
	}
	return string(r.Repo)
}

// Label is the reference as a person is told it. An ID that we made up for a new item would mean nothing to them.
func (r Ref) Label() string {
	if _, named := ParseTempID(string(r.Pending)); named || r.Pending == "" {
		return r.String()
	}
	if r.Repo == "" {
		return "the new item"
	}
	return "the new item in " + string(r.Repo)
}

// From spells the reference as text in the repository here would.
func (r Ref) From(here Repo) string {
	if r.Repo.Is(here) {
		r.Repo = ""
	}
	return r.String()
}

// Kind says what sort of thing a number or ID stands for.
type Kind string

// The kinds that share a repository's numbers, and the comments on them.
const (
	KindIssue             Kind = "issue"
	KindPullRequest       Kind = "pull request"
	KindDiscussion        Kind = "discussion"
	KindComment           Kind = "comment"
	KindReviewComment     Kind = "review comment"
	KindDiscussionComment Kind = "discussion comment"
)

// The other kinds that a receipt can point at.
const (
	KindProject       Kind = "project"
	KindProjectItem   Kind = "project item"
	KindProjectField  Kind = "project field"
	KindProjectView   Kind = "project view"
	KindProjectStatus Kind = "project status update"
	KindBranch        Kind = "branch"
	KindCommit        Kind = "commit"
	KindAdvisory      Kind = "security advisory"
	KindAgentSession  Kind = "agent session"
	KindCheckRun      Kind = "check run"
	KindDispatch      Kind = "dispatch"
	KindRelease       Kind = "release"
	KindArtifact      Kind = "artifact"
	KindWorkflowRun   Kind = "workflow run"
	KindReview        Kind = "review"
	KindReviewThread  Kind = "review thread"
)

// AnyOf names kinds as alternatives, as in "issue, pull request or discussion".
func AnyOf(kinds []Kind) string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return strings.Replace(strings.Join(names, " or "), " or ", ", ", max(len(kinds)-2, 0))
}

// HasName reports whether names holds name. GitHub ignores case in labels and logins.
func HasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
