package write

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	const permission = "discussions: write"
	register(Executor[op.CreateDiscussion]{Permission: permission, Additive: true, Find: findDiscussion, Write: createDiscussion})
	register(Executor[op.EditDiscussion]{
		Permission: permission,
		Find: func(ctx context.Context, j *Job, o op.EditDiscussion) (*plan.Receipt, error) {
			// An edited body keeps its author, so here the key alone must do.
			return j.discussionIf(ctx, o.Of, func(d *view.Subject) bool {
				return (o.Title == "" || o.Title == d.Title) && (o.Body == nil || o.Body.Key.In(d.Body))
			})
		},
		Write: editDiscussion,
	})
	register(Executor[op.LabelDiscussion]{
		Permission: permission,
		Find: func(ctx context.Context, j *Job, o op.LabelDiscussion) (*plan.Receipt, error) {
			var err error
			if o.Labels, err = j.withoutUncreated(o.Of.Repo, o.Labels); err != nil {
				return nil, err
			}
			return j.discussionIf(ctx, o.Of, func(d *view.Subject) bool {
				missing, surplus := discussionLabelChanges(o, d)
				return len(missing)+len(surplus) == 0
			})
		},
		Write: labelDiscussion,
	})
	register(Executor[op.CloseDiscussion]{
		Permission: permission,
		Find: func(ctx context.Context, j *Job, o op.CloseDiscussion) (*plan.Receipt, error) {
			return j.discussionIf(ctx, o.Of, func(d *view.Subject) bool { return d.Closed })
		},
		Write: closeDiscussion,
	})
}

func (j *Job) discussion(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	return j.GitHub.Discussion(ctx, j.Resolve(ref))
}

// discussionIf gives the discussion's receipt if the wanted state holds.
func (j *Job) discussionIf(ctx context.Context, ref plan.Ref, holds func(*view.Subject) bool) (*plan.Receipt, error) {
	discussion, err := j.discussion(ctx, ref)
	if err != nil || !holds(discussion) {
		return nil, err
	}
	return new(discussion.Receipt()), nil
}

func findDiscussion(ctx context.Context, j *Job, o op.CreateDiscussion) (*plan.Receipt, error) {
	discussions, err := j.recentDiscussions(ctx, o.Repo, o.Body.Key)
	if err != nil {
		return nil, err
	}
	return findPost(ctx, j, discussions, o.Body.Key, (*view.Subject).Receipt)
}

func createDiscussion(ctx context.Context, j *Job, o op.CreateDiscussion) (plan.Receipt, error) {
	const mutation = `mutation CreateDiscussion($repository: ID!, $category: ID!, $title: String!, $body: String!) {
		createDiscussion(input: {repositoryId: $repository, categoryId: $category, title: $title, body: $body}) { discussion { ` +
		read.DiscussionFields + ` } } }`
	forum, err := j.GitHub.Forum(ctx, o.Repo)
	if err != nil {
		return plan.Receipt{}, err
	}
	var data struct {
		CreateDiscussion struct{ Discussion read.Discussion }
	}
	err = j.GitHub.GraphQL(ctx, mutation, github.Variables{
		"repository": forum.NodeID, "category": o.Category.ID, "title": o.Title, "body": j.render(o.Body, o.Repo),
	}, &data)
	return created(new(data.CreateDiscussion.Discussion.Subject(o.Repo)).Receipt()), err
}

