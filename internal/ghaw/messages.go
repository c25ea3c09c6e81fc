package ghaw

import (
	"maps"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Messages are the policy's templates for what goes around the agent's text.
// gh-aw's compiler spells their keys in camel case.
type Messages struct {
	Footer             string       `json:"footer" help:"Replaces the line that names the workflow."`
	FooterInstall      string       `json:"footer-install" alias:"footerInstall" help:"Replaces the note on how to install a shared workflow."`
	BodyHeader         string       `json:"body-header" alias:"bodyHeader" help:"Goes above the agent's text."`
	DisclosureHeader   TextOrSwitch `json:"disclosure-header" alias:"disclosureHeader" help:"Goes above body-header. With true, it is a note that an AI agent wrote the text."`
	AppendOnlyComments bool         `json:"append-only-comments" alias:"appendOnlyComments" help:"Never hide older comments."`

	ActivationComments *bool  `json:"activation-comments" alias:"activationComments" help:"With false, the run's status comment gets no link to a code change."`
	PullRequestCreated string `json:"pull-request-created" alias:"pullRequestCreated" help:"The status comment's link to a new pull request, with {item_number} and {item_url}."`
	IssueCreated       string `json:"issue-created" alias:"issueCreated" help:"The status comment's link to an issue that stands in for a pull request, with {item_number} and {item_url}."`
	CommitPushed       string `json:"commit-pushed" alias:"commitPushed" help:"The status comment's link to a push, with {commit_sha}, {short_sha} and {commit_url}."`

	RunStarted          string `json:"run-started" alias:"runStarted" is:"elsewhere"`
	RunSuccess          string `json:"run-success" alias:"runSuccess" is:"elsewhere"`
	RunFailure          string `json:"run-failure" alias:"runFailure" is:"elsewhere"`
	DetectionFailure    string `json:"detection-failure" alias:"detectionFailure" is:"elsewhere"`
	AgentFailureIssue   string `json:"agent-failure-issue" alias:"agentFailureIssue" is:"elsewhere"`
	AgentFailureComment string `json:"agent-failure-comment" alias:"agentFailureComment" is:"elsewhere"`
	Recompile           string `json:"footer-workflow-recompile" alias:"footerWorkflowRecompile" is:"elsewhere"`
	RecompileComment    string `json:"footer-workflow-recompile-comment" alias:"footerWorkflowRecompileComment" is:"elsewhere"`
	StagedTitle         string `json:"staged-title" alias:"stagedTitle" is:"elsewhere"`
	StagedDescription   string `json:"staged-description" alias:"stagedDescription" is:"elsewhere"`
}

// TextOrSwitch is a template, or true or false.
type TextOrSwitch string

// ShapeKind implements shape.Kinded.
func (TextOrSwitch) ShapeKind() shape.Kind { return shape.Scalar }

var (
	placeholder = lazy.Regexp(`\{\w+\}`)
	camelHump   = lazy.Regexp(`([a-z])([A-Z])`)
)

// Expand fills a template's placeholders, which may be in snake or camel case. Unknown ones stay, as in gh-aw.
func (f Frame) Expand(template string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	values := f.placeholders()
	return placeholder().ReplaceAllStringFunc(template, func(match string) string {
		name := match[1 : len(match)-1]
		if name != strings.ToLower(name) {
			name = strings.ToLower(camelHump().ReplaceAllString(name, "${1}_$2"))
		}
		if value, known := values[name]; known {
			return value
		}
		return match
	})
}

func (f Frame) placeholders() map[string]string {
	run, workflow, history := f.Run, f.Run.Workflow, f.historyURL()
	values := CostPlaceholders(workflow)
	maps.Copy(values, map[string]string{
		"workflow_name": workflow.Name, "emoji": workflow.Emoji,
		"workflow_source": workflow.Source, "workflow_source_url": workflow.SourceURL,
		"run_url": run.URL(), "agentic_workflow_url": Around("", run.URL(), "/agentic_workflow"),
		"history_url": history, "history_link": Around(" · [history](", history, ")"),
		"slash_command": workflow.SlashCommand, "label_command": workflow.LabelCommand,
		"detection_conclusion": run.Detection.Conclusion, "detection_reason": run.Detection.Reason,
		"triggering_number": "",
		"triggering_type":   strings.Replace(string(run.Trigger.Kind), string(plan.KindPullRequest), "PR", 1),
	})
	if run.Trigger.Number != 0 {
		values["triggering_number"] = strconv.Itoa(run.Trigger.Number)
	}
	return values
}
