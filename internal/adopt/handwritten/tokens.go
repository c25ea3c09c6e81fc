package handwritten

import (
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

const jobToken = "${{ github.token }}"

var (
	tokenKey = lazy.Regexp(`(?i)^(gh|github|repo)[_-](token|pat)$`)
	// tokenName is how people name a secret that holds a GitHub token.
	tokenName       = lazy.Regexp(`(?i)(^|_)PAT(_|$)|(^|_)(GH|GITHUB)_(\w+_)?TOKEN|PERSONAL_ACCESS_TOKEN`)
	secretReference = lazy.Regexp(`\bsecrets(?:\.([\w-]+)|\[\s*'([\w-]+)'\s*\])`)
	expression      = lazy.Regexp(`(?s)\$\{\{.*?\}\}`)
)

// secretsIn names the secrets that a text reads, apart from the job's own token.
func secretsIn(text string) []string {
	var names []string
	for _, match := range secretReference().FindAllStringSubmatch(strings.Join(expression().FindAllString(text, -1), " "), -1) {
		if name := match[1] + match[2]; !strings.EqualFold(name, "GITHUB_TOKEN") {
			names = append(names, name)
		}
	}
	return names
}

func isForeignToken(entry yamlnode.Entry) bool { return len(secretsIn(entry.Text())) > 0 }

func namesToken(entry yamlnode.Entry) bool {
	return entry.Key != nil && tokenKey().MatchString(entry.Key.Value)
}

// foreignTokens lists the inputs and variables that give the job a GitHub token other than its own.
func (j *job) foreignTokens() []yamlnode.Entry {
	tokens := slices.DeleteFunc(scalars(j.Entry), func(entry yamlnode.Entry) bool { return !namesToken(entry) })
	for _, step := range j.steps {
		// The job's token can't read another private repository.
		if action(step) == "actions/checkout" && !checksOutAnother(step) {
			tokens = append(tokens, step.At("with", "token"))
		}
	}
	return slices.DeleteFunc(tokens, func(entry yamlnode.Entry) bool { return !isForeignToken(entry) })
}

func checksOutAnother(step yamlnode.Entry) bool {
	repository := step.At("with", "repository").Text()
	return repository != "" && !strings.Contains(repository, "github.")
}

// sharedToken is a variable of the whole workflow that gives each job a GitHub token.
func (j *job) sharedToken() yamlnode.Entry {
	for _, variable := range j.root.At("env").Entries() {
		if isForeignToken(variable) && (namesToken(variable) || slices.ContainsFunc(secretsIn(variable.Text()), tokenName().MatchString)) {
			return variable
		}
	}
	return yamlnode.Entry{}
}

// fetchesAppToken reports whether claude-code-action will ask for its app's token, which can write.
func fetchesAppToken(step yamlnode.Entry) bool { return step.At("with", "github_token").Text() == "" }

// replaceTokens leaves the job with no GitHub token but its own.
func (j *job) replaceTokens() error {
	if shared := j.sharedToken(); shared.Exists() {
		return fmt.Errorf("the workflow's variable %s holds a token that may write. Move it to the jobs that need it", shared.Key.Value)
	}
	tokens := j.foreignTokens()
	if len(tokens) > 0 && j.runsCopilot() && !j.Mentions("COPILOT_GITHUB_TOKEN") {
		return fmt.Errorf("line %d has the token that Copilot signs in with. "+
			"Pass one that can only make Copilot requests as COPILOT_GITHUB_TOKEN", tokens[0].Key.Line)
	}
	for _, token := range tokens {
		j.editor.Set(token, jobToken)
		if text := strings.Join(strings.Fields(token.Text()), " "); !slices.Contains(j.secrets, text) {
			j.secrets = append(j.secrets, text)
			j.changed("The job %s uses its own token in place of %s.", j.id, text)
		}
	}
	for _, step := range j.stepsUsing(claudeAction) {
		j.pinClaudeToken(step)
	}
	return j.checkOtherSecrets(tokens)
}

var copilotCommand = lazy.Regexp(`\bcopilot(@\S+)? `)

func (j *job) runsCopilot() bool {
	return slices.ContainsFunc(j.agents, func(step yamlnode.Entry) bool { return copilotCommand().MatchString(step.At("run").Text()) })
}

func (j *job) pinClaudeToken(step yamlnode.Entry) {
	inputs := step.At("with")
	if fetchesAppToken(step) {
		j.setKey(inputs, "github_token", jobToken)
		j.changed("The step %s gets github_token. Without it, the action fetches an app's token that can write.", label(step))
	}
	// With this input the action clears BASH_ENV before it posts the comments that it has held back, so they would miss the recorder.
	if inputs.At("allowed_non_write_users").Text() != "" && inputs.Mentions(inlineTool) {
		j.setKey(inputs, "classify_inline_comments", "false")
		j.changed("The step %s proposes each inline comment at once.", label(step))
	}
}

// setKey changes a key of a map, or adds it.
func (j *job) setKey(in yamlnode.Entry, key, text string) {
	if current := in.At(key); current.Exists() {
		j.editor.Set(current, text)
	} else {
		j.editor.Add(in, key, text)
	}
}

// checkOtherSecrets looks for tokens in places that adopt doesn't edit, such as a script.
func (j *job) checkOtherSecrets(replaced []yamlnode.Entry) error {
	given := secretsIn(strings.Join(j.secrets, " "))
	for _, scalar := range scalars(j.Entry) {
		if slices.Contains(replaced, scalar) {
			continue
		}
		for _, name := range secretsIn(scalar.Text()) {
			if slices.Contains(given, name) {
				return fmt.Errorf("line %d also reads the secret %s, which may write. Use a read-only token there", scalar.Value.Line, name)
			} else if tokenName().MatchString(name) {
				j.note("The job %s still gets the secret %s. Check that it can't write to GitHub.", j.id, name)
			}
		}
	}
	return nil
}

var asksWhoItIs = lazy.Regexp(`\bgh api /?user\b|@me\b|--(edit|delete)-last\b|\bgetAuthenticated\(|\bviewer\b *\{`)

// noteIdentity tells of a job that relied on its token to know its account, whose login adopt can't see.
func (j *job) noteIdentity(sources []source) {
	asks := slices.ContainsFunc(sources, func(s source) bool { return asksWhoItIs().MatchString(s.text) })
	if asks && len(j.secrets) > 0 && j.recorderInputs["writer-login"] == "" {
		j.note("The job %s asks GitHub which account it is. Give the setup step the login of the writer's token as writer-login.", j.id)
	}
}
