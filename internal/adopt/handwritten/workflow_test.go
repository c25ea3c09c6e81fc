package handwritten_test

import (
	"errors"
	"flag"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/adopt"
	"github.com/safeoutputs/safe-outputs/internal/adopt/handwritten"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

const path = ".github/workflows/agent.yml"

func adoptText(workflow string) (handwritten.Result, error) {
	action, _ := adopt.ParseAction("acme/tool@v1")
	return handwritten.Adopt(path, nil, adopt.Options{Action: action, ReadFile: func(name string) ([]byte, error) {
		if name != path {
			return nil, fs.ErrNotExist
		}
		return []byte(workflow), nil
	}})
}

// withSteps is a workflow whose job can comment, with each step on a line.
func withSteps(top string, steps ...string) string {
	const item = "\n      - "
	return "on: issues\n" + top + "\njobs:\n  agent:\n    permissions: {issues: write}\n    steps:" + item + strings.Join(steps, item)
}

const (
	claude = "uses: anthropics/claude-code-action@v1\n        with: "
	tend   = "uses: max-sixty/tend/claude@0.1.18\n        with: "
	agent  = "run: claude -p 'Answer with gh issue comment.'"
)

func TestWhatCannotBeMovedIsRefusedWithItsReason(t *testing.T) {
	for reason, workflow := range map[string]string{
		"answers @claude":          withSteps("", claude+"{anthropic_api_key: k}"),
		"has track_progress":       withSteps("", claude+"{prompt: p, track_progress: '${{ inputs.track }}'}"),
		"has use_commit_signing":   withSteps("", claude+"{prompt: p, use_commit_signing: true}"),
		"GitHub's MCP server":      withSteps("", claude+"{prompt: p, claude_args: --allowedTools mcp__github__update_issue}"),
		"0.1.11 or later":          withSteps("", "uses: max-sixty/tend/claude@0.1.9"),
		"at 0.1.11":                withSteps("", "uses: max-sixty/tend/claude@0.1.9 # pinned"),
		"has no bot_name":          withSteps("", tend+"{prompt: p}"),
		"the bot's notifications":  withSteps("", tend+"{bot_name: b, prompt: '/tend-ci-runner:notifications'}"),
		"API by itself":            withSteps("", agent, "uses: Peter-Evans/create-pull-request@v7"),
		"holds an app's key":       withSteps("", "uses: actions/create-github-app-token@v2", agent),
		"leaves an SSH key":        withSteps("", "{uses: actions/checkout@v5, with: {ssh-key: k}}", agent),
		"variable GH_TOKEN":        withSteps("env: {GH_TOKEN: '${{ secrets.BOT }}'}", agent),
		"also reads the secret B":  withSteps("", "{run: 'use ${{ secrets.B }}', env: {GH_TOKEN: '${{ secrets.B }}'}}", agent),
		"COPILOT_GITHUB_TOKEN":     withSteps("", "run: copilot -p hello\n        env: {GH_TOKEN: '${{ secrets.B }}'}"),
		"can't become a proposal":  withSteps("", "run: gh api repos/a/b/issues/1/reactions -f content=eyes", agent),
		"Use v7 or later":          withSteps("", agent, "{uses: actions/github-script@v6, with: {script: issues.addLabels()}}"),
		"has the id":               withSteps("", "{id: safe-outputs, run: a}", agent),
		"YAML anchors":             withSteps("", "&first {run: a}", agent),
		"{…} style":                withSteps("", "{"+agent+"}"),
		"its permissions allow":    withSteps("", "run: claude -p 'Use gh pr create.'"),
		"it has no jobs":           "on: issues",
		"it is not valid YAML":     "jobs: [",
		"none of its jobs runs an": withSteps("", "run: npm install -g @anthropic-ai/claude-code"),
	} {
		if _, err := adoptText(workflow); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("want a refusal with %q, got %v", reason, err)
		}
	}
}

