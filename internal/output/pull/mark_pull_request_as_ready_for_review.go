package pull

import (
	"context"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type markReadyFields struct {
	Reason output.Markdown `json:"reason" is:"required" min:"1" help:"Why it is ready. It is posted as a comment."`
}

func init() {
	output.Register(output.Spec[output.None, markReadyFields]{
		Type: output.Type{
			Name: "mark_pull_request_as_ready_for_review", Help: "Take a pull request out of draft, and say why in a comment.", Max: 1,
			Target: output.PullTarget, Repos: true, Footer: true,
			Example: output.Example{Policy: `{required-labels: [automation]}`, Proposal: `{"reason": "All checks pass."}`},
		},
		// GitHub lets only those who could push take a pull request out of draft.
		Permissions: output.Writes[output.None]("pull-requests", "contents"),
		Reads: func(c output.Context, _ output.None, _ markReadyFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.Pull)}
		},
		Plan: func(ctx context.Context, c output.Context, _ output.None, f markReadyFields) (output.Steps, error) {
			var steps output.Steps
			steps.Do(op.MarkReady{Of: c.Target, Reason: f.Reason.String()})
			ours, err := readiedByRun(ctx, c)
			if ours || c.Offline(err, "that the pull request is a draft") {
				steps.FollowUp(c.Comment(f.Reason, output.Layout{})).Incidental = true // the first step states the reason too
				return steps, nil
			}
			return steps, err
		},
	})
}

// readiedByRun reports whether this run takes the target out of draft, or an earlier attempt did and may still owe the comment.
func readiedByRun(ctx context.Context, c output.Context) (bool, error) {
	if c.Target.Pending != "" {
		return true, nil
	}
	pull, err := c.View.Pull(ctx, c.Target)
	if err != nil || pull.Draft || !c.Run.Repeat {
		return err == nil && pull.Draft, err
	}
	by, err := c.View.ReadiedBy(ctx, c.Target)
	if err != nil || by == "" {
		return false, err
	}
	login, err := c.View.Login(ctx)
	return err == nil && strings.EqualFold(by, login), err
}