func editDiscussion(ctx context.Context, j *Job, o op.EditDiscussion) (plan.Receipt, error) {
	const mutation = `mutation EditDiscussion($input: UpdateDiscussionInput!) { updateDiscussion(input: $input) { clientMutationId } }`
	reader := j.GitHub
	if o.Body != nil && o.Edit.Operation != op.Replace {
		reader = reader.Fresh() // what stays of the body must include the latest edit
	}
	discussion, err := reader.Discussion(ctx, j.Resolve(o.Of))
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt, input := discussion.Receipt(), map[string]string{"discussionId": discussion.NodeID}
	if o.Title != "" && o.Title != discussion.Title {
		if j.Run.Repeat && o.Body != nil && o.Body.Key.In(discussion.Body) {
			// One request set both, so the title was ours once.
			return receipt, changedSince("Someone", "title", discussion.Ref)
		}
		input["title"] = o.Title
		j.changing("title", discussion.Title, o.Title)
	}
	if o.Body != nil && !o.Body.Key.In(discussion.Body) {
		if err := j.textLeftAlone(ctx, receipt, "text", o.Edit); err != nil {
			return receipt, err
		}
		receipt.Body = o.Edit.Apply(discussion.Body, j.render(*o.Body, discussion.Repo))
		input["body"] = receipt.Body
		j.changing("body", discussion.Body, receipt.Body)
	}
	return receipt, j.GitHub.GraphQL(ctx, mutation, github.Variables{"input": input}, nil)
}

func discussionLabelChanges(o op.LabelDiscussion, discussion *view.Subject) (missing, surplus []string) {
	return plan.Without(o.Labels, discussion.Labels), plan.Among(discussion.Labels, o.Unwanted)
}

func labelDiscussion(ctx context.Context, j *Job, o op.LabelDiscussion) (plan.Receipt, error) {
	const (
		add = `mutation LabelDiscussion($id: ID!, $labels: [ID!]!) {
			addLabelsToLabelable(input: {labelableId: $id, labelIds: $labels}) { clientMutationId } }`
		remove = `mutation UnlabelDiscussion($id: ID!, $labels: [ID!]!) {
			removeLabelsFromLabelable(input: {labelableId: $id, labelIds: $labels}) { clientMutationId } }`
	)
	discussion, err := j.discussion(ctx, o.Of)
	if err != nil {
		return plan.Receipt{}, err
	}
	o.Labels, _ = j.withoutUncreated(o.Of.Repo, o.Labels) // the find has seen to it that some are left
	send := func(mutation string, names []string) error {
		ids, err := j.labelNodeIDs(ctx, discussion.Repo, names)
		if err != nil || len(ids) == 0 {
			return err
		}
		return j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": discussion.NodeID, "labels": ids}, nil)
	}
	missing, surplus := discussionLabelChanges(o, discussion)
	for _, name := range missing {
		j.changing("label", "", name)
	}
	for _, name := range surplus {
		j.changing("label", name, "")
	}
	if err := send(add, missing); err != nil {
		return plan.Receipt{}, err
	}
	return discussion.Receipt(), send(remove, surplus)
}

func (j *Job) labelNodeIDs(ctx context.Context, repo plan.Repo, names []string) ([]string, error) {
	var ids []string
	for _, name := range names {
		label, err := j.GitHub.Label(ctx, repo, name)
		if label == nil && err == nil {
			// An earlier step may have created it since the labels were read.
			j.GitHub = j.GitHub.Fresh()
			label, err = j.GitHub.Label(ctx, repo, name)
		}
		if err != nil {
			return nil, err
		} else if label == nil {
			return nil, plan.Fail(plan.CodeNotFound, "%s no longer has the label %s.", repo, name)
		}
		ids = append(ids, label.NodeID)
	}
	return ids, nil
}

const closeDiscussionMutation = `mutation CloseDiscussion($id: ID!, $reason: DiscussionCloseReason!) {
	closeDiscussion(input: {discussionId: $id, reason: $reason}) { clientMutationId } }`

func closeDiscussion(ctx context.Context, j *Job, o op.CloseDiscussion) (plan.Receipt, error) {
	discussion, err := j.discussion(ctx, o.Of)
	if err != nil {
		return plan.Receipt{}, err
	}
	// A discussion has no timeline, and doesn't say when it was reopened.
	if discussion.StateReason == "REOPENED" && j.Run.IsLater(discussion.UpdatedAt) {
		return plan.Receipt{}, changedSince("Someone may have", "state", discussion.Ref)
	}
	j.changing("state", "open", "closed")
	return discussion.Receipt(), j.GitHub.GraphQL(ctx, closeDiscussionMutation,
		github.Variables{"id": discussion.NodeID, "reason": o.Reason}, nil)
}
