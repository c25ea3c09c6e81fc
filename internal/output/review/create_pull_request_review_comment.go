package review

import (
	"cmp"
	"context"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/finding"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type findingOptions struct {
	reviewKeys
	Side           string `json:"side" default:"RIGHT" enum:"LEFT,RIGHT" help:"The side of the diff for a comment that names none."`
	RepeatFindings bool   `json:"repeat-findings" help:"Post a finding even if this workflow has it on the pull request already, or a person has resolved it."`
}

type findingFields struct {
	Path      string          `json:"path" is:"required" min:"1" max:"4096" help:"The file, from the repository's root."`
	Line      int             `json:"line" min:"0" help:"The line, or the last of several. Leave it out for a comment on the whole file."`
	Body      output.Markdown `json:"body" is:"required" min:"1" help:"The comment, in Markdown. It may hold a suggestion block."`
	StartLine int             `json:"start_line" is:"lenient" alias:"startLine" min:"1" help:"The first line, for a comment on several."`
	Side      string          `json:"side" enum:"LEFT,RIGHT" help:"RIGHT for lines of the new text, and LEFT for those of the old."`
	FindingID string          `json:"finding_id" alias:"findingId" max:"100" help:"The ID of this workflow's earlier finding, if this is the same one. Leave it out otherwise, unless you are told how to name findings."`
}

func init() {
	output.Register(output.Spec[findingOptions, findingFields]{
		Type: output.Type{
			Name: findingType, Help: "Comment on lines of a pull request's diff. " +
				"A run's comments on one pull request go out as one review.", Max: 10,
			Target: output.PullTarget, Repos: true, Footer: true, Reviewable: true, PartOf: plan.KindReview,
			Example: output.Example{
				Policy: `{max: 10}`, Proposal: `{"path": "parser.go", "line": 12, "body": "This reads past the end of an empty input."}`,
			},
		},
		Permissions: func(o findingOptions, _ output.Common) output.Permissions { return o.permissions() },
		Reads:       func(c output.Context, _ findingOptions, f findingFields) []output.Read { return f.reads(c.Target) },
		Chores:      findingOptions.chores,
		Plan:        planFinding,
		Merge:       mergeReviews[findingOptions],
		Outputs:     lockedOutput[findingOptions],
	})
}

const leftSide = "LEFT"

// file is the path as a diff spells it.
func (f findingFields) file() string {
	return strings.TrimPrefix(strings.TrimPrefix(f.Path, "./"), "/")
}

func (f findingFields) reads(pull plan.Ref) []output.Read {
	readFile := func(ctx context.Context, github view.GitHub) { _, _ = github.PullFile(ctx, pull, f.file()) }
	return []output.Read{output.ReadOf(pull, view.GitHub.Pull), readFile, output.ReadOf(pull, view.GitHub.Reviews)}
}

// place gives where the comment goes. Without any line, it is on the whole file, which a review can only speak of in its body.
func (f findingFields) place(defaultSide string) (op.Finding, finding.Lines) {
	last := cmp.Or(f.Line, f.StartLine)
	comment := op.Finding{Path: f.Path, Line: last, Side: cmp.Or(f.Side, defaultSide), InBody: last == 0}
	if f.StartLine != last {
		comment.StartLine = f.StartLine
	}
	return comment, finding.Lines{Start: cmp.Or(f.StartLine, last), End: last, Old: last > 0 && comment.Side == leftSide}
}

func planFinding(ctx context.Context, c output.Context, o findingOptions, f findingFields) (output.Steps, error) {
	if err := c.CheckUnlocked(); err != nil {
		return nil, err
	}
	if c.Target.Pending == "" {
		// The threads are read beside any further pages of files.
		readThreads := func(ctx context.Context, _ view.GitHub) { _, _ = recall(ctx, c) }
		output.ReadTogether(ctx, c.View, append(f.reads(c.Target), readThreads)...)
	}
	pin, err := pin(ctx, c, o.commitKey)
	if err != nil {
		return nil, err
	}
	earlier, err := recallIfAllowed(ctx, c)
	if err != nil {
		return nil, err
	}

	comment, lines := f.place(o.Side)
	r := &reported{
		Finding: finding.Finding{Path: f.file(), Lines: lines, ID: strings.TrimSpace(f.FindingID), Text: f.Body.String()},
		again:   o.RepeatFindings,
	}
	if c.Target.Pending == "" {
		if err := anchor(ctx, c, pin, r, &comment); err != nil {
			return nil, err
		}
	}
	comment.Body = c.Body(f.Body, reviewLayout(c, sanitize.Length(sanitize.Span(comment.Place())+r.Marker(r.diff))))
	r.Text = comment.Body.Text // it may have been cut
	comment.Marker = r.Marker(r.diff)
	review := op.SubmitReview{On: c.Target, Event: op.CommentOnly, Findings: []op.Finding{comment}, Pin: pin}
	return output.Do(&part{SubmitReview: review, reported: r, earlier: earlier}), nil
}

// anchor checks the comment against the diff, since GitHub turns down a whole review for one line outside it.
func anchor(ctx context.Context, c output.Context, pin op.Pin, r *reported, comment *op.Finding) error {
	file, asRead, err := fileAsRead(ctx, c, pin, r.Path)
	switch {
	case c.Offline(err, "that the lines are in the diff"):
		return nil
	case plan.Temporary(err):
		return err
	case err != nil:
		c.Warn("The lines were not checked against the diff, which could not be read. %v.", err)
		return nil
	}
	diff := diffOf(c, file)
	if asRead {
		r.diff = diff
	}
	if file != nil {
		r.Path, r.formerPath = file.Path, file.PreviousPath
	}
	var why string
	switch {
	case comment.InBody:
		return nil
	case file == nil:
		why = "the diff has no such file"
	case r.Lines.Start > r.Lines.End:
		why = "start_line is after line"
	case !diff.Shows(r.Lines):
		why = "no hunk of the diff shows those lines"
	default:
		comment.Path = file.Path
		return nil
	}
	comment.InBody = true
	c.Warn("The comment on %s goes in the review's body, since %s.", comment.Place(), why)
	return nil
}

// fileAsRead gives a file's diff at the commit that the agent read. If GitHub no longer has that, it gives the present one, and false.
func fileAsRead(ctx context.Context, c output.Context, pin op.Pin, path string) (*view.PullFile, bool, error) {
	if pin.MovedTo != "" {
		pull, err := c.View.Pull(ctx, c.Target)
		if err != nil {
			return nil, false, err
		}
		file, err := c.View.PullFileAt(ctx, pull, pin.Commit, path)
		if plan.Temporary(err) || err == nil && (file == nil || file.Patch != "") {
			return file, true, err
		}
	}
	file, err := c.View.PullFile(ctx, c.Target, path)
	return file, pin.MovedTo == "", err
}

// diffOf parses a file's diff once for all the findings in it.
func diffOf(c output.Context, file *view.PullFile) *finding.Diff {
	if file == nil {
		return finding.DiffOf(nil)
	}
	diff, _ := output.Once(c, *file, func() (*finding.Diff, error) { return finding.DiffOf(file), nil })
	return diff
}
