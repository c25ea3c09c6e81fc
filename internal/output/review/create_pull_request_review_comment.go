package review

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type findingOptions struct {
	commitKey
	Side string `json:"side" default:"RIGHT" enum:"LEFT,RIGHT" help:"The side of the diff for a comment that names none."`
}

type findingFields struct {
	Path      string          `json:"path" is:"required" min:"1" max:"4096" help:"The file, from the repository's root."`
	Line      int             `json:"line" is:"required" min:"1" help:"The line, or the last of several."`
	Body      output.Markdown `json:"body" is:"required" min:"1" help:"The comment, in Markdown. It may hold a suggestion block."`
	StartLine int             `json:"start_line" is:"lenient" alias:"startLine" min:"1" help:"The first line, for a comment on several."`
	Side      string          `json:"side" enum:"LEFT,RIGHT" help:"RIGHT for lines of the new text, and LEFT for those of the old."`
}

func init() {
	output.Register(output.Spec[findingOptions, findingFields]{
		Type: output.Type{
			Name: findingType, Help: "Comment on lines of a pull request's diff. A run's comments on one pull request go out as one review.", Max: 10,
			Target: output.PullTarget, Repos: true, Footer: true, Reviewable: true,
			Example: output.Example{Policy: `{max: 10}`, Proposal: `{"path": "parser.go", "line": 12, "body": "This reads past the end of an empty input."}`},
		},
		Reads: func(c output.Context, _ findingOptions, _ findingFields) []output.Read {
			return FindingReads(c.Target)
		},
		Plan:    planFinding,
		Merge:   mergeReviews[findingOptions],
		Outputs: lockedOutput[findingOptions],
	})
}

func FindingReads(pull plan.Ref) []output.Read {
	return []output.Read{output.ReadOf(pull, view.GitHub.Pull), output.ReadOf(pull, view.GitHub.PullFiles), output.ReadOf(pull, view.GitHub.Reviews)}
}

func planFinding(ctx context.Context, c output.Context, o findingOptions, f findingFields) (output.Steps, error) {
	if err := c.CheckUnlocked(); err != nil {
		return nil, err
	}
	finding := op.Finding{Path: f.Path, Line: f.Line, Side: cmp.Or(f.Side, o.Side)}
	if f.StartLine != f.Line {
		finding.StartLine = f.StartLine
	}
	if c.Target.Pending == "" {
		output.ReadTogether(ctx, c.View, FindingReads(c.Target)...)
		anchor(ctx, c, &finding)
	}
	pin, err := pin(ctx, c, o.commitKey)
	if err != nil {
		return nil, err
	}
	finding.Body = c.Body(f.Body, reviewLayout(c, sanitize.Length(sanitize.Span(finding.Place()))))
	return output.Do(op.SubmitReview{On: c.Target, Event: op.CommentOnly, Findings: []op.Finding{finding}, Pin: pin}), nil
}

// anchor checks the finding against the diff, since GitHub turns down a whole review for one line outside it.
func anchor(ctx context.Context, c output.Context, finding *op.Finding) {
	files, err := c.View.PullFiles(ctx, c.Target)
	if c.Offline(err, "that the lines are in the diff") {
		return
	} else if err != nil {
		c.Warn("The lines were not checked against the diff, which could not be read. %v.", err)
		return
	}
	name := strings.TrimPrefix(strings.TrimPrefix(finding.Path, "./"), "/")
	at := slices.IndexFunc(files, func(file view.PullFile) bool { return file.Path == name })
	if at < 0 {
		at = slices.IndexFunc(files, func(file view.PullFile) bool { return file.PreviousPath != "" && file.PreviousPath == name })
	}
	var why string
	switch first := cmp.Or(finding.StartLine, finding.Line); {
	case at < 0:
		why = "the diff has no such file"
	case first > finding.Line:
		why = "start_line is after line"
	case !hunkHolds(files[at].Patch, finding.Side, first, finding.Line):
		why = "no hunk of the diff shows those lines"
	default:
		finding.Path = files[at].Path
		return
	}
	finding.InBody = true
	c.Warn("The comment on %s goes in the review's body, since %s.", finding.Place(), why)
}

// hunkRanges capture the first line and the count of lines that a hunk's header gives for a side.
var hunkRanges = map[string]*regexp.Regexp{
	"LEFT":  regexp.MustCompile(`^@@ -(\d+)(?:,(\d+))? `),
	"RIGHT": regexp.MustCompile(`^@@ -\S+ \+(\d+)(?:,(\d+))? `),
}

func hunkHolds(patch, side string, first, last int) bool {
	for line := range strings.Lines(patch) {
		if match := hunkRanges[side].FindStringSubmatch(line); match != nil {
			start, _ := strconv.Atoi(match[1]) // the pattern allows only digits
			count, _ := strconv.Atoi(cmp.Or(match[2], "1"))
			if first >= start && last < start+count {
				return true
			}
		}
	}
	return false
}
