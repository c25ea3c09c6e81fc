package handwritten

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

const (
	claudeAction = "anthropics/claude-code-action"
	scriptAction = "actions/github-script"
)

// agentActions run an agent whose gh and git can be recorded.
var agentActions = []string{
	claudeAction, "anthropics/claude-code-base-action", "google-github-actions/run-gemini-cli", "openai/codex-action",
	"warpdotdev/oz-agent-action", tendAction,
}

// closedAgents run an agent whose writes can't be recorded, each with the reason.
var closedAgents = map[string]string{
	"factory-ai/droid-action": "posts and edits its own comment",
}

// apiWriters are actions that write through GitHub's API by themselves. The runner doesn't let us change the API's URL for them.
var apiWriters = []string{
	"actions/labeler", "actions/stale", "actions-ecosystem/action-add-labels", "actions-ecosystem/action-remove-labels",
	"github/codeql-action", "marocchino/sticky-pull-request-comment", "peter-evans/create-issue-from-file",
	"peter-evans/create-or-update-comment", "peter-evans/create-pull-request", "softprops/action-gh-release",
	"thollander/actions-comment-pull-request",
}

// tokenMinters make a token from an app's private key.
var tokenMinters = []string{"actions/create-github-app-token", "tibdex/github-app-token"}

var (
	// agentCommand matches the command lines that run an agent without a terminal.
	agentCommand = lazy.Regexp(`(?m)(^|[\s|(/])((claude|claude-code|gemini|gemini-cli|copilot|cursor-agent)(@\S+)?` +
		`( (.|\\\n)*)? (-p|--print|--prompt)\b|codex(@\S+)? exec\b|(opencode|goose) run\b|aider\b.* (-m|--message)\b)`)
	githubServer = lazy.Regexp(`github-mcp-server|api\.githubcopilot\.com/mcp|\bmcp__github(__|\b)`)
	writingTool  = lazy.Regexp(`\b(mcp__github__)?((add|create|delete|merge|push|submit|update)_` +
		`(issue|comment|pull|pending|branch|file|or_update)\w*|(issue|pull_request_review)_write)\b|\bmcp__github(__\*|\b)`)
)

// action gives the repository of the action that a step uses, in lower case.
func action(step yamlnode.Entry) string {
	path, _, _ := strings.Cut(strings.ToLower(step.At("uses").Text()), "@")
	parts := strings.SplitN(path, "/", 3)
	return strings.Join(parts[:min(len(parts), 2)], "/")
}

func runsAgent(step yamlnode.Entry) bool {
	name := action(step)
	return slices.Contains(agentActions, name) || closedAgents[name] != "" || agentCommand().MatchString(step.At("run").Text())
}

func (j *job) stepsUsing(name string) []yamlnode.Entry {
	return slices.DeleteFunc(slices.Clone(j.agents), func(step yamlnode.Entry) bool { return action(step) != name })
}

// checkSteps refuses a job that would stop working once its token can only read.
func (j *job) checkSteps() error {
	for _, step := range j.steps {
		if reason := obstacle(step); reason != "" {
			return fmt.Errorf("the step %s %s", label(step), reason)
		}
	}
	return nil
}

func obstacle(step yamlnode.Entry) string {
	name, inputs := action(step), step.At("with")
	switch {
	case closedAgents[name] != "":
		return closedAgents[name]
	case slices.Contains(apiWriters, name):
		return "writes through GitHub's API by itself, which can't be recorded. Move it to a job of its own, or do its work with gh"
	case slices.Contains(tokenMinters, name):
		return "holds an app's key, from which the agent could make a token. Take it out, and add it to the writer's job afterwards"
	case name == "actions/checkout" && inputs.At("ssh-key").Exists():
		return "leaves an SSH key that may be able to push. Check out with the job's token"
	case name == claudeAction && claudeObstacle(inputs) != "":
		return claudeObstacle(inputs)
	case name == tendAction:
		return tendObstacle(step)
	case runsAgent(step) && matches(inputs, githubServer) && matches(inputs, writingTool):
		return "writes through GitHub's MCP server, which the recorder can't see. Give the agent gh, or the mcp-config of the setup action"
	}
	return ""
}

func claudeObstacle(inputs yamlnode.Entry) string {
	switch {
	case strings.TrimSpace(inputs.At("prompt").Text()) == "":
		return "has no prompt, so it answers @claude in a comment that it posts and edits by itself. Give it a prompt"
	case isOn(inputs.At("track_progress")):
		return "has track_progress, so it posts and edits its own comment. Take that input out"
	case isOn(inputs.At("use_commit_signing")):
		return "has use_commit_signing, so it commits through an API that can't be recorded. Take that input out"
	}
	return ""
}

// isOn counts an expression as on, since it may be.
func isOn(input yamlnode.Entry) bool {
	return input.Text() != "" && !strings.EqualFold(input.Text(), "false")
}

func matches(entry yamlnode.Entry, pattern func() *regexp.Regexp) bool {
	return slices.ContainsFunc(scalars(entry), func(scalar yamlnode.Entry) bool { return pattern().MatchString(scalar.Text()) })
}

// scalars lists the values at any depth in an entry.
func scalars(entry yamlnode.Entry) []yamlnode.Entry {
	var all []yamlnode.Entry
	for _, inner := range slices.Concat(entry.Entries(), entry.Items()) {
		all = append(all, scalars(inner)...)
	}
	if entry.Text() != "" {
		all = append(all, entry)
	}
	return all
}

// checkUnmovable tells of the writes that can't become proposals. One that a step depends on would fail the job.
func (j *job) checkUnmovable(sources []source) error {
	for _, s := range sources {
		mayFail := runsAgent(s.step) || isOn(s.step.At("continue-on-error"))
		for line := range strings.Lines(s.text) {
			write := unmovable().FindString(line)
			write = cmp.Or(unmovablePath().FindString(write), write)
			if write == "" {
				continue
			}
			if !mayFail && !strings.Contains(line, "||") {
				return fmt.Errorf("%s has a write (%s) that can't become a proposal. Move it to a job of its own", s.name, write)
			}
			j.note("Not moved: %q, in %s. Such a write will fail.", write, s.name)
		}
	}
	return nil
}

var oldScriptAction = lazy.Regexp(`(@|# *)v[1-6]\b`)

// redirectScripts points the Octokit of each github-script step that writes at the recorder.
func (j *job) redirectScripts(sources []source) error {
	for _, s := range sources {
		if s.kind != octokit || !s.writes() {
			continue
		}
		uses := s.step.At("uses")
		if oldScriptAction().MatchString(uses.Text()+uses.Value.LineComment) || s.step.At("with", "base-url").Exists() {
			return fmt.Errorf("the step %s writes. Use v7 or later, and leave its base-url input to adopt", label(s.step))
		}
		j.editor.Add(s.step.At("with"), "base-url", "${{ steps."+setupID+".outputs.api-url }}")
		j.changed("The step %s sends its requests to the recorder.", label(s.step))
	}
	return nil
}