func TestReadOnlyJobIsLeftAloneUnlessClaudeFetchesAToken(t *testing.T) {
	readOnly := strings.NewReplacer("issues: write", "issues: read, id-token: write")
	_, err := adoptText(readOnly.Replace(withSteps("", claude+"{prompt: p, github_token: '${{ secrets.GITHUB_TOKEN }}'}")))
	if !errors.Is(err, handwritten.ErrReadOnly) {
		t.Errorf("with its own token: %v", err)
	}
	result, err := adoptText(readOnly.Replace(withSteps("", claude+"{prompt: p, use_bedrock: true}")))
	if err != nil || !strings.Contains(string(result.Content), "github_token") || !strings.Contains(result.Notes[0], "keeps id-token") {
		t.Errorf("without one: %v\n%s\n%q", err, result.Content, result.Notes)
	}
}

func TestPolicyIsNoWiderThanTheSigns(t *testing.T) {
	for step, want := range map[string]string{
		"run: claude -p 'Apply the right labels. Do not post a comment.'":         "add-labels: pull-requests: false",
		"run: claude -p 'Add labels.' --allowedTools 'Bash(gh issue comment:*)'":  "add-comment: pull-requests: false",
		"run: codex exec x; gh api repos/a/b/issues/1/comments; gh issue close 1": "close-issue:",
		"run: gemini -p x; gh api repos/a/b/issues/1/labels/old -X DELETE":        "remove-labels: pull-requests: false",
		"run: codex exec x; gh issue edit 1 --body-file b":                        "update-issue: body: true operation: replace",
		"run: codex exec x; gh issue comment 1 --edit-last": "add-comment: replace-older-comments: true " +
			"pull-requests: false",
		"run: codex exec x; gh issue close 1; gh pr review 1; git push":     "close-issue:",
		"run: codex exec x\n      - run: gh issue edit 1 --add-label b,a":   `add-labels: allowed: ["a", "b"] pull-requests: false`,
		"run: codex exec x\n      - run: edit --add-label a --add-label $B": "add-labels: pull-requests: false",
	} {
		result, err := adoptText(withSteps("", step))
		lines := strings.Split(string(result.Policies[".github/policies/agent.yml"]), "\n")
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "#") })
		if got := strings.Join(strings.Fields(strings.Join(lines, " ")), " "); err != nil || got != want {
			t.Errorf("%s\ngives %q and %v, want %q", step, got, err, want)
		}
	}
}

func TestTendAddsToWhatTheOtherStepsWrite(t *testing.T) {
	const pat = "github_token: '${{ secrets.BOT }}', "
	result, err := adoptText(withSteps("", "run: gh issue comment 7 --body Started; gh pr review 12 --request-changes",
		tend+"{"+pat+"bot_name: b, prompt: '/tend-ci-runner:triage'}",
		tend+"{"+pat+`bot_name: "${{ vars.BOT || format('{0}: ', 'b') }}", prompt: '/tend-ci-runner:review'}`))
	rules := string(result.Policies[".github/policies/agent.yml"])
	if err != nil || !strings.Contains(rules, "max: 2") || !strings.Contains(rules, `["APPROVE", "COMMENT", "REQUEST_CHANGES"]`) {
		t.Errorf("%v\n%s", err, rules)
	}
	// Another action's tools count, whichever skill its prompt names.
	result, err = adoptText(withSteps("", claude+"{prompt: '/tend-ci-runner:triage', allowed_tools: 'Bash(gh issue close:*)'}"))
	if rules = string(result.Policies[".github/policies/agent.yml"]); err != nil || !strings.Contains(rules, "close-issue:") {
		t.Errorf("%v\n%s", err, rules)
	}
}

func TestTargetIsTheNumberInAPayload(t *testing.T) {
	for member, isNumber := range map[string]bool{
		"pr": true, "issue.number": true, "github.payload.pull_request.number": true, "issue.title": false, "build.number": false,
	} {
		read := "${{ github.event.client_payload." + member + " }}"
		result, err := adoptText(withSteps("", agent+" "+read))
		content := string(result.Content)
		if err != nil || strings.Contains(content, "target:") != isNumber || strings.Contains(content, "target: "+read) != isNumber {
			t.Errorf("%s: %v\n%s", member, err, content)
		}
	}
}

