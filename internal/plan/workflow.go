package plan

// Workflow describes the agent's workflow, for footers and markers.
type Workflow struct {
	Name      string `env:"GH_AW_WORKFLOW_NAME"`
	ID        string `env:"GH_AW_WORKFLOW_ID"`
	CallerID  string `env:"GH_AW_CALLER_WORKFLOW_ID"`
	Emoji     string `env:"GH_AW_WORKFLOW_EMOJI"`
	Source    string `env:"GH_AW_WORKFLOW_SOURCE"`
	SourceURL string `env:"GH_AW_WORKFLOW_SOURCE_URL"`
	TrackerID string `env:"GH_AW_TRACKER_ID"`
	Engine    string `env:"GH_AW_ENGINE_ID"`
	Version   string `env:"GH_AW_ENGINE_VERSION"`
	Model     string `env:"GH_AW_ENGINE_MODEL"`
	// SlashCommand and LabelCommand start the workflow again. CommandHint says what the former does.
	SlashCommand string `env:"GH_AW_COMMAND"`
	LabelCommand string
	CommandHint  string `env:"GH_AW_COMMAND_PLACEHOLDER"`
	Cost         Cost
}

// Cost is what gh-aw's jobs report having used: AI credits, and then tokens. The text is unchecked.
type Cost struct {
	Total           string `env:"GH_AW_AIC"`
	Agent           string `env:"GH_AW_AGENT_AIC"`
	Detection       string `env:"GH_AW_THREAT_DETECTION_AIC"`
	Evals           string `env:"GH_AW_EVALS_AIC"`
	AmbientContext  string `env:"GH_AW_AMBIENT_CONTEXT"`
	EffectiveTokens string `env:"GH_AW_EFFECTIVE_TOKENS"`
}

// Trigger is the item that the target "triggering" means. Its Number is 0 when there is none.
type Trigger struct {
	Ref
	// Kind is empty when only the number is known.
	Kind Kind
	// Given is set when the workflow passed the number, which then counts in whatever repository a type writes to.
	Given bool
	// WasOpen is set when the event says that the item was open.
	WasOpen bool
	// ReviewCommentID is the first comment of the review thread that started the run.
	ReviewCommentID int64
	// CommentNodeID is the discussion comment that started the run.
	CommentNodeID string
	// Participants are the people whom the event names.
	Participants []string
}
