package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"
)

// RepoSecurity holds a repository's check runs, advisories and releases, each in the order of their making.
type RepoSecurity struct {
	CheckRuns  []*CheckRun `json:"check_runs"`
	Advisories []*Advisory `json:"advisories"`
	Releases   []*Release  `json:"releases"`
}

// Advisory is a repository security advisory. Without a State, it is a draft.
type Advisory struct {
	ID              int64             `json:"id"`
	Summary         string            `json:"summary"`
	Description     string            `json:"description"`
	Severity        string            `json:"severity"`
	CWEs            []string          `json:"cwe_ids"`
	Vulnerabilities []json.RawMessage `json:"vulnerabilities"`
	Author          string            `json:"author"`
	State           string            `json:"state"`
	CreatedAt       time.Time         `json:"created_at"`
}

const (
	maxAdvisorySummary     = 1024
	maxAdvisoryDescription = 65535
)

// isWorkflowToken reports whether the token is a job's own, which reaches neither advisories nor projects.
func (q *request) isWorkflowToken() bool { return q.token.Login == "github-actions[bot]" }

func init() {
	completers = append(completers, func(s *Server) {
		for _, repo := range sorted(s.state.Repos) {
			for _, advisory := range repo.Advisories {
				advisory.Author = cmp.Or(advisory.Author, "reporter")
				s.settle(&advisory.ID, &advisory.CreatedAt)
			}
		}
	})
	route("GET R/security-advisories", "repository_advisories=read", func(q *request) reply {
		var drafts []*Advisory
		if !q.isWorkflowToken() {
			drafts = newestFirst(q.repo.Advisories)
		}
		return ok(page(q, drafts, q.advisoryJSON))
	})
	route("POST R/security-advisories", "repository_advisories=write", createAdvisory)
}

func createAdvisory(q *request) reply {
	advisory := &Advisory{}
	q.decode(advisory)
	switch {
	case q.isWorkflowToken():
		return refusal(http.StatusForbidden, "Resource not accessible by integration")
	case advisory.Summary == "" || utf8.RuneCountInString(advisory.Summary) > maxAdvisorySummary:
		return invalid("summary", "invalid", "")
	case advisory.Description == "" || utf8.RuneCountInString(advisory.Description) > maxAdvisoryDescription:
		return invalid("description", "invalid", "")
	}
	for _, raw := range advisory.Vulnerabilities {
		var affected struct {
			Range string `json:"vulnerable_version_range"`
		}
		if json.Unmarshal(raw, &affected) != nil || affected.Range != "" && !strings.ContainsAny(affected.Range, "<>=") {
			return invalid("vulnerabilities", "custom", "Invalid version range: "+affected.Range)
		}
	}
	advisory.ID, advisory.Author, advisory.CreatedAt = q.state.newID(), q.token.Login, q.Clock.Now()
	q.repo.Advisories = append(q.repo.Advisories, advisory)
	return made(q.advisoryJSON(advisory))
}

func (q *request) advisoryJSON(advisory *Advisory) object {
	id := fmt.Sprintf("GHSA-test-test-%d", advisory.ID)
	return object{
		"ghsa_id": id, "html_url": fmt.Sprintf("%s/%s/security/advisories/%s", q.WebURL, q.repo.name, id),
		"summary": advisory.Summary, "description": advisory.Description, "author": userJSON(advisory.Author),
		"state": cmp.Or(advisory.State, "draft"), "created_at": timeJSON(advisory.CreatedAt),
	}
}
