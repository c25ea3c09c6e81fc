package read

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// UserID is the database ID of a person.
func (c *Client) UserID(ctx context.Context, login string) (int64, error) {
	return github.Remember(c.Client, "user "+login, func() (int64, error) {
		var data struct{ User struct{ DatabaseID int64 } }
		err := c.GraphQL(ctx, `query UserID($login: String!) { user(login: $login) { databaseId } }`,
			github.Variables{"login": login}, &data)
		return data.User.DatabaseID, err
	})
}

// Bot is an app that can be assigned.
type Bot struct {
	ID, Login  string
	DatabaseID int64
}

// CodingAgent is Copilot, or nil if the token can't assign it in the repository.
func (c *Client) CodingAgent(ctx context.Context, repo plan.Repo) (*Bot, error) {
	// GitHub lists agents ahead of people, so one page is enough.
	const query = `query CodingAgent($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {
		suggestedActors(capabilities: [CAN_BE_ASSIGNED], first: 100) { nodes { ... on Bot { id login databaseId } } } } }`
	return github.Remember(c.Client, "coding agent "+string(repo), func() (*Bot, error) {
		var data struct {
			Repository struct{ SuggestedActors github.Connection[Bot] }
		}
		err := c.Visible(ctx, query, github.Variables{"owner": repo.Owner(), "name": repo.Name()}, &data)
		bots := data.Repository.SuggestedActors.Nodes
		if at := slices.IndexFunc(bots, func(bot Bot) bool { return op.IsCopilot(bot.Login) }); at >= 0 {
			return &bots[at], nil
		}
		return nil, err
	})
}

// AgentTask is a task of the coding agent.
type AgentTask struct {
	ID        string    `json:"id"`
	URL       string    `json:"html_url"`
	State     string    `json:"state"`
	CreatedAt time.Time `json:"created_at"`
}

// Receipt points at the task.
func (t AgentTask) Receipt(repo plan.Repo) plan.Receipt {
	return plan.Receipt{Ref: plan.Ref{Repo: repo}, Kind: plan.KindAgentSession, NodeID: t.ID, URL: t.URL}
}

// AgentTasksPath is the REST path of a repository's agent tasks.
func AgentTasksPath(repo plan.Repo) string { return github.Path("agents/repos/%s/tasks", repo) }

// OwnAgentTasks lists the tasks that our login has started since a time, archived or not, newest first.
func (c *Client) OwnAgentTasks(ctx context.Context, repo plan.Repo, since time.Time) ([]AgentTask, error) {
	return github.Remember(c.Client, AgentTasksPath(repo)+" "+since.String(), func() ([]AgentTask, error) {
		login, err := c.Login(ctx)
		if err != nil {
			return nil, err
		}
		id, err := c.UserID(ctx, login)
		if err != nil {
			return nil, err
		}
		var tasks []AgentTask
		for _, archived := range []string{"false", "true"} {
			query := url.Values{
				"creator_id": {strconv.FormatInt(id, 10)}, "is_archived": {archived}, "since": {since.UTC().Format(time.RFC3339)},
			}
			if err := github.Pages(ctx, c.Client, AgentTasksPath(repo), query, func(page struct{ Tasks []AgentTask }) bool {
				tasks = append(tasks, page.Tasks...)
				return true
			}); err != nil {
				return nil, err
			}
		}
		slices.SortStableFunc(tasks, func(a, b AgentTask) int { return b.CreatedAt.Compare(a.CreatedAt) })
		return tasks, nil
	})
}

// AgentPrompts lists the prompts of a task's sessions.
func (c *Client) AgentPrompts(ctx context.Context, repo plan.Repo, task string) ([]string, error) {
	prompts, err := Get(ctx, c, AgentTasksPath(repo)+github.Path("/%s", task),
		func(reply *struct{ Sessions []struct{ Prompt string } }) []string {
			var prompts []string
			for _, session := range reply.Sessions {
				prompts = append(prompts, session.Prompt)
			}
			return prompts
		})
	if err != nil {
		return nil, err
	}
	return *prompts, nil
}
