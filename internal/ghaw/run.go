package ghaw

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ReadRun sets what gh-aw's variables say of the run.
func ReadRun(env map[string]string, run *plan.Run) {
	workflow, cost := &run.Workflow, &run.Workflow.Cost
	for name, field := range map[string]*string{
		"GH_AW_CUSTOM_BASE_BRANCH":               &run.BaseBranch,
		"GH_AW_TARGET_REPO_SLUG":                 &run.DefaultRepo,
		"GH_AW_COMMENT_ID":                       &run.StatusID,
		"GH_AW_PROJECT_URL":                      &run.ProjectURL,
		"GH_AW_ASSIGN_COPILOT":                   &run.Copilot,
		"GH_AW_POLICY_ALLOW_CREATE_PULL_REQUEST": &run.AllowPulls,
		"GH_AW_DEFAULT_ARTIFACT_RETENTION_DAYS":  &run.Retention,
		"GH_AW_JOB_CHECK_RUN_ID":                 &run.CheckRunID,
		"GH_AW_RUN_DETECTION":                    &run.Detection.Required,
		EnvDetectionConclusion:                   &run.Detection.Conclusion,
		"GH_AW_DETECTION_REASON":                 &run.Detection.Reason,
		"GH_AW_WORKFLOW_NAME":                    &workflow.Name,
		"GH_AW_WORKFLOW_ID":                      &workflow.ID,
		"GH_AW_CALLER_WORKFLOW_ID":               &workflow.CallerID,
		"GH_AW_WORKFLOW_EMOJI":                   &workflow.Emoji,
		"GH_AW_WORKFLOW_SOURCE":                  &workflow.Source,
		"GH_AW_WORKFLOW_SOURCE_URL":              &workflow.SourceURL,
		"GH_AW_TRACKER_ID":                       &workflow.TrackerID,
		"GH_AW_ENGINE_ID":                        &workflow.Engine,
		"GH_AW_ENGINE_VERSION":                   &workflow.Version,
		"GH_AW_ENGINE_MODEL":                     &workflow.Model,
		"GH_AW_COMMAND":                          &workflow.SlashCommand,
		"GH_AW_COMMAND_PLACEHOLDER":              &workflow.CommandHint,
		"GH_AW_AIC":                              &cost.Total,
		"GH_AW_AGENT_AIC":                        &cost.Agent,
		"GH_AW_THREAT_DETECTION_AIC":             &cost.Detection,
		"GH_AW_EVALS_AIC":                        &cost.Evals,
		"GH_AW_AMBIENT_CONTEXT":                  &cost.AmbientContext,
		"GH_AW_EFFECTIVE_TOKENS":                 &cost.EffectiveTokens,
	} {
		*field = strings.TrimSpace(env[name])
	}
	workflow.Model = plainModel(workflow.Model)
}

var modelPattern = lazy.Regexp(`^[A-Za-z0-9]+([._:/-][A-Za-z0-9]+)*$`)

// plainModel is empty unless the text is a plain name. The agent's job reports the model, and it gets into footers and markers.
func plainModel(reported string) string {
	const maxName = 100
	model, _, _ := strings.Cut(reported, "?")
	if len(model) > maxName || !modelPattern().MatchString(model) || strings.Contains(strings.ToLower(model), "www.") {
		return ""
	}
	return model
}

// ReadCommands finds the commands that a footer offers for running the workflow again.
func ReadCommands(env map[string]string, workflow *plan.Workflow) error {
	commands := map[string]*string{"GH_AW_COMMANDS": &workflow.SlashCommand, "GH_AW_LABEL_COMMANDS": &workflow.LabelCommand}
	for variable, command := range commands {
		var names []string
		if err := json.Unmarshal([]byte(cmp.Or(env[variable], "[]")), &names); err != nil {
			return fmt.Errorf("%s is %q. Use a JSON list of names", variable, env[variable])
		} else if len(names) > 0 {
			*command = names[0]
		}
	}
	return nil
}

// CheckRelayedRepo holds a dispatch that relays another repository's event to the workflow's own list, if it has one.
// Whether anything may be written there is still up to the policy.
func CheckRelayedRepo(env map[string]string, run *plan.Run) error {
	trigger := run.Trigger
	allowed := strings.Fields(strings.ReplaceAll(env["GH_AW_ALLOWED_REPOS"], ",", " "))
	if len(allowed) > 0 && trigger.Number != 0 && !trigger.Repo.Is(run.Repo) && !plan.MatchesAny(allowed, string(trigger.Repo)) {
		return fmt.Errorf("the dispatch is about %s, and GH_AW_ALLOWED_REPOS allows only %s", trigger.Ref, strings.Join(allowed, ", "))
	}
	return nil
}