func TestStepsBetweenTheRecorderAndTheAgentGetANote(t *testing.T) {
	const greets, signsIn, pushes = "run: gh issue comment 7 --body Started", "run: ./sign-in", "run: claude -p 'Use gh pr create.'"
	for _, c := range []struct {
		steps []string
		noted bool
	}{
		{[]string{greets, signsIn, pushes}, true},
		{[]string{signsIn, greets, pushes}, true},
		{[]string{signsIn, pushes}, false},
		{[]string{greets, signsIn, agent}, false},
	} {
		result, err := adoptText(strings.Replace(withSteps("", c.steps...), "{issues: write}", "write-all", 1))
		if err != nil || strings.Contains(strings.Join(result.Notes, " "), "leaves a secret") != c.noted {
			t.Errorf("%q: %v\n%q", c.steps, err, result.Notes)
		}
	}
}

func drawWorkflow(t *rapid.T) string {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	text := "on: issues\n" + pick("shared", "", "permissions: write-all\n", "permissions:\n\tissues: write\n") + "jobs:\n\tagent:\n" +
		pick("own", "", "\t\tpermissions: {}\n", "\t\tpermissions: {issues: \"write\", checks: write}\n",
			"\t\tpermissions:\n\t\t\tissues: write # é\n") +
		"\t\tsteps:\n" + pick("gap", "", "\n", "# a remark\n") + "@- name: é\n@  uses: anthropics/claude-code-action@v1\n@  with:\n" +
		pick("token", "", "@\t  github_token:\n", "@\t  github_token: '${{ secrets.BOT }}' # a remark\n",
			"@\t  github_token: >-\n@\t\t  ${{ secrets.BOT }}\n") +
		"@\t  prompt: " + pick("prompt", "Use gh issue comment.", "|-\n@\t\t  permissions: write\n\n@\t\t  # - uses: gh issue comment") +
		pick("end", "", "\n", "\n\n# The end.\n", "\n\tother:\n\t\tpermissions: {issues: write}\n")
	text = strings.ReplaceAll(text, "\n@", "\n"+pick("list depth", "\t\t", "\t\t\t"))
	text = strings.ReplaceAll(text, "\t", pick("indentation", "  ", "    "))
	return pick("mark", "", "\uFEFF") + strings.ReplaceAll(text, "\n", pick("newline", "\n", "\r\n"))
}

func TestAnyLayoutKeepsItsBytesAndLosesItsWrites(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	}
	rapid.Check(t, func(t *rapid.T) {
		before := drawWorkflow(t)
		result, err := adoptText(before)
		if err != nil {
			t.Fatalf("%v\n%s", err, before)
		}
		after := string(result.Content)
		old, _ := yamlnode.Parse([]byte(before))
		adopted, _ := yamlnode.Parse(result.Content)
		job := adopted.At("jobs", "agent")
		inputs := job.At("steps").Items()[1].At("with")
		switch {
		case !job.At("permissions").Exists() || job.At("permissions").Mentions("write") || job.Mentions("secrets."):
			t.Fatalf("the job can write:\n%s", after)
		case inputs.At("github_token").Text() != "${{ github.token }}":
			t.Fatalf("the action would fetch a token:\n%s", after)
		case inputs.At("prompt").Text() != old.At("jobs", "agent", "steps").Items()[0].At("with", "prompt").Text():
			t.Fatalf("the prompt changed:\n%s", after)
		case strings.Count(after, "#") != strings.Count(before, "#")+1:
			t.Fatalf("a comment was lost:\n%s", after)
		case strings.Contains(before, "\r") && strings.Count(after, "\r\n") != strings.Count(after, "\n"):
			t.Fatalf("the line endings are mixed:\n%q", after)
		case adopted.At("jobs", "other").Mentions("write") != old.At("jobs", "other").Exists():
			t.Fatalf("another job changed:\n%s", after)
		}
		if again, err := adoptText(after); err != nil || string(again.Content) != after || len(again.Notes) > 0 {
			t.Fatalf("a second run gives %v and %q:\n%s", err, again.Notes, again.Content)
		}
	})
}
