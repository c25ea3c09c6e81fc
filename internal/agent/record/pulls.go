package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// openPull turns a recorded push into a pull request. Whether that is a draft is up to the policy.
func (c *call) openPull(ctx context.Context, f fields, head string, u update) (*item, error) {
	branch := head[strings.IndexByte(head, ':')+1:]
	if earlier := c.pullFor(branch); earlier != nil {
		return nil, refuse("A pull request already exists for %s: %s", branch,
			c.pageURL(place{Repo: earlier.Repo, Number: earlier.standIn()}, plan.KindPullRequest))
	}
	push, err := c.recorder.store.Push(branch)
	if err != nil {
		return nil, err
	}
	if push == nil {
		return nil, refuse("This run hasn't pushed the branch %.200q. Commit your changes, run git push, and try again.", branch)
	}
	change, err := c.takePush(ctx, *push)
	if err != nil {
		return nil, err
	}
	f.Branch = branch
	it, err := c.open(createPull, f, u)
	if err == nil {
		it.creation.code = change
	}
	return it, err
}

// pullFor finds the proposed pull request of a branch, or returns nil.
func (l *ledger) pullFor(branch string) *proposal {
	return l.last(func(p *proposal) bool { return p.Type == createPull && p.Branch == branch })
}

type pullBody struct {
	update
	Head     string
	HeadRepo string `json:"head_repo"`
	Draft    bool
}

func (c *call) postPull(ctx context.Context, in pullBody) (object, error) {
	it, err := c.openPull(ctx, fields{Repo: c.repo, Base: in.Base, Draft: in.Draft}, in.Head, in.update)
	if err != nil {
		return nil, err
	}
	return c.restItem(it), nil
}

type pullInput struct {
	RepositoryID, HeadRepositoryID, BaseRefName, HeadRefName, Title, Body string
	Draft, MaintainerCanModify                                            bool
}

func (c *call) createPull(ctx context.Context, in pullInput) (object, error) {
	repo, err := c.node(in.RepositoryID, "Repository")
	if err != nil {
		return nil, err
	}
	u := update{Title: &in.Title, Body: nullable[string]{value: in.Body}}
	it, err := c.openPull(ctx, fields{Repo: repo.NameWithOwner, Base: in.BaseRefName, Draft: in.Draft}, in.HeadRefName, u)
	if err != nil {
		return nil, err
	}
	return c.payload(it), nil
}

func (c *call) merge(it *item, title, message, method, head string) {
	p := c.fold(mergePull, it.place)
	p.CommitTitle, p.CommitMessage, p.MergeMethod = title, c.cite(message), strings.ToLower(method)
	p.ExpectedHead = head
}

type mergeBody struct {
	CommitTitle   string `json:"commit_title"`
	CommitMessage string `json:"commit_message"`
	MergeMethod   string `json:"merge_method"`
	SHA           string
}

func (c *call) putMerge(ctx context.Context, in mergeBody) (object, error) {
	it, err := c.pull(ctx)
	if err != nil {
		return nil, err
	}
	c.merge(it, in.CommitTitle, in.CommitMessage, in.MergeMethod, in.SHA)
	return object{"sha": strings.Repeat("0", 40), "merged": true, "message": "The merge is proposed."}, nil
}

type mergeInput struct{ PullRequestID, CommitHeadline, CommitBody, MergeMethod, ExpectedHeadOid string }

func (c *call) mergePull(_ context.Context, in mergeInput) (object, error) {
	it, err := c.itemOf(in.PullRequestID)
	if err != nil {
		return nil, err
	}
	c.merge(it, in.CommitHeadline, in.CommitBody, in.MergeMethod, in.ExpectedHeadOid)
	return c.payload(it), nil
}

type updateBranchBody struct {
	ExpectedHead string `json:"expected_head_sha"`
}

// mergeBase checks the expected head at once, as GitHub does. The agent may take a commit that it has pushed for the head.
func (c *call) mergeBase(ctx context.Context, it *item, expected string) error {
	if expected != "" && it.creation == nil {
		var pull pullHead
		if err := c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/pulls/%d", it.Repo, it.Number), &pull); err != nil {
			return err
		}
		pushed, err := c.recorder.store.Push(pull.Head.Ref)
		if err != nil {
			return err
		}
		isPushed := pushed != nil && pushed.Repo.Is(pull.Head.Repo.FullName) && strings.EqualFold(expected, pushed.Tip)
		if !isPushed && !strings.EqualFold(expected, pull.Head.SHA) {
			return refuse("The pull request's head is %s, and not the expected %.64s.", pull.Head.SHA, expected)
		}
	}
	c.fold(updatePull, it.place).UpdateBranch = new(true)
	return nil
}

