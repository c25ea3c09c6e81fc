package ghaw

import "github.com/safeoutputs/safe-outputs/internal/plan"

// The variables in which a lock file passes its policy.
const (
	EnvHandlerConfig     = "GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG"
	EnvStaged            = "GH_AW_SAFE_OUTPUTS_STAGED"
	EnvMessages          = "GH_AW_SAFE_OUTPUT_MESSAGES"
	EnvScripts           = "GH_AW_SAFE_OUTPUT_SCRIPTS"
	EnvJobs              = "GH_AW_SAFE_OUTPUT_JOBS"
	EnvActions           = "GH_AW_SAFE_OUTPUT_ACTIONS"
	EnvAllowedDomains    = "GH_AW_ALLOWED_DOMAINS"
	EnvAllowedReferences = "GH_AW_ALLOWED_GITHUB_REFS"
	EnvWorkQueue         = "GH_AW_WORK_QUEUE_ENABLED"
)

// The variables about the run that other packages name. ReadRun reads the rest.
const (
	EnvAgentOutput         = "GH_AW_AGENT_OUTPUT"
	EnvAgentConclusion     = "GH_AW_AGENT_CONCLUSION"
	EnvDetectionConclusion = "GH_AW_DETECTION_CONCLUSION"
	EnvHeadSHA             = "GH_AW_HEAD_SHA"
	EnvSecretNames         = "GH_AW_SECRET_NAMES"
)

// The tokens that gh-aw passes in variables of these names.
const (
	MentionsToken     plan.Credential = "GH_AW_MENTIONS_GITHUB_TOKEN"
	CITriggerToken    plan.Credential = "GH_AW_CI_TRIGGER_TOKEN"
	ProjectToken      plan.Credential = "GH_AW_PROJECT_GITHUB_TOKEN"
	AssignAgentToken  plan.Credential = "GH_AW_ASSIGN_TO_AGENT_TOKEN"
	AgentSessionToken plan.Credential = "GH_AW_AGENT_SESSION_TOKEN"
)

// Tokens lists them all.
var Tokens = []plan.Credential{MentionsToken, CITriggerToken, ProjectToken, AssignAgentToken, AgentSessionToken}
