package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type user struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

type item struct {
	Number      int       `json:"number"`
	State       string    `json:"state"`
	User        user      `json:"user"`
	Assignees   []user    `json:"assignees"`
	PullRequest *struct{} `json:"pull_request"`
	Head        struct {
		SHA  string `json:"sha"`
		Repo struct {
			Name plan.Repo `json:"full_name"`
		} `json:"repo"`
	} `json:"head"`
	Base struct {
		SHA string `json:"sha"`
	} `json:"base"`
}

type payload struct {
	Issue       *item `json:"issue"`
	PullRequest *item `json:"pull_request"`
	Discussion  *item `json:"discussion"`
	Comment     struct {
		ID        int64  `json:"id"`
		NodeID    string `json:"node_id"`
		InReplyTo int64  `json:"in_reply_to_id"`
		User      user   `json:"user"`
		UpdatedAt string `json:"updated_at"`
	} `json:"comment"`
	Review struct {
		User user `json:"user"`
	} `json:"review"`
	Release struct {
		Author user `json:"author"`
	} `json:"release"`
	WorkflowRun struct {
		HeadSHA string `json:"head_sha"`
	} `json:"workflow_run"`
	MergeGroup struct {
		BaseSHA string `json:"base_sha"`
	} `json:"merge_group"`
}

// ReadEvent sets the run's Event, Trigger, ReadOnly, HeadSHA and BaseSHA from the event's payload, if there is one.
func (e Env) ReadEvent(run *plan.Run) error {
	path := e["GITHUB_EVENT_PATH"]
	if path == "" {
		return nil
	}
	var event payload
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &event)
	}
	if err != nil {
		return fmt.Errorf("the event in GITHUB_EVENT_PATH can't be read: %w", err)
	}
	run.Event, run.Trigger = content, event.trigger(run.EventName, run.Repo)
	if run.EventName == "workflow_dispatch" || run.EventName == "repository_dispatch" {
		if event, run.Trigger, err = readDispatch(content, run.Repo); err != nil {
			return err
		}
	}
	if run.EventName == "workflow_dispatch" && run.Actor != "" {
		run.Trigger.Participants = []string{run.Actor}
	}
	if fork := cmp.Or(event.PullRequest, &item{}).Head.Repo.Name; run.RunsProposedCommit() && fork != "" && !fork.Is(run.Repo) {
		run.ReadOnly = &plan.Fork{Repo: fork, Pull: run.Trigger.Ref}
	}
	run.BaseSHA = cmp.Or(cmp.Or(event.PullRequest, &item{}).Base.SHA, event.MergeGroup.BaseSHA)
	run.HeadSHA = cmp.Or(cmp.Or(event.PullRequest, &item{}).Head.SHA, event.WorkflowRun.HeadSHA)
	return nil
}

func (p payload) trigger(eventName string, repo plan.Repo) plan.Trigger {
	var trigger plan.Trigger
	switch {
	case p.PullRequest != nil, p.Issue != nil && p.Issue.PullRequest != nil:
		trigger.Kind = plan.KindPullRequest
	case p.Issue != nil:
		trigger.Kind = plan.KindIssue
	case p.Discussion != nil:
		trigger.Kind, trigger.CommentNodeID = plan.KindDiscussion, p.Comment.NodeID
	}
	subject := cmp.Or(p.PullRequest, p.Issue, p.Discussion, &item{})
	if subject.Number > 0 {
		trigger.Ref, trigger.WasOpen = plan.Ref{Repo: repo, Number: subject.Number}, subject.State == "open"
	}
	trigger.CommentedAt, _ = time.Parse(time.RFC3339, p.Comment.UpdatedAt) // it stays zero without a comment
	if eventName == "pull_request_review_comment" {
		trigger.ReviewCommentID = cmp.Or(p.Comment.InReplyTo, p.Comment.ID)
	}
	for _, person := range append([]user{subject.User, p.Comment.User, p.Review.User, p.Release.Author}, subject.Assignees...) {
		if person.Login != "" && person.Type != "Bot" {
			trigger.Participants = append(trigger.Participants, person.Login)
		}
	}
	return trigger
}
