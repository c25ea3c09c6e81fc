package plan

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// Run is what the workflow, as opposed to the agent, says about this job. It holds no token.
// A field with an env tag is the value of that variable.
type Run struct {
	Repo Repo
	// ID is the run whose proposals these are: under replay, not the one that is executing.
	ID string
	// Origin is what the hidden keys derive from: ID, or outside a workflow a hash of the proposals.
	Origin string
	Now    time.Time
	// ProposalsHash is the SHA-256 of the agent's output, as it was read.
	ProposalsHash string
	// Repeat is set when an earlier job may have written some of the plan: a re-run, a replay or an approval.
	Repeat bool
	// Began is a time at which the proposals are known to have existed.
	Began time.Time
	// Earlier is empty unless Repeat is set.
	Earlier Earlier
	HeadSHA string
	// BaseSHA is the commit that the event's pull request, or merge group, would be merged into.
	BaseSHA string
	// PolicyPaths are the paths of the running policy's file from its repository's root. They are protected files.
	PolicyPaths []string
	Trigger     Trigger
	// Fork is set when run-id names a run of a fork's code. ReadOnly is set when this job itself runs for a fork's pull request.
	Fork, ReadOnly *Fork
	// Event is the payload that the runner gave.
	Event json.RawMessage
	// Files are the agent's other files: the artifact's members, or the folder of a local output.
	Files fs.FS
	// Uploads are the files that the agent staged for upload_artifact.
	Uploads fs.FS

	ServerURL   string `env:"GITHUB_SERVER_URL"`
	APIURL      string `env:"GITHUB_API_URL"`
	RepoID      string `env:"GITHUB_REPOSITORY_ID"`
	Attempt     string `env:"GITHUB_RUN_ATTEMPT"`
	Job         string `env:"GITHUB_JOB"`
	Actor       string `env:"GITHUB_ACTOR"`
	EventName   string `env:"GITHUB_EVENT_NAME"`
	SHA         string `env:"GITHUB_SHA"`
	GitRef      string `env:"GITHUB_REF"`
	BaseRef     string `env:"GITHUB_BASE_REF"`
	HeadRef     string `env:"GITHUB_HEAD_REF"`
	WorkflowRef string `env:"GITHUB_WORKFLOW_REF"`

	// ghaw.ReadRun sets these, and CheckRunID, from gh-aw's variables.
	BaseBranch  string
	DefaultRepo string
	StatusID    string
	ProjectURL  string
	Copilot     string
	AllowPulls  string
	Retention   string
	Workflow    Workflow
	Detection   Detection

	// Executing and CheckRunID name the run and the job that write. Under replay, that run is not ID.
	Executing  string `env:"GITHUB_RUN_ID"`
	CheckRunID string
	// MaxRetention is the most days for which the repository keeps an artifact.
	MaxRetention string `env:"GITHUB_RETENTION_DAYS"`
}

// Timestamp is the layout of a time, in UTC, in gh-aw's markers and files.
const Timestamp = "2006-01-02T15:04:05.000Z"

// RunsProposedCommit reports whether the workflow was read from a commit with changes that are not merged yet.
func (r *Run) RunsProposedCommit() bool {
	return slices.Contains([]string{"pull_request", "pull_request_review", "pull_request_review_comment", "merge_group"}, r.EventName)
}

// CanTellLater is true for a re-run that knows when the proposals were made, as it does from their artifact.
func (r *Run) CanTellLater() bool { return r.Repeat && r.Began.Before(r.Now) }

// IsLater reports whether something is known to have happened since the proposals were made. GitHub's times are whole seconds.
func (r *Run) IsLater(at time.Time) bool {
	return r.CanTellLater() && !at.Before(r.Began.Truncate(time.Second))
}

// URL is the run's page, or empty outside a workflow.
func (r *Run) URL() string { return r.URLOf(r.ID) }

// URLOf is the page of any run in the same repository.
func (r *Run) URLOf(id string) string {
	if id == "" {
		return ""
	}
	return r.ServerURL + "/" + string(r.Repo) + "/actions/runs/" + id
}

// Key is the root of this run's hidden keys.
func (r *Run) Key() Key { return RunKey(r.Repo, r.Origin) }

// Detection is the verdict of gh-aw's threat detection job.
type Detection struct {
	Required   string
	Conclusion string
	Reason     string
}

// Due reports that a verdict is needed. Only false, in any case, or no value at all says that none is.
func (d Detection) Due() bool { return d.Required != "" && !strings.EqualFold(d.Required, "false") }

// Faulty reports that the detector itself broke down, as opposed to finding something.
func (d Detection) Faulty() bool { return d.Reason == "agent_failure" || d.Reason == "parse_error" }

// Warns reports that only what a person will review may be written, under a banner.
func (d Detection) Warns() bool {
	return d.Conclusion == "warning" || d.Conclusion == "failure" && d.Faulty()
}
