package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ActionsAppID is the ID of the app that stands behind a workflow's token.
const ActionsAppID = 15368

// maxCheckText bounds a check run's summary and text, in bytes.
const maxCheckText = 65535

// CheckRun is one check of a commit. A seeded one is, unless it says otherwise, completed, by GitHub Actions,
// and on the commit of forty times "a", which is a pull request's head by default.
type CheckRun struct {
	ID         int64     `json:"id"`
	Name       string    `json:"name"`
	HeadSHA    string    `json:"head_sha"`
	Status     string    `json:"status"`
	Conclusion string    `json:"conclusion"`
	AppID      int64     `json:"app_id"`
	AppSlug    string    `json:"app_slug"`
	ExternalID string    `json:"external_id"`
	DetailsURL string    `json:"details_url"`
	Title      string    `json:"title"`
	Summary    string    `json:"summary"`
	Text       string    `json:"text"`
	CreatedAt  time.Time `json:"created_at"`
}

var wholeCommitID = regexp.MustCompile(`^[0-9a-f]{40}$`)

func init() {
	completers = append(completers, func(s *Server) {
		for _, repo := range sorted(s.state.Repos) {
			for _, run := range repo.CheckRuns {
				run.HeadSHA, run.Status = cmp.Or(run.HeadSHA, strings.Repeat("a", 40)), cmp.Or(run.Status, "completed")
				run.AppID, run.AppSlug = cmp.Or(run.AppID, ActionsAppID), cmp.Or(run.AppSlug, "github-actions")
				s.settle(&run.ID, &run.CreatedAt)
			}
		}
	})
	route("GET R/commits/{ref}/check-runs", "checks=read", listCheckRuns)
	route("POST R/check-runs", "checks=write", createCheckRun)
}

// listCheckRuns gives the newest first and, unless all are asked for, only each app's newest run of a name.
func listCheckRuns(q *request) reply {
	ref, asked := q.http.PathValue("ref"), q.http.URL.Query()
	commit := cmp.Or(q.repo.tip(ref), ref)
	var runs []*CheckRun
	for _, run := range slices.Backward(q.repo.CheckRuns) {
		superseded := asked.Get("filter") != "all" && slices.ContainsFunc(runs, func(newer *CheckRun) bool {
			return newer.Name == run.Name && newer.AppID == run.AppID
		})
		fits := func(parameter, value string) bool { return !asked.Has(parameter) || asked.Get(parameter) == value }
		if run.HeadSHA == commit && !superseded && fits("check_name", run.Name) && fits("status", run.Status) &&
			fits("app_id", strconv.FormatInt(run.AppID, 10)) {
			runs = append(runs, run)
		}
	}
	return ok(object{"total_count": len(runs), "check_runs": page(q, runs, q.checkRunJSON)})
}

func createCheckRun(q *request) reply {
	var body struct {
		Name, Status, Conclusion string
		HeadSHA                  string `json:"head_sha"`
		ExternalID               string `json:"external_id"`
		DetailsURL               string `json:"details_url"`
		Output                   struct{ Title, Summary, Text string }
	}
	q.decode(&body)
	slug, isApp := strings.CutSuffix(q.token.Login, "[bot]")
	switch {
	case !isApp:
		return refusal(http.StatusForbidden, "You must authenticate via a GitHub App.")
	case !wholeCommitID.MatchString(body.HeadSHA):
		return refusal(http.StatusUnprocessableEntity, "No commit found for SHA: "+body.HeadSHA)
	case body.Name == "":
		return invalid("name", "missing_field", "")
	case len(body.Output.Summary) > maxCheckText, len(body.Output.Text) > maxCheckText:
		return invalid("summary", "custom", "summary exceeds a maximum bytesize of 65535")
	}
	run := &CheckRun{
		ID: q.state.newID(), Name: body.Name, HeadSHA: body.HeadSHA, Status: cmp.Or(body.Status, "queued"), Conclusion: body.Conclusion,
		AppID: ActionsAppID, AppSlug: slug, ExternalID: body.ExternalID, DetailsURL: body.DetailsURL,
		Title: body.Output.Title, Summary: body.Output.Summary, Text: body.Output.Text, CreatedAt: q.Clock.Now(),
	}
	if run.Conclusion != "" {
		run.Status = "completed"
	}
	q.repo.CheckRuns = append(q.repo.CheckRuns, run)
	return made(q.checkRunJSON(run))
}

func (q *request) checkRunJSON(run *CheckRun) object {
	fields := object{
		"id": run.ID, "node_id": fmt.Sprintf("CR_%d", run.ID), "name": run.Name, "head_sha": run.HeadSHA,
		"status": run.Status, "conclusion": nil, "external_id": run.ExternalID, "details_url": run.DetailsURL,
		"html_url": fmt.Sprintf("%s/%s/runs/%d", q.WebURL, q.repo.name, run.ID), "started_at": timeJSON(run.CreatedAt),
		"app":    object{"id": run.AppID, "slug": run.AppSlug},
		"output": object{"title": run.Title, "summary": run.Summary, "text": run.Text},
	}
	if run.Conclusion != "" {
		fields["conclusion"], fields["completed_at"] = run.Conclusion, timeJSON(run.CreatedAt)
	}
	return fields
}
