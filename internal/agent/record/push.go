package record

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// push is one ref of a "git push".
type push struct {
	store.Push
	ref string
	// known is set if git has fetched the branch, or pushed it before.
	known bool
	// tied is set if the ref must move together with others, or not at all.
	tied bool
}

var (
	commitID = lazy.Regexp(`^[0-9a-f]{40}$`)
	noCommit = strings.Repeat("0", 40)
)

const pushToPull = "push_to_pull_request_branch"

func (r *Recorder) recordPush(ctx context.Context, c *call, p push) error {
	branch, isBranch := strings.CutPrefix(p.ref, "refs/heads/")
	noted := &p.Push
	err := r.write(ctx, c, "git push "+p.ref, func() error {
		earlier, err := r.store.Push(branch)
		switch {
		case err != nil:
			return err
		case p.tied:
			return refuse("Each ref is written by itself, so a push of several can't be atomic. Push them without --atomic.")
		case !isBranch || !commitID().MatchString(p.Tip):
			return noType("pushing a tag, or any other ref that is no branch")
		case earlier != nil && !earlier.Repo.Is(p.Repo):
			return refuse("This run has pushed a branch of that name to %s. Use another name.", earlier.Repo)
		case p.Tip == noCommit:
			noted = nil
			return c.deleteBranch(branch)
		}
		return c.pushBranch(ctx, branch, &p)
	})
	if err != nil {
		return err
	}
	return r.store.NotePush(branch, noted)
}

// deleteBranch takes back a new branch, with its pull request.
func (c *call) deleteBranch(branch string) error {
	p := cmp.Or(c.pullFor(branch), c.waiting(branch))
	if p == nil {
		return noType("deleting a branch that is on GitHub")
	}
	c.withdraw(p)
	return nil
}

// waiting finds the entry of a new branch that has no pull request yet, or returns nil.
func (l *ledger) waiting(branch string) *proposal {
	return l.last(func(p *proposal) bool { return p.lost == store.Unclaimed(branch) })
}

// pushBranch sets the push's base. However often a branch is pushed, it has one proposal, with all of its commits.
func (c *call) pushBranch(ctx context.Context, branch string, pushed *push) error {
	p := c.pullFor(branch)
	var pull *pullHead
	if p == nil && c.waiting(branch) == nil {
		var err error
		// A branch that git has never seen is new, even if GitHub can't be asked.
		if pull, err = c.pullOf(ctx, branch); err != nil && pushed.known {
			return refuse("The pull request of the branch %q can't be looked up: %v. Read it with gh first, and push again.", branch, err)
		}
	}
	if pull != nil {
		if err := c.checkFastForward(ctx, pushed.Push, pull.Head.SHA); err != nil {
			return err
		}
		pushed.Base = pull.Head.SHA
	}
	change, err := c.takePush(ctx, pushed.Push)
	if err != nil {
		return err
	}
	pushed.Base = change.Base

	switch {
	case pull != nil:
		p = c.fold(pushToPull, place{Repo: pull.Base.Repo.FullName, Number: number(pull.Number)})
		p.Branch, p.Message = branch, "Apply the agent's changes"
	case p == nil:
		return c.awaitPull(ctx, branch)
	}
	p.code, p.changed, p.lenient = change, true, true
	return nil
}

// awaitPull has the run report a new branch as lost, until a pull request claims it.
func (c *call) awaitPull(ctx context.Context, branch string) error {
	switch {
	case c.waiting(branch) != nil:
		return nil
	case branch == c.defaultBranch(ctx):
		return noType("pushing to the default branch")
	case !c.allows(createPull):
		return refuse("The branch %q is not that of an open pull request, and the policy doesn't let you open one.", branch)
	}
	c.proposals = append(c.proposals, &proposal{lost: store.Unclaimed(branch), changed: true})
	return nil
}

// takePush makes the patch of a push. The call discards it when it ends.
func (c *call) takePush(ctx context.Context, pushed store.Push) (*store.Change, error) {
	change, err := c.recorder.store.Repository(pushed.GitDir).Commits(ctx, pushed.Tip, strings.Fields(pushed.Base)...)
	if err != nil {
		return nil, asRefusal(err)
	}
	c.changes = append(c.changes, change)
	return change, change.Rewrite(c.cite)
}

// checkFastForward refuses a forced push, since the writer only ever adds commits.
func (c *call) checkFastForward(ctx context.Context, pushed store.Push, head string) error {
	if !commitID().MatchString(head) {
		return nil
	}
	// A head that this clone lacks has come since it was fetched. The writer puts the commits on top of that.
	dropped, err := c.recorder.store.Repository(pushed.GitDir).Git(ctx, "rev-list", "--ignore-missing", "-1", head, "^"+pushed.Tip)
	if err == nil && dropped != "" {
		return refuse("The push would drop the commit %.12s, which is on GitHub. Put your changes in new commits on top of it.", head)
	}
	return err
}

// pullHead is a pull request as REST and events give it.
type pullHead struct {
	Number     int
	Head, Base struct {
		Ref, SHA string
		Repo     struct {
			FullName plan.Repo `json:"full_name"`
		}
	}
}

func (p *pullHead) comesFrom(repo plan.Repo, branch string) bool {
	return p != nil && p.Head.Ref == branch && p.Head.Repo.FullName.Is(repo)
}

// event is what the recorder reads of the job's event.
type event struct {
	PullRequest *pullHead `json:"pull_request"`
	Repository  struct {
		DefaultBranch string `json:"default_branch"`
	}
}

func (l *ledger) event() event {
	var e event
	_ = json.Unmarshal(l.run.Event, &e) // what an event lacks is looked up
	return e
}

// pullOf finds the open pull request that has the branch as its head, or returns nil.
func (c *call) pullOf(ctx context.Context, branch string) (*pullHead, error) {
	triggering, trigger := c.event().PullRequest, c.run.Trigger
	mayBePull := trigger.Number != 0 && (trigger.Kind == "" || trigger.Kind == plan.KindPullRequest)
	if mayBePull && (triggering == nil || triggering.Head.Ref == "") {
		// The list below can't find a fork's branch. If this fails, so does that.
		_ = c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/pulls/%d", trigger.Repo, trigger.Number), &triggering)
	}
	if triggering.comesFrom(c.repo, branch) {
		return triggering, nil
	}
	if !c.allows(pushToPull) && c.allows(createPull) {
		return nil, nil // the writer gives a new pull request a branch of its own
	}
	var pulls []*pullHead
	head := url.QueryEscape(c.repo.Owner() + ":" + branch)
	err := c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/pulls?state=open&head=%s", c.repo, head), &pulls)
	for _, pull := range pulls {
		if pull.comesFrom(c.repo, branch) {
			return pull, nil
		}
	}
	return nil, err
}

// defaultBranch is empty if GitHub won't say.
func (c *call) defaultBranch(ctx context.Context) string {
	repository := c.event().Repository
	if repository.DefaultBranch == "" || !c.repo.Is(c.run.Repo) {
		repository.DefaultBranch = ""
		_ = c.github.LookUp(ctx, "/repos/"+string(c.repo), &repository) // a push that no pull request claims is reported anyway
	}
	return repository.DefaultBranch
}
