package githubtest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// What the default state and Server.Env have in common.
const (
	Home     = "acme/app"
	RunID    = "4242"
	JobToken = "job-token-0123456789"
)

// State is all that the server holds. It is seeded and compared as JSON, so nothing that must last may be unexported.
type State struct {
	Repos  map[string]*Repo  `json:"repos"`
	Tokens map[string]*Token `json:"tokens"`
	// Unsupported lists route patterns that answer 404, as on an older server.
	Unsupported []string `json:"unsupported"`
	// Lag is the seconds for which a new issue, pull request, discussion or branch can't be found.
	Lag int `json:"lag"`
	// ListLag is the seconds for which a new issue, discussion or comment is missing from lists.
	ListLag int `json:"list_lag"`
	// RunsCreated says when workflow runs were created, by their ID.
	RunsCreated map[string]time.Time `json:"runs_created"`
	// RunTitles gives workflow runs their titles, by their ID.
	RunTitles map[string]string `json:"run_titles"`
	// Unreadable lists the GraphQL nodes that the token is forbidden to see.
	Unreadable []string    `json:"unreadable"`
	Artifacts  []*Artifact `json:"artifacts"`
	LastID     int64       `json:"last_id"`
	// Reactions are by node ID.
	Reactions map[string][]Reaction `json:"reactions"`
	// RequestsUsed is what GET /rate_limit says has been spent of the hour's 5,000.
	RequestsUsed int `json:"requests_used"`
	ProjectState
	PeopleState
}

// Token is a credential.
type Token struct {
	Login string `json:"login"`
	// Permissions are as in a workflow. Without them, the token may do everything.
	Permissions map[string]string `json:"permissions"`
	// NoPush makes GitHub drop labels and assignees silently.
	NoPush bool `json:"no_push"`
}

// Repo is a repository.
type Repo struct {
	ID            int64  `json:"id"`
	DefaultBranch string `json:"default_branch"`
	RenamedTo     string `json:"renamed_to"`
	// Labels' IDs follow from their positions.
	Labels []string `json:"labels"`
	// TakesSuggestions turns on issue suggestions.
	TakesSuggestions bool                `json:"takes_suggestions"`
	Issues           map[int]*Issue      `json:"issues"`
	Discussions      map[int]*Discussion `json:"discussions"`
	RepoCode
	RepoIssueDetails
	RepoDiscussions
	RepoActions
	RepoSecurity
	RepoPeople

	name string
}

// Issue is an issue or, with Pull, a pull request.
type Issue struct {
	ID          int64         `json:"id"`
	Title       string        `json:"title"`
	Body        string        `json:"body"`
	Author      string        `json:"author"`
	Labels      []string      `json:"labels"`
	Assignees   []string      `json:"assignees"`
	Closed      bool          `json:"closed"`
	StateReason string        `json:"state_reason"`
	Locked      bool          `json:"locked"`
	Comments    []*Comment    `json:"comments"`
	Parent      int           `json:"parent"`
	Suggestions []*Suggestion `json:"suggestions"`
	// MovedTo is "owner/name#number" for an issue that was transferred.
	MovedTo   string    `json:"moved_to"`
	CreatedAt time.Time `json:"created_at"`
	ClosedAt  time.Time `json:"closed_at"`
	Pull      *Pull     `json:"pull"`
	IssueDetails

	repo   *Repo
	number int
}

// Comment is a comment on an issue or a pull request's conversation.
type Comment struct {
	ID     int64  `json:"id"`
	Body   string `json:"body"`
	Author string `json:"author"`
	// Hidden is the reason for which it is minimized.
	Hidden    string    `json:"hidden"`
	CreatedAt time.Time `json:"created_at"`

	issue *Issue
}

func (s *State) repo(name string) *Repo { return s.Repos[strings.ToLower(name)] }

func (s *State) newID() int64 {
	s.LastID = max(s.LastID, 5000) + 1
	return s.LastID
}

// nextNumber is shared by issues, pull requests and discussions. The first new one is 101.
func (r *Repo) nextNumber() int {
	return slices.Max(slices.Concat([]int{100}, slices.Collect(maps.Keys(r.Issues)), slices.Collect(maps.Keys(r.Discussions)))) + 1
}

// sorted lists a map's values by key.
func sorted[K cmp.Ordered, V any](entries map[K]V) []V {
	values := make([]V, 0, len(entries))
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		values = append(values, entries[key])
	}
	return values
}

// completers fill in what a seed leaves out, and restore the unexported links. They run after complete, in file order.
var completers []func(*Server)

// settle gives a seeded thing an ID, and a time a week ago.
func (s *Server) settle(id *int64, createdAt *time.Time) {
	if *id == 0 {
		*id = s.state.newID()
	}
	if createdAt.IsZero() {
		*createdAt = s.Clock.Now().AddDate(0, 0, -7)
	}
}

func (s *Server) complete() {
	for _, name := range slices.Sorted(maps.Keys(s.state.Repos)) {
		repo := s.state.Repos[name]
		repo.name, repo.DefaultBranch = name, cmp.Or(repo.DefaultBranch, "main")
		s.settle(&repo.ID, &time.Time{})
		if repo.Issues == nil {
			repo.Issues = map[int]*Issue{}
		}
		for _, number := range slices.Sorted(maps.Keys(repo.Issues)) {
			issue := repo.Issues[number]
			issue.repo, issue.number, issue.Author = repo, number, cmp.Or(issue.Author, "reporter")
			s.settle(&issue.ID, &issue.CreatedAt)
			if issue.Closed && issue.ClosedAt.IsZero() {
				issue.ClosedAt = issue.CreatedAt
			}
			for _, comment := range issue.Comments {
				comment.issue, comment.Author = issue, cmp.Or(comment.Author, "reporter")
				s.settle(&comment.ID, &comment.CreatedAt)
			}
		}
	}
	for _, complete := range completers {
		complete(s)
	}
}

func (s *State) allIssues() []*Issue {
	var all []*Issue
	for _, repo := range sorted(s.Repos) {
		all = append(all, sorted(repo.Issues)...)
	}
	return all
}

func userJSON(login string) object {
	if strings.HasSuffix(login, "[bot]") {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}

func timeJSON(at time.Time) any {
	if at.IsZero() {
		return nil
	}
	return at.UTC().Format(time.RFC3339)
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
