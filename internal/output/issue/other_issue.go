package issue

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const codeNoSuchIssue = "no-such-issue"

var (
	ownIssuePattern  = regexp.MustCompile(`(?i)^#?([1-9][0-9]{0,8}|aw_[a-z0-9_]{3,64})$`)
	fullIssuePattern = regexp.MustCompile(`^([\w.-]+/[\w.-]+)#([1-9][0-9]{0,8})$`)
	issuePathPattern = regexp.MustCompile(`^/([\w.-]+/[\w.-]+)/issues/([1-9][0-9]{0,8})/?(?:[#?].*)?$`)
)

// otherIssue resolves a field that names a further issue: by number, temporary ID, owner/name#number or URL.
// The issue must exist, in a repository that the policy allows.
func otherIssue(ctx context.Context, c *output.Context, field string, named output.Scalar) (plan.Ref, error) {
	ref, err := parseIssue(c, field, strings.TrimSpace(string(named)))
	if err != nil {
		return ref, err
	} else if ref.Pending != "" {
		return ref, mustBeNewIssue(c, field, ref)
	}
	issue, err := existingIssue(ctx, c, field, ref)
	if issue == nil {
		return ref, err
	}
	return issue.Ref, nil
}

func parseIssue(c *output.Context, field, text string) (plan.Ref, error) {
	if match := ownIssuePattern.FindStringSubmatch(text); match != nil {
		return c.Resolve(output.ItemRef(strings.ToLower(match[1])))
	}
	pattern := fullIssuePattern
	path, isURL := strings.CutPrefix(text, c.Run.ServerURL)
	if isURL {
		pattern = issuePathPattern
	}
	match := pattern.FindStringSubmatch(path)
	if match == nil {
		return plan.Ref{}, plan.Refuse("invalid-proposal", "%s is %q. Give a number, a temporary ID, owner/name#number, or the URL of an issue on %s.", field, text, c.Run.ServerURL)
	}
	repo, err := c.Authorize(match[1])
	number, numberErr := strconv.Atoi(match[2])
	return plan.Ref{Repo: repo, Number: number}, cmp.Or(err, numberErr)
}

// existingIssue reads a further issue, following it if it has moved to an allowed repository. Offline it gives nil.
func existingIssue(ctx context.Context, c *output.Context, field string, ref plan.Ref) (*view.Subject, error) {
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
		return nil, plan.Refuse(plan.CodeMoved, "%s has moved to %s, which the policy doesn't allow. Update target-repo or allowed-repos.", ref, issue.Ref)
	}
	return issue, nil
}

// mustBeNewIssue refuses the temporary ID of anything else. That of a comment would stand for the item that it is on.
func mustBeNewIssue(c *output.Context, field string, ref plan.Ref) error {
	if kind := c.KindOf(ref.Pending); kind != "" && kind != plan.KindIssue {
		return plan.Refuse(codeNoSuchIssue, "%s names a new %s, and not an issue.", field, kind)
	}
	return nil
}