func (c *call) putUpdateBranch(ctx context.Context, in updateBranchBody) (object, error) {
	it, err := c.pull(ctx)
	if err != nil {
		return nil, err
	}
	return object{"message": "Updating pull request branch.", "url": c.pageURL(it.place, it.kind)}, c.mergeBase(ctx, it, in.ExpectedHead)
}

func (c *call) updateBranch(ctx context.Context, in struct{ PullRequestID, ExpectedHeadOid, UpdateMethod string }) (object, error) {
	it, err := c.itemOf(in.PullRequestID)
	if err != nil {
		return nil, err
	}
	if in.UpdateMethod == "REBASE" {
		return nil, noType("rebasing a pull request's branch")
	}
	return c.payload(it), c.mergeBase(ctx, it, in.ExpectedHeadOid)
}

func (c *call) markReady(_ context.Context, in struct{ PullRequestID string }) (object, error) {
	it, err := c.itemOf(in.PullRequestID)
	if err != nil {
		return nil, err
	}
	c.fold(markReady, it.place).Reason = "This pull request is ready for review."
	return c.payload(it), nil
}

type reviewersBody struct {
	Reviewers names
	Teams     names `json:"team_reviewers"`
}

// askReview sets whom the item's one proposal asks for a review.
func (c *call) askReview(it *item, do verb, in reviewersBody) {
	p := c.fold(addReviewer, it.place)
	p.Reviewers, p.TeamReviewers = do(p.Reviewers, logins(in.Reviewers)), do(p.TeamReviewers, in.Teams)
	if len(p.Reviewers)+len(p.TeamReviewers) == 0 {
		c.withdraw(p)
	}
}

func (c *call) postReviewers(ctx context.Context, in reviewersBody) (object, error) {
	it, err := c.item(ctx)
	if err != nil {
		return nil, err
	}
	c.askReview(it, adding, in)
	return c.restItem(it), nil
}

var errRemovesReviewer = noType("taking back a request for review that is on GitHub already")

func (c *call) deleteReviewers(ctx context.Context, in reviewersBody) (object, error) {
	it, err := c.item(ctx)
	if err != nil {
		return nil, err
	}
	earlier := c.fold(addReviewer, it.place)
	if len(without(logins(in.Reviewers), earlier.Reviewers))+len(without(in.Teams, earlier.TeamReviewers)) > 0 {
		return nil, errRemovesReviewer
	}
	c.askReview(it, removing, in)
	return c.restItem(it), nil
}

type reviewersInput struct {
	PullRequestID                    string
	UserIDs, BotIDs, TeamIDs         []string
	UserLogins, BotLogins, TeamSlugs []string
	// Without Union, the lists are all who are to be asked.
	Union bool
}

func (c *call) requestReviews(ctx context.Context, in reviewersInput) (object, error) {
	it, err := c.itemOf(in.PullRequestID)
	if err != nil {
		return nil, err
	}
	var wanted reviewersBody
	if wanted.Reviewers, err = c.namesOf(slices.Concat(in.UserIDs, in.BotIDs)); err != nil {
		return nil, err
	}
	if wanted.Teams, err = c.namesOf(in.TeamIDs); err != nil {
		return nil, err
	}
	wanted.Reviewers = logins(slices.Concat(wanted.Reviewers, in.UserLogins, in.BotLogins))
	for _, slug := range in.TeamSlugs {
		wanted.Teams = append(wanted.Teams, slug[strings.IndexByte(slug, '/')+1:])
	}
	do := adding
	if !in.Union {
		do = replacing
		if wanted, err = c.notYetAsked(ctx, it, wanted); err != nil {
			return nil, err
		}
	}
	c.askReview(it, do, wanted)
	return c.payload(it), nil
}

// notYetAsked takes those whom GitHub has asked already out of a list that must have them all.
func (c *call) notYetAsked(ctx context.Context, it *item, all reviewersBody) (reviewersBody, error) {
	if it.creation != nil {
		return all, nil
	}
	var pull struct {
		People []node `json:"requested_reviewers"`
		Teams  []node `json:"requested_teams"`
	}
	if err := c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/pulls/%d", it.Repo, it.Number), &pull); err != nil {
		return all, err
	}
	people := each(pull.People, func(n node) string { return login(n.Login) })
	teams := each(pull.Teams, func(n node) string { return n.Slug })
	if len(without(people, all.Reviewers))+len(without(teams, all.Teams)) > 0 {
		return all, errRemovesReviewer
	}
	return reviewersBody{Reviewers: without(all.Reviewers, people), Teams: without(all.Teams, teams)}, nil
}
