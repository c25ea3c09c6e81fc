package ghaw

// TopLevel and EveryType stand for a Default's Type.
const (
	// TopLevel is the Type of a key that belongs to the policy as a whole.
	TopLevel = ""
	// EveryType is the Type of a key that has the same default in every type that takes it.
	EveryType = "*"
)

// Default is a value that gh-aw assumes for a key, and that allows more than our own default does.
type Default struct {
	// Type is the output type as a policy spells it, such as update-issue, or TopLevel or EveryType.
	Type string
	// Key is one of the type's keys, or a top-level key.
	Key string
	// Value is YAML, as a policy would write it.
	Value string
	// Allows is one sentence on what the value lets an agent do.
	Allows string
}

// String spells the default as a policy would, such as "update-issue.labels: true".
func (d Default) String() string {
	if d.Type == TopLevel {
		return d.Key + ": " + d.Value
	}
	return d.Type + "." + d.Key + ": " + d.Value
}

// These rows are for a key that is present, and that gh-aw reads as if it were left out. The loader fills in the key.
var (
	// EmptyAllowList is for a list that allows nothing in a hand-written policy.
	EmptyAllowList = Default{Value: "[]", Allows: "An empty allow list forbids nothing."}
	// EmptyValue is for a key such as staged, target or github-token, which stops a hand-written policy from loading.
	EmptyValue = Default{Value: `""`, Allows: "If the value comes out empty, the run goes on as if the key were left out."}
	// BesideTypeOff is for a key by which one type does the work of another, which the policy turns off. It is off in a hand-written one.
	BesideTypeOff = Default{Value: "true", Allows: "It stays on, although the policy turns off the type whose work it does."}
)

// anyOperation lets a proposal say where its text goes.
const anyOperation = "[append, prepend, replace, replace-island]"

// Defaults is the one table of gh-aw's looser defaults. The loader applies a row only to a policy that was written for gh-aw,
// and only where that policy leaves the key out. Keep the rows sorted by type and key.
var Defaults = []Default{
	{TopLevel, "close-expired", "false", "An item that has expired stays open until gh-aw's maintenance workflow closes it."},
	{EveryType, "create-listed-labels", "true",
		"A proposed label that the repository lacks is created, if the policy spells out its name."},
	{EveryType, "protected-list", "short", "Only gh-aw's list is protected, which leaves out Cargo.toml, .npmrc and many more."},
	{EveryType, "re-add", "true", "A label that a person has taken off may be put back."},
	{"add-reviewer", "allowed-reviewers", `["*"]`, "Anyone may be asked for a review."},
	{"add-reviewer", "allowed-team-reviewers", `["*"]`, "Any team may be asked for a review."},
	{"create-discussion", "expires", "7d", "A discussion is marked to be closed after a week."},
	{"create-issue", "deduplicate-against", `"*"`, "A stranger's issue with the same title keeps ours from being opened."},
	{"create-issue", "parent", `"*"`, "A new issue may be made a sub-issue of any issue in its repository."},
	{"report-incomplete", "fail", "false",
		"The step passes when the agent reports that it could not finish. gh-aw's last job tells of it."},
	{"submit-pull-request-review", "allowed-events", "[APPROVE, REQUEST_CHANGES, COMMENT]", "The agent may approve a pull request."},
	{"update-discussion", "operation", "replace", "The text replaces the opening post."},
	{"update-issue", "allowed-operations", anyOperation, "A proposal may replace the whole description."},
	{"update-issue", "assignees", "true", "A proposal may replace the assignees."},
	{"update-issue", "labels", "true", "A proposal may replace the labels."},
	{"update-issue", "milestone", "true", "A proposal may change the milestone."},
	{"update-pull-request", "allowed-operations", anyOperation, "A proposal may replace the whole description."},
	{"update-pull-request", "operation", "replace", "The text replaces the description, unless a proposal says otherwise."},
	{"update-release", "allowed-operations", anyOperation, "A proposal may replace the whole of a release's notes."},
}
