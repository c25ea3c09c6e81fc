package record

import (
	"context"
	"errors"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func (c *call) link(parent, child *item) error {
	if !parent.Repo.Is(child.Repo) {
		return noType("a sub-issue in another repository than its parent")
	}
	const linkSubIssue = "link_sub_issue"
	if child.creation != nil && !c.allows(linkSubIssue) {
		c.textOf(child).Parent = parent.Number
		return nil
	}
	c.add(linkSubIssue, fields{Repo: parent.Repo, Item: parent.Number, SubIssue: child.Number})
	return nil
}

type subIssueInput struct {
	IssueID, SubIssueID string
	// gh sets this whether or not there is a parent. The writer never moves an issue from one.
	ReplaceParent bool
}

func (c *call) addSubIssue(_ context.Context, in subIssueInput) (object, error) {
	parent, parentErr := c.itemOf(in.IssueID)
	child, childErr := c.itemOf(in.SubIssueID)
	if err := errors.Join(parentErr, childErr); err != nil {
		return nil, err
	}
	return object{"issue": c.itemNode(parent), "subIssue": c.itemNode(child)}, c.link(parent, child)
}

type subIssueBody struct {
	SubIssueID    int64 `json:"sub_issue_id"`
	ReplaceParent bool  `json:"replace_parent"`
}

func (c *call) postSubIssue(ctx context.Context, in subIssueBody) (object, error) {
	parent, err := c.item(ctx)
	if err != nil {
		return nil, err
	}
	// GitHub has no way to find an issue by its numeric ID.
	child, err := c.proposedItem(c.standIn(number(in.SubIssueID)))
	if err != nil {
		return nil, refuse("An issue that is on GitHub can't be named by its ID here. Use gh issue edit --add-sub-issue, or addSubIssue.")
	}
	return c.restItem(parent), c.link(parent, child)
}

func (c *call) addBlockedBy(_ context.Context, in struct{ IssueID, BlockingIssueID string }) (object, error) {
	blocked, blockedErr := c.itemOf(in.IssueID)
	blocker, blockerErr := c.itemOf(in.BlockingIssueID)
	if err := errors.Join(blockedErr, blockerErr); err != nil {
		return nil, err
	}
	if blocked.creation == nil {
		return nil, noType("marking an issue that is on GitHub already as blocked")
	}
	p := c.textOf(blocked)
	p.BlockedBy = with(p.BlockedBy, []string{blocker.String()})
	return object{"issue": c.itemNode(blocked), "blockingIssue": c.itemNode(blocker)}, nil
}

func (c *call) addToProject(_ context.Context, in struct{ ProjectID, ContentID string }) (object, error) {
	project, projectErr := c.node(in.ProjectID, "ProjectV2")
	it, itemErr := c.itemOf(in.ContentID)
	if err := errors.Join(projectErr, itemErr); err != nil {
		return nil, err
	}
	if it.kind == plan.KindDiscussion {
		return nil, errNotFound
	}
	f := fields{Repo: c.run.Repo, Project: project.URL, ContentType: strings.ReplaceAll(string(it.kind), " ", "_"), Content: it.Number}
	if !it.Repo.Is(c.run.Repo) {
		f.TargetRepo = it.Repo
	}
	return object{"item": object{"id": c.create("update_project", f).standIn().nodeID("PVTI")}}, nil
}
