package view

import (
	"encoding/json"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// SourceRun is a workflow run, a check suite or a check run. Events and the REST API spell it alike.
type SourceRun struct {
	ID json.Number `json:"id"`
	// Event started a workflow run. A check has none, and no repositories either.
	Event      string       `json:"event"`
	HeadSHA    string       `json:"head_sha"`
	HeadBranch string       `json:"head_branch"`
	Repo       NamedRepo    `json:"repository"`
	HeadRepo   NamedRepo    `json:"head_repository"`
	Pulls      []ListedPull `json:"pull_requests"`
	Title      string       `json:"display_title"`
	CreatedAt  time.Time    `json:"created_at"`
}

// NamedRepo is a repository within another object.
type NamedRepo struct {
	Name plan.Repo `json:"full_name"`
}

// ListedPull is an open pull request with a run's branch or commit as its head. It may be one in another repository.
type ListedPull struct {
	Number int    `json:"number"`
	URL    string `json:"url"`
	Head   struct {
		SHA string `json:"sha"`
	} `json:"head"`
}
