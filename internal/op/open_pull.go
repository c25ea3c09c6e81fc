package op

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// OpenPull opens a pull request.
type OpenPull struct {
	Repo, HeadRepo plan.Repo
	Head, Base     string
	// BaseImplied is set when Base was looked up on GitHub, so that an offline plan doesn't know it.
	BaseImplied bool
	Title       string
	Body        plan.Body
	Draft       bool
	// Labels are those that later steps add.
	Labels []string
	// Closes lists the issues that the body and the commit messages name after a closing keyword.
	Closes []string
}

// Describe implements Op.
func (o OpenPull) Describe() plan.Description {
	return plan.Description{Kind: "open-pull-request", Action: "Open a pull request in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{Title: o.Title, Labels: o.Labels, Reviewable: true},
		Fields: plan.Fields(
			plan.Field{Name: "Title", Value: o.Title}, plan.BodyField("Body", o.Body),
			plan.Field{Name: "From", Value: string(o.HeadRepo) + ":" + o.Head},
			plan.Field{Name: "Into", Value: o.Base, Incidental: o.BaseImplied},
			plan.Field{Name: "Draft", Value: strconv.FormatBool(o.Draft)}, plan.ListField(closesField, o.Closes))}
}

// Creates implements Creator.
func (o OpenPull) Creates() view.Subject {
	return view.Subject{Kind: plan.KindPullRequest, Title: o.Title, Body: o.Body.Draft(), Labels: o.Labels}
}

// EnableAutoMerge has GitHub merge a pull request once its requirements are met.
type EnableAutoMerge struct {
	Of plan.Ref
	// Method is MERGE, SQUASH or REBASE.
	Method string
}

// Describe implements Op.
func (o EnableAutoMerge) Describe() plan.Description {
	return plan.Description{
		Kind: "enable-auto-merge", Action: "Turn on auto-merge for", Target: o.Of, Fields: []plan.Field{{Name: "Method", Value: o.Method}},
	}
}

// HandOver opens an issue that leaves a code change to a person.
type HandOver struct {
	CreateIssue
	Patch Patch
	// Reason is Markdown that opens the body. If it is empty, the refusal that called for the issue is given.
	Reason string
}

// ReasonRoom is what the body of a HandOver must leave free for the reason.
const ReasonRoom = 8192

// Describe implements Op.
func (o HandOver) Describe() plan.Description {
	d := o.CreateIssue.Describe()
	reason := plan.Field{Name: "Reason", Value: cmp.Or(o.Reason, "GitHub's refusal is quoted here."), Format: plan.Markdown}
	d.Fields = append(d.Fields, reason, plan.Field{Name: "Patch hash", Value: o.Patch.Hash})
	return d
}

// StandsInFor implements Selective: a policy that demands signatures wants a failure without them.
func (HandOver) StandsInFor(code string) bool { return code != CodeUnsigned }

// LinkInStatus adds a line to the run's status comment that points at what another step made.
type LinkInStatus struct {
	Repo    plan.Repo
	Comment int64
	// Text has the placeholders {item_number}, {item_url}, {commit_sha}, {short_sha} and {commit_url}.
	Text string
	To   *plan.Step
	Key  plan.Key
}

// Line fills in the text for what the other step made.
func (o LinkInStatus) Line(to plan.Receipt) string {
	return strings.NewReplacer("{item_number}", strconv.Itoa(to.Number), "{item_url}", to.URL,
		"{commit_sha}", to.SHA, "{short_sha}", to.SHA[:min(len(to.SHA), 7)], "{commit_url}", to.URL).Replace(o.Text)
}

// Describe implements Op.
func (o LinkInStatus) Describe() plan.Description {
	return plan.Description{Kind: "link-in-status", Action: "Add a link to the status comment in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{OnRun: true, Reviewable: true},
		Fields:  []plan.Field{{Name: "Comment", Value: strconv.FormatInt(o.Comment, 10)}, {Name: "Text", Value: o.Text}}}
}

const closesField = "A merge into the default branch closes"
