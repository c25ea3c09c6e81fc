package plan

import "time"

// Workflow describes the agent's workflow, for footers and markers.
type Workflow struct {
	Name      string
	ID        string
	CallerID  string
	Emoji     string
	Source    string
	SourceURL string
	TrackerID string
	Engine    string
	Version   string
	Model     string
	// SlashCommand and LabelCommand start the workflow again. CommandHint says what the former does.
	SlashCommand string
	LabelCommand string
	CommandHint  string
	Cost         Cost
}

// Cost is what gh-aw's jobs report having used: AI credits, and then tokens. The text is unchecked.
type Cost struct {
	Total           string
	Agent           string
	Detection       string
	Evals           string
	AmbientContext  string
	EffectiveTokens string
}

// Trigger is the item that the target "triggering" means. Its Number is 0 when there is none.
type Trigger struct {
	Ref
	// Kind is empty when only the number is known.
	Kind Kind
	// Given is set when the workflow passed the number, which then counts in whatever repository a type writes to.
	Given bool
	// LookedUp is set when the item is the pull request behind a run or a check.
	LookedUp bool
	// Unknown is the verdict on what needs the item, if the run is for a pull request that couldn't be singled out.
	Unknown error
	// WasOpen is set when the event says that the item was open.
	WasOpen bool
	// ReviewCommentID is the first comment of the review thread that started the run.
	ReviewCommentID int64
	// CommentNodeID is the discussion comment that started the run.
	CommentNodeID string
	// CommentedAt is when the comment that started the run was written or edited.
	CommentedAt time.Time
	// Participants are the people whom the event names.
	Participants []string
}
