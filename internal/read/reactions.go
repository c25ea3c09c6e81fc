package read

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// reactionFields selects reactionsNode. The lists on a review's comments are short, since nested lists are what a query is charged for.
const reactionFields = `... on Reactable { reactions(last: 100) { nodes { content user { login } } } }
	... on PullRequestReview { comments(first: 30) { nodes { reactions(last: 10) { nodes { content user { login } } } } } }`

type reactionsNode struct {
	Reactions github.Connection[struct {
		Content string
		User    struct{ Login string }
	}]
	Comments github.Connection[reactionsNode]
}

func (n reactionsNode) reactions() []view.Reaction {
	var all []view.Reaction
	for _, reaction := range n.Reactions.Nodes {
		all = append(all, view.Reaction{Content: reaction.Content, By: reaction.User.Login})
	}
	for _, comment := range n.Comments.Nodes {
		all = append(all, comment.reactions()...)
	}
	return all
}

// Reactions implements view.GitHub.
func (c *Client) Reactions(ctx context.Context, nodeID string) ([]view.Reaction, error) {
	const query = `query Reactions($id: ID!) { node(id: $id) { ` + reactionFields + ` } }`
	return github.Remember(c.Client, "reactions "+nodeID, func() ([]view.Reaction, error) {
		var data struct{ Node reactionsNode }
		err := c.Visible(ctx, query, github.Variables{"id": nodeID}, &data)
		return data.Node.reactions(), err
	})
}
