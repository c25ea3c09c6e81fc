package read

import (
	"cmp"
	"context"
	"slices"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// ReviewOf converts a review of a pull request.
func ReviewOf(review *gogithub.PullRequestReview, on plan.Ref) view.Review {
	return view.Review{
		Ref: on, ID: review.GetID(), NodeID: review.GetNodeID(), URL: review.GetHTMLURL(), Body: review.GetBody(),
		Author: review.GetUser().GetLogin(), State: view.ReviewState(review.GetState()), Commit: review.GetCommitID(),
		SubmittedAt: review.GetSubmittedAt().Time,
	}
}

// Reviews implements view.GitHub.
func (c *Client) Reviews(ctx context.Context, ref plan.Ref) ([]view.Review, error) {
	path := github.PullPath(ref) + "/reviews"
	return github.Remember(c.Client, path, func() ([]view.Review, error) {
		reviews, err := github.List(ctx, c.Client, path, nil, func(review *gogithub.PullRequestReview) view.Review {
			return ReviewOf(review, ref)
		})
		// GitHub also lists the token's own draft, which nobody else can see.
		return slices.DeleteFunc(reviews, func(review view.Review) bool { return review.State == "PENDING" }), err
	})
}

// ThreadOf implements view.GitHub.
func (c *Client) ThreadOf(ctx context.Context, repo plan.Repo, commentID int64) (*view.ThreadStart, error) {
	return Get(ctx, c, github.Path("repos/%s/pulls/comments/%d", repo, commentID),
		func(comment *gogithub.PullRequestComment) view.ThreadStart {
			return view.ThreadStart{
				Ref: refAt(comment.GetPullRequestURL(), plan.Ref{Repo: repo}), CommentID: cmp.Or(comment.GetInReplyTo(), comment.GetID()),
			}
		})
}

type nodeThread struct {
	ID              string
	IsResolved      bool
	ResolvedBy      struct{ Login string }
	Path, DiffSide  string
	IsOutdated      bool
	StartLine, Line int
	Comments        github.Connection[threadComment]
	PullRequest     struct {
		Number     int
		Repository struct{ NameWithOwner plan.Repo }
	}
}

type threadComment struct {
	ID, URL, Body     string
	FullDatabaseID    int64 `json:"fullDatabaseId,string"`
	Author            github.Actor
	PullRequestReview struct{ ID string }
}

const threadFields = `id isResolved resolvedBy { login } path diffSide isOutdated startLine line
	comments(first: 1) { nodes { id fullDatabaseId url body author { login __typename } pullRequestReview { id } } }
	pullRequest { number repository { nameWithOwner } }`

func (n nodeThread) thread() view.ReviewThread {
	thread := view.ReviewThread{
		Ref: plan.Ref{Repo: n.PullRequest.Repository.NameWithOwner, Number: n.PullRequest.Number}, NodeID: n.ID,
		Resolved: n.IsResolved, ResolvedBy: n.ResolvedBy.Login, Path: n.Path, Left: n.DiffSide == "LEFT",
	}
	if !n.IsOutdated {
		thread.StartLine, thread.Line = cmp.Or(n.StartLine, n.Line), n.Line
	}
	if len(n.Comments.Nodes) > 0 {
		first := n.Comments.Nodes[0]
		thread.URL, thread.Review = first.URL, first.PullRequestReview.ID
		thread.First = view.Comment{
			Ref: thread.Ref, Kind: plan.KindReviewComment, ID: first.FullDatabaseID, NodeID: first.ID,
			URL: first.URL, Body: first.Body, Author: first.Author.RESTLogin(),
		}
	}
	return thread
}

// ReviewThread implements view.GitHub.
func (c *Client) ReviewThread(ctx context.Context, nodeID string) (*view.ReviewThread, error) {
	const query = `query ReviewThread($id: ID!) { node(id: $id) { ... on PullRequestReviewThread { ` + threadFields + ` } } }`
	return github.Remember(c.Client, "review thread "+nodeID, func() (*view.ReviewThread, error) {
		var data struct{ Node nodeThread }
		if err := c.GraphQL(ctx, query, github.Variables{"id": nodeID}, &data); err != nil {
			return nil, err
		}
		if data.Node.ID == "" {
			return nil, github.NotFound("A review thread with that ID")
		}
		return new(data.Node.thread()), nil
	})
}

// ReviewThreads implements view.GitHub.
func (c *Client) ReviewThreads(ctx context.Context, ref plan.Ref) ([]view.ReviewThread, error) {
	const query = `query ReviewThreads($owner: String!, $name: String!, $number: Int!, $after: String) {
		repository(owner: $owner, name: $name) { pullRequest(number: $number) {
			reviewThreads(first: 100, after: $after) { nodes { ` + threadFields + ` } pageInfo { hasNextPage endCursor } } } } }`
	type data struct {
		Repository struct {
			PullRequest struct{ ReviewThreads github.Connection[nodeThread] }
		}
	}
	return github.Remember(c.Client, "review threads "+ref.String(), func() ([]view.ReviewThread, error) {
		nodes, err := github.EveryNode(ctx, c.Client, query, ItemVariables(ref), func(d data) github.Connection[nodeThread] {
			return d.Repository.PullRequest.ReviewThreads
		})
		threads := make([]view.ReviewThread, len(nodes))
		for i, node := range nodes {
			threads[i] = node.thread()
		}
		return threads, err
	})
}
