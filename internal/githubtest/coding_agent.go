package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// agentAssignee is the coding agent's login among REST's assignees.
	agentAssignee = "Copilot"
	agentNodeID   = "BOT_copilot"
)

// AgentTask is a task of the coding agent. One without a prompt has no session yet.
type AgentTask struct {
	Prompt    string    `json:"prompt"`
	BaseRef   string    `json:"base_ref"`
	Creator   string    `json:"creator"`
	Archived  bool      `json:"archived"`
	CreatedAt time.Time `json:"created_at"`
}

// mayUseAgent is false for an app's token, the job's among them.
func (q *request) mayUseAgent(repo *Repo) bool {
	return !repo.NoCodingAgent && !strings.HasSuffix(q.token.Login, "[bot]")
}

func init() {
	fields(func(q *request, repo *Repo) object {
		actors := []object{actor("maintainer")}
		if q.mayUseAgent(repo) {
			actors = slices.Insert(actors, 0, object{
				"__typename": "Bot", "id": agentNodeID, "login": "copilot-swe-agent", "databaseId": userID(agentAssignee),
			})
		}
		return object{"suggestedActors": connection(actors)}
	})
	mutation("addAssigneesToAssignable", writeIssues, assignAgent)

	taskRoute := func(pattern string, handle func(*request) reply) {
		route(pattern, "", func(q *request) reply {
			if !q.mayUseAgent(q.repo) {
				return refusal(http.StatusForbidden, "Resource not accessible by integration")
			}
			return handle(q)
		})
	}
	taskRoute("GET /agents/repos/{owner}/{repo}/tasks", listAgentTasks)
	taskRoute("POST /agents/repos/{owner}/{repo}/tasks", func(q *request) reply {
		var body struct {
			Prompt  string `json:"prompt"`
			BaseRef string `json:"base_ref"`
		}
		q.decode(&body)
		task := &AgentTask{Prompt: body.Prompt, BaseRef: body.BaseRef, Creator: q.token.Login, CreatedAt: q.Clock.Now()}
		q.repo.AgentTasks = append(q.repo.AgentTasks, task)
		return made(q.agentTaskJSON(task))
	})
	taskRoute("GET /agents/repos/{owner}/{repo}/tasks/{task}", func(q *request) reply {
		for _, task := range q.repo.AgentTasks {
			if whole := q.agentTaskJSON(task); whole["id"] == q.http.PathValue("task") {
				whole["sessions"] = []object{}
				if task.Prompt != "" {
					whole["sessions"] = []object{{"prompt": task.Prompt}}
				}
				return ok(whole)
			}
		}
		return notFound()
	})
}

func (q *request) agentTaskJSON(task *AgentTask) object {
	id := fmt.Sprintf("task-%d", slices.Index(q.repo.AgentTasks, task)+1)
	return object{
		"id": id, "html_url": q.WebURL + "/" + q.repo.name + "/tasks/" + id, "state": "queued", "created_at": timeJSON(task.CreatedAt),
	}
}

func listAgentTasks(q *request) reply {
	query := q.http.URL.Query()
	since, _ := time.Parse(time.RFC3339, query.Get("since"))
	tasks := slices.DeleteFunc(slices.Clone(q.repo.AgentTasks), func(task *AgentTask) bool {
		return task.CreatedAt.Before(since) || task.Archived != (query.Get("is_archived") == "true") ||
			query.Has("creator_id") && query.Get("creator_id") != strconv.FormatInt(userID(task.Creator), 10)
	})
	slices.Reverse(tasks)
	return ok(object{"tasks": page(q, tasks, q.agentTaskJSON)})
}

// assignAgent models the mutation for the one assignee that REST can't give settings to.
func assignAgent(q *request, input arguments) (object, error) {
	issue, err := nodeAs[*Issue](q, input.text("assignableId"))
	if err != nil {
		return nil, err
	}
	ids, given := input.texts("assigneeIds"), grounds{}
	entries, _ := input["assignees"].([]any)
	for _, raw := range entries {
		entry, _ := raw.(object)
		ids = append(ids, arguments(entry).text("actorId"))
		if given, err = issue.repo.groundsIn(entry, "suggest"); err != nil {
			return nil, err
		}
	}
	if !slices.Equal(ids, []string{agentNodeID}) || !q.mayUseAgent(issue.repo) {
		return nil, graphQLError{"FORBIDDEN", "Resource not accessible by integration"}
	}
	if q.assign(issue, agentAssignee, given) {
		issue.AgentAssignment, _ = input["agentAssignment"].(object)
	}
	return nil, nil
}
