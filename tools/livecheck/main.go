// Command livecheck does the steps of the workflow Live check, around the action's own. It writes to the repository that it runs in.
//
//	livecheck prepare | verify | finish | discussion NUMBER | thread ID
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/clock"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// folder holds the agent's output, the action's results and the state. It is in the workspace, which a container action sees.
const folder = "live-check"

var stateFile = filepath.Join(folder, "state.json")

// check is one run of the workflow. Its exported fields are kept from step to step.
type check struct {
	// Issue is changed by the proposals, and Spare is closed by them. Pull is 0 if Actions may not open pull requests.
	Issue, Spare, Pull int
	// Base is the default branch's commit, and Head that of Pull.
	Base, Head     string
	HasDiscussions bool
	// Applied lists the types whose effect was seen.
	Applied []string
	Rows    []row

	env    runner.Env
	client *github.Client
	rest   *gogithub.Client
	repo   plan.Repo
	// owner and name are the repository's, as go-github takes it.
	owner, name string
	// mark is in all that this attempt writes.
	mark string
}

func main() {
	if err := run(context.Background(), runner.NewEnv(os.Environ()), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, env runner.Env, args []string) error {
	c, err := load(env)
	switch {
	case err != nil:
		return err
	case len(args) == 1 && args[0] == "prepare":
		return errors.Join(c.prepare(ctx), c.save())
	case len(args) == 1 && args[0] == "verify":
		c.verify(ctx)
		return c.save()
	case len(args) == 1 && args[0] == "finish":
		c.verifyUndone(ctx)
		c.probe(ctx)
		c.note("The check cleans up after itself", "", c.cleanUp(ctx))
	case len(args) == 2 && args[0] == "discussion":
		c.probeDiscussion(ctx, args[1])
	case len(args) == 2 && args[0] == "thread":
		c.probeThread(ctx, args[1])
	default:
		return errors.New("usage: livecheck prepare | verify | finish | discussion NUMBER | thread ID")
	}
	return c.report()
}

func load(env runner.Env) (*check, error) {
	repo, err := plan.ParseRepo(env["GITHUB_REPOSITORY"])
	if err != nil || env["GH_TOKEN"] == "" {
		return nil, errors.New("GITHUB_REPOSITORY or GH_TOKEN is not set. Start the workflow Live check, which runs this program")
	}
	hub, err := github.NewHub(github.Config{
		APIURL: env["GITHUB_API_URL"], GraphQLURL: env["GITHUB_GRAPHQL_URL"], UserAgent: "safe-outputs-livecheck",
		Clock: clock.System{}, Log: func(message string) { fmt.Println(message) }, Secrets: func() []string { return nil },
	})
	if err != nil {
		return nil, err
	}
	client := hub.Writer(env["GH_TOKEN"], github.Scope{Write: []string{string(repo)}})
	c := &check{
		env: env, client: client, rest: client.REST, repo: repo, owner: repo.Owner(), name: repo.Name(),
		mark: "live-check-" + env["GITHUB_RUN_ID"] + "-" + env["GITHUB_RUN_ATTEMPT"],
	}
	saved, err := os.ReadFile(stateFile)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	return c, errors.Join(err, json.Unmarshal(saved, c))
}

func (c *check) save() error {
	encoded, err := json.Marshal(c)
	return errors.Join(err, runner.WriteFile(stateFile, encoded))
}

// view reads as the product does, and remembers nothing.
func (c *check) view() *read.Client { return read.With(c.client).Fresh() }

func (c *check) ref(number int) plan.Ref { return plan.Ref{Repo: c.repo, Number: number} }
