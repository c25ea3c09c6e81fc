package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

const codeNoAgent = "agent-unavailable"

func init() {
	register(Executor[op.AssignAgent]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.AssignAgent) (*plan.Receipt, error) {
			receipt, err := findAgent(ctx, j, o)
			return receipt, excused(o, err)
		},
		Write: func(ctx context.Context, j *Job, o op.AssignAgent) (plan.Receipt, error) {
			receipt, err := assignAgent(ctx, j, o)
			return receipt, excused(o, err)
		},
	})
	register(Executor[op.StartAgentSession]{
		Permission: "a person's token with write access to agent tasks", Additive: true, Find: findAgentSession,
		Write: func(ctx context.Context, j *Job, o op.StartAgentSession) (plan.Receipt, error) {
			request := filled(github.Variables{"prompt": j.render(o.Prompt, o.Repo)}, map[string]string{"base_ref": o.Base})
			var task read.AgentTask
			err := j.GitHub.Do(ctx, http.MethodPost, read.AgentTasksPath(o.Repo), request, &task)
			return created(task.Receipt(o.Repo)), err
		},
	})
}

// excused turns a token's lack of rights into a skip, where the assignment is optional.
func excused(o op.AssignAgent, err error) error {
	verdict, known := errors.AsType[*plan.Verdict](err)
	if o.Optional && known && (verdict.Code == codeNoAgent || github.HasStatus(err, http.StatusUnauthorized) ||
		github.HasStatus(err, http.StatusForbidden)) {
		return plan.Skip(verdict.Code, "%s The policy sets ignore-if-error.", verdict.Message)
	}
	return err
}

func (j *Job) codingAgent(ctx context.Context, repo plan.Repo) (*read.Bot, error) {
	agent, err := j.GitHub.CodingAgent(ctx, repo)
	if err == nil && agent == nil {
		err = plan.Fail(codeNoAgent,
			"Copilot can't be assigned in %s with this token. "+
				"It takes the token of a person who may use the coding agent there: set github-token for the type, or %s.",
			repo, ghaw.AssignAgentToken)
	}
	return agent, err
}

func findAgent(ctx context.Context, j *Job, o op.AssignAgent) (*plan.Receipt, error) {
	subject, err := j.subject(ctx, o.To)
	if err != nil {
		return nil, err
	} else if slices.ContainsFunc(subject.Assignees, op.IsCopilot) {
		return new(subject.Receipt()), nil
	}
	agent, err := j.codingAgent(ctx, subject.Repo)
	if err != nil {
		return nil, err
	}
	return j.madeOrSuggested(ctx, subject, false, o.Intent, "add_assignee", about(agent.DatabaseID))
}

func assignAgent(ctx context.Context, j *Job, o op.AssignAgent) (plan.Receipt, error) {
	// REST's description has no place for the agent's settings.
	const mutation = `mutation AssignAgent($input: AddAssigneesToAssignableInput!) {
			addAssigneesToAssignable(input: $input) { clientMutationId } }`
	feature := func(request *http.Request) {
		request.Header.Set("GraphQL-Features", "issues_copilot_assignment_api_support")
	}
	subject, err := j.subjectToChange(ctx, o.To, read.AssigneeAspect, op.Copilot)
	if err != nil {
		return plan.Receipt{}, err
	}
	agent, err := j.codingAgent(ctx, subject.Repo)
	if err != nil {
		return plan.Receipt{}, err
	}
	settings := filled(github.Variables{}, map[string]string{
		"baseRef": o.Base, "customAgent": o.CustomAgent, "customInstructions": o.Instructions,
	})
	if o.PullRepo != "" {
		repository, err := j.GitHub.Repository(ctx, o.PullRepo)
		if err != nil {
			return plan.Receipt{}, err
		}
		settings["targetRepositoryId"] = repository.NodeID
	}

	j.changing("assignee", "", op.Copilot)
	intent, err := sendGrounds(o.Intent, func(intent op.Intent) error {
		input := github.Variables{"assignableId": subject.NodeID}
		if intent == (op.Intent{}) {
			input["assigneeIds"] = []string{agent.ID}
		} else {
			input["assignees"] = []github.Variables{intentInput(intent, "suggest", github.Variables{"actorId": agent.ID})}
		}
		if len(settings) > 0 {
			input["agentAssignment"] = settings
		}
		return j.GitHub.GraphQL(ctx, mutation, github.Variables{"input": input}, nil, feature)
	})
	if err != nil {
		return plan.Receipt{}, err
	}
	after, err := j.GitHub.Fresh().Issue(ctx, subject.Ref)
	if err == nil && !slices.ContainsFunc(after.Assignees, op.IsCopilot) {
		return j.heldOrIgnored(subject.Receipt(), intent, "assign Copilot")
	}
	return subject.Receipt(), err
}

const (
	// clockSlack covers the difference between GitHub's clock and the runner's.
	clockSlack = 5 * time.Minute
	// maxTaskLooks bounds the tasks whose prompts are read, at a request each.
	maxTaskLooks = 300
)

// findAgentSession looks for the key in the prompts of our own tasks.
func findAgentSession(ctx context.Context, j *Job, o op.StartAgentSession) (*plan.Receipt, error) {
	since := j.Run.Began.Add(-clockSlack)
	switch {
	case !j.Run.Repeat && !j.retrying:
		return nil, nil
	case j.Run.Repeat && !j.Run.Began.Before(j.Run.Now):
		since = j.earliest()
	}
	tasks, err := j.GitHub.OwnAgentTasks(ctx, o.Repo, since)
	if err != nil {
		return nil, err
	}
	unsure := len(tasks) > maxTaskLooks
	for _, task := range tasks[:min(len(tasks), maxTaskLooks)] {
		prompts, err := j.GitHub.AgentPrompts(ctx, o.Repo, task.ID)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(prompts, o.Prompt.Key.In) {
			return new(created(task.Receipt(o.Repo))), nil
		}
		unsure = unsure || len(prompts) == 0 && task.State == "queued"
	}
	if unsure {
		return nil, plan.Fail(plan.CodeUnsure,
			"It may have been started already: the prompts of some recent sessions in %s could not be read. It was not sent again.", o.Repo)
	}
	return nil, nil
}
