package plan

import (
	"strings"
	"time"
)

// Op is one write, stated as the wanted result. Many output types share each kind.
type Op interface {
	// Describe states everything that the operation would write. The preview, the digest,
	// the check of steps and their order all come from it.
	Describe() Description
}

// Description is an operation in a form that needs no knowledge of its kind.
type Description struct {
	// Kind is a stable name, such as "add-labels". It is stored in result.json.
	Kind string `json:"kind"`
	// Action says what is done, as an imperative that Target completes: "Add labels to".
	Action string `json:"action"`
	// Target is what is written to.
	Target Ref `json:"target"`
	// Related are the other items involved. Pending ones are created first.
	Related []Ref   `json:"related,omitempty"`
	Fields  []Field `json:"fields,omitempty"`
	// Gist says in a line what is written, where neither the title nor the first field does.
	Gist string `json:"-"`

	Effects `json:"-"`
}

// Effects are what the engine judges an operation by. The zero value of each is the cautious one for a new kind of operation.
type Effects struct {
	// OnDiscussion says that the target is a discussion. OnRun says that it is the run's own status or storage.
	OnDiscussion, OnRun bool
	// Alters lists the related items that change too, such as a sub-issue.
	Alters []Ref
	// Title is the title that is set, and Labels are those that are put on.
	Title  string
	Labels []string
	// Overwrites marks the replacement of a whole text that people may have written.
	Overwrites bool
	// Reviewable marks an operation that only adds something, which a person can review before it has any effect.
	// Furnishes marks one that does no more than that if its target was created by the same proposal.
	Reviewable, Furnishes bool
	// AwaitsPerson marks a review that asks for a person's, and Approves one that would take its place.
	AwaitsPerson, Approves bool
	// Announces marks text that readers would take as word that a code change landed.
	Announces bool `json:"-"`
	// Concludes marks closing or merging, which must not follow a failed push to the same target.
	Concludes bool `json:"-"`
	// WritesNothing marks an operation that only stands for what is there already.
	WritesNothing bool
	// Unlabels, Retitles, Closes and Reopens mark changes that could make the target fail a policy's filters.
	// They go last, so that a re-run still finds the rest of the work allowed.
	Unlabels        []string `json:"-"`
	Retitles        bool     `json:"-"`
	Closes, Reopens bool
}

// Refs lists the target and the related items.
func (d Description) Refs() []Ref { return append([]Ref{d.Target}, d.Related...) }

// Cites lists the temporary IDs that the operation's text mentions.
func (d Description) Cites() []TempID {
	var ids []TempID
	for _, field := range d.Fields {
		if field.Body != nil {
			for _, cite := range field.Body.Cites {
				ids = append(ids, cite.ID)
			}
		}
	}
	return ids
}

// Summary is the operation in a few words.
func (d Description) Summary() string { return strings.TrimSpace(d.Action + " " + d.Target.Label()) }

// Format says how a field's value is best shown.
type Format string

// Formats other than one line of plain text.
const (
	Markdown Format = "markdown"
	Code     Format = "code"
	Diff     Format = "diff"
)

// Field is one named part of an operation.
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Format Format `json:"format,omitempty"`

	// Incidental keeps the field out of the digest: it depends on the time, the run or what is already done.
	Incidental bool `json:"-"`
	// Body is set for text that we post. Only its Text counts toward the digest.
	Body *Body `json:"-"`
}

// BodyField describes text that we post.
func BodyField(name string, body Body) Field {
	return Field{Name: name, Value: body.Draft(), Format: Markdown, Body: &body}
}

// ListField describes a list of names.
func ListField(name string, values []string) Field {
	return Field{Name: name, Value: strings.Join(values, ", ")}
}

// Fields drops the fields that have no value.
func Fields(fields ...Field) []Field {
	var filled []Field
	for _, field := range fields {
		if field.Value != "" {
			filled = append(filled, field)
		}
	}
	return filled
}

// Receipt says where an operation's result is, whether this attempt wrote it or found it.
type Receipt struct {
	Ref
	Kind   Kind   `json:"kind,omitempty"`
	ID     int64  `json:"id,omitempty"`
	NodeID string `json:"node_id,omitempty"`
	URL    string `json:"url,omitempty"`
	SHA    string `json:"sha,omitempty"`
	// Created is set when the operation made the thing, as opposed to changing it.
	Created bool `json:"created,omitempty"`
	// Changes hold the previous values of what this attempt changed.
	Changes []Change `json:"changes,omitempty"`
	// ChangedAt is when the job set about those changes. It tells them from the same ones by other runs.
	ChangedAt time.Time `json:"changed_at,omitzero"`

	// Body is the text as GitHub holds it.
	Body string `json:"-"`
	// Warnings tell of parts that GitHub left out.
	Warnings []string `json:"-"`
}

// Change is one value that an operation altered. For a member of a set, such as
// a label, an empty Before means added and an empty After means removed.
type Change struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Conceal stands in for a text that the readers of a result may have no right to see. GitHub's history can be matched against it.
func Conceal(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	return "sha256:" + Hash(text)
}

// Cite spells a reference to the receipt's subject for text in the repository here.
func (r Receipt) Cite(here Repo) string {
	if r.Kind == KindIssue || r.Kind == KindPullRequest || r.Kind == KindDiscussion {
		return r.From(here)
	}
	return r.URL
}
