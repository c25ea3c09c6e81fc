package issue

import (
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const codeNoSuchIssue = "no-such-issue"

// otherIssue checks that a field names an issue, and follows one that has moved.
func otherIssue(ctx context.Context, c output.Context, field string, named output.Item) (plan.Ref, error) {
	ref := named.Ref()
	if ref.Pending != "" {
		return ref, mustBeNewIssue(c, field, ref)
	}
	issue, err := existingIssue(ctx, c, field, ref)
	if issue == nil {
		return ref, err
	}
	return issue.Ref, nil
}

// existingIssue reads a further issue, following it if it has moved to an allowed repository. Offline it gives nil.
func existingIssue(ctx context.Context, c output.Context, field string, ref plan.Ref) (*view.Subject, error) {
	issue, err := c.View.Issue(ctx, ref)
	switch {
	case c.Offline(err, "the issue that "+field+" names"):
		return nil, nil
	case errors.Is(err, plan.ErrNotFound), err == nil && issue.Kind != plan.KindIssue:
		return nil, plan.Refuse(codeNoSuchIssue, "%s names %s, which is not an issue, or is one that the token can't see.", field, ref)
	case err != nil:
		return nil, err
	}
	if _, err := c.Authorize(string(issue.Repo)); err != nil {
		return nil, plan.Refuse(plan.CodeMoved, "%s has moved to %s, which the policy doesn't allow. Update target-repo or allowed-repos.",
			ref, issue.Ref)
	}
	return issue, nil
}

// mustBeNewIssue refuses the temporary ID of anything else. That of a comment would stand for the item that it is on.
func mustBeNewIssue(c output.Context, field string, ref plan.Ref) error {
	if kind := c.KindOf(ref.Pending); kind != "" && kind != plan.KindIssue {
		return plan.Refuse(codeNoSuchIssue, "%s names a new %s, and not an issue.", field, kind)
	}
	return nil
}
