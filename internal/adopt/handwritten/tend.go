package handwritten

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// Tend runs an agent as a bot account, and its prompts only name a skill of its own plugin.
const (
	tendAction = "max-sixty/tend"
	// tendUser is the one that Tend's action for Claude makes, and runs the agent as.
	tendUser = "tend-sandbox"
)

var (
	tendHarness = lazy.Regexp(`(?i)^max-sixty/tend/(claude|codex)@`)
	// oldTend has no input for the sandbox's variables.
	oldTend   = lazy.Regexp(`(@|# *)v?0\.(0\.\d+|1\.(\d|10))(\s|$)`)
	tendSkill = lazy.Regexp(`/tend-ci-runner:([\w-]+)`)
)

const (
	anyTarget = `target: "*"`
	// aFew is for a skill that goes through a list of items.
	aFew = "max: 5"
)

// tendWrites has, for each skill, the types that it uses with their options. A prompt that names none starts a conversation.
var tendWrites = map[string]map[string][]string{
	"triage":      {addComment: nil, openPull: nil},
	"review":      {review: {verdictKey + ": APPROVE", verdictKey + ": COMMENT"}, inline: nil, resolveThread: nil, push: nil},
	"ci-fix":      {addComment: {anyTarget}, openPull: nil, openIssue: nil, closeIssue: nil},
	"weekly":      {addComment: {aFew}, review: {verdictKey + ": APPROVE", aFew}},
	"nightly":     {addComment: {aFew}, openPull: {aFew}, push: {aFew}, openIssue: {aFew}, closeIssue: {aFew}},
	"review-runs": {addComment: {aFew}, openPull: {"max: 2"}, openIssue: {"max: 2"}, closeIssue: {aFew}},
	"":            {addComment: nil, reply: nil, push: nil, openPull: nil},
}

// closedSkills need what belongs to the bot's account, and not to the repository.
var closedSkills = map[string]string{
	"notifications":    "reads the bot's notifications, which the job's own token can't",
	"review-reviewers": "keeps its notes in the bot's gists, which can't be recorded",
}

func skillOf(step yamlnode.Entry) string {
	if match := tendSkill().FindStringSubmatch(step.At("with", "prompt").Text()); match != nil && action(step) == tendAction {
		return match[1]
	}
	return ""
}

func tendObstacle(step yamlnode.Entry) string {
	uses := step.At("uses")
	switch {
	case !tendHarness().MatchString(uses.Text()) || oldTend().MatchString(uses.Text()+" "+uses.Value.LineComment):
		return "is a Tend whose agent the recorder can't reach. Use its action for claude or codex, at 0.1.11 or later"
	case step.At("with", "bot_name").Text() == "":
		return "has no bot_name, so the account that it posts as is unknown"
	}
	return closedSkills[skillOf(step)]
}

// leadTend gives Tend's sandbox the recorder's variables, and the recorder the bot's name.
func (j *job) leadTend() {
	const variables = "${{ steps." + setupID + ".outputs.variables }}"
	for _, step := range j.stepsUsing(tendAction) {
		inputs := step.At("with")
		j.recorderInputs["writer-login"] = inputs.At("bot_name").Text()
		j.note("Tend may generate this file. If you run its init command again, run adopt after it.")
		j.note("Not moved: Tend's reactions, commit statuses, re-runs and outage issue. " +
			"Its agent can't see CI run on what it pushes, since that is written after the job.")
		if !strings.Contains(strings.ToLower(step.At("uses").Text()), "/claude@") {
			continue
		}
		j.recorderInputs["agent-user"] = tendUser
		if earlier := inputs.At("sandbox_env"); earlier.Exists() {
			lines := strings.Split(strings.TrimSpace(earlier.Text()+"\n"+variables), "\n")
			lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
			j.editor.Replace(earlier, append([]string{"sandbox_env: |"}, indented(2, lines)...)...)
		} else {
			j.editor.Add(inputs, "sandbox_env", variables)
		}
		j.changed("The step %s leads its sandbox to the recorder.", label(step))
	}
}

// addTend grants what Tend's skills write, since their text is not in the workflow's repository.
func (all grants) addTend(step yamlnode.Entry) {
	skill := skillOf(step)
	reason := "Tend's skill " + skill + " makes this write."
	if skill == "" || tendWrites[skill] == nil {
		skill, reason = "", "Tend may make this write when it answers a request."
	}
	for name, options := range tendWrites[skill] {
		if all[name] == nil {
			all[name] = &grant{reason: reason}
		}
		g := all[name]
		g.steps = append(g.steps, step)
		for _, option := range options {
			key, value, _ := strings.Cut(option, ": ")
			if key == verdictKey {
				g.list, g.values = key, append(g.values, value)
			} else if !slices.ContainsFunc(g.options, func(earlier string) bool { return strings.HasPrefix(earlier, key+":") }) {
				g.options = append(g.options, option)
			}
		}
	}
}
