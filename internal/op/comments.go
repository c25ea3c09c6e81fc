package op

import (
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// PostComment comments on an issue, a pull request or a discussion.
type PostComment struct {
	On           plan.Ref
	OnDiscussion bool
	Body         plan.Body
	// Replaces is a comment to overwrite in place of posting a new one.
	Replaces *view.Comment
	// Older are the comments among which Replaces is chosen, once all of the run's comments are known.
	Older []view.Comment
	// InReplyTo is the review comment whose thread is answered.
	InReplyTo int64
	// Thread is the node ID of the discussion comment that is answered.
	Thread string
}

// Describe implements Op.
func (o PostComment) Describe() plan.Description {
	d := plan.Description{Kind: "comment", Action: "Comment on", Target: o.On,
		Effects: plan.Effects{Announces: true, OnDiscussion: o.OnDiscussion, Reviewable: o.Replaces == nil && o.Older == nil},
		Fields:  []plan.Field{plan.BodyField("Body", o.Body)}}
	if o.Replaces != nil {
		d.Action = "Replace a comment on"
		d.Fields = append(d.Fields, plan.Field{Name: "Replaces comment", Value: o.Replaces.URL, Incidental: true})
	}
	if o.InReplyTo != 0 {
		d.Action = "Reply to a review comment on"
		d.Fields = append(d.Fields, plan.Field{Name: "In reply to", Value: strconv.FormatInt(o.InReplyTo, 10)})
	}
	if o.Thread != "" {
		d.Fields = append(d.Fields, plan.Field{Name: "In reply to", Value: o.Thread})
	}
	return d
}

// HideComment minimizes a comment of any kind.
type HideComment struct {
	Comment view.Comment
	// Reason is one of GitHub's ReportedContentClassifiers, such as OUTDATED.
	Reason string
}

// Describe implements Op.
func (o HideComment) Describe() plan.Description {
	return plan.Description{Kind: "hide-comment", Action: "Hide a comment on", Target: o.Comment.Ref,
		Fields: []plan.Field{{Name: "Comment", Value: o.Comment.URL}, {Name: "Reason", Value: o.Reason}}}
}

// Amend fills in the references that an earlier step had to post before their items existed.
type Amend struct {
	Posted *plan.Step
}

// Describe implements Op.
func (o Amend) Describe() plan.Description {
	return plan.Description{Kind: "amend", Action: "Fill in late references in", Target: o.Posted.Op.Describe().Target}
}
