package handwritten

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// kind says how a source's text is read.
type kind int

const (
	// script is run by a shell, and octokit by github-script.
	script kind = iota
	octokit
	// prompt is read by the agent, and tools lists what the agent may call.
	prompt
	tools
	// prose is a script that may hold a prompt. Only its words count, since its commands are those of a script.
	prose
)

const toolsName = "the allowed tools"

// source is a text that hints at what the job writes.
type source struct {
	step yamlnode.Entry
	// name is how a message refers to it.
	name, text string
	kind       kind
}

var (
	slashCommand = lazy.Regexp(`^\s*/([\w-]+(?::[\w-]+)*)(\s|$)`)
	scriptPath   = lazy.Regexp(`[\w./-]+\.(?:sh|bash|py|js|mjs|ts)\b`)
	allowedTools = lazy.Regexp(`(?i)allowed[-_]?tools`)
	deniedTools  = lazy.Regexp(`(?i)--(disallowed-?tools|deny-tool)(=|\s+)("[^"]*"|'[^']*'|\S+)([ \t]+("[^"]*"|'[^']*'))*`)
	// denial runs from a prohibition to the end of its sentence.
	denial = lazy.Regexp(`(?im)\b(do not|don't|never|must not)\b.*?(\.\s|$)`)
	// remark is a line of a script that runs no other command.
	remark = lazy.Regexp("(?m)^\\s*(#.*|// .*|echo [^(`|&;\\n]*)$")
)

// sources gathers the job's scripts, prompts and tool lists, and the files of the repository that they name.
func (j *job) sources() []source {
	var all []source
	for _, step := range j.steps {
		name := "the step " + label(step)
		if text := step.At("run").Text(); text != "" {
			all = append(all, source{step, name, text, script})
		}
		if action(step) == scriptAction {
			all = append(all, source{step, name, step.At("with", "script").Text(), octokit})
		}
		if runsAgent(step) && skillOf(step) == "" {
			all = append(all, j.agentSources(step)...)
		}
	}
	seen := map[string]bool{}
	for i := 0; i < len(all); i++ { // the list grows, since a script may run another
		all[i].text = all[i].cleaned()
		for _, name := range scriptPath().FindAllString(all[i].text, -1) {
			name = path.Clean(name)
			if !seen[name] {
				seen[name] = true
				all = append(all, j.file(all[i].step, script, name)...)
			}
		}
	}
	return all
}

// cleaned leaves out what forbids or explains, and puts each command on one line.
func (s source) cleaned() string {
	text := deniedTools().ReplaceAllString(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(s.text), "")
	if s.kind == script || s.kind == octokit {
		text = remark().ReplaceAllString(text, "")
	}
	return denial().ReplaceAllString(text, "")
}

func (j *job) agentSources(step yamlnode.Entry) []source {
	var all []source
	for _, input := range step.At("with").Entries() {
		switch key := input.Key.Value; {
		case key == "prompt":
			all = append(append(all, source{step, "the prompt", input.Text(), prompt}), j.commandFile(step, input.Text())...)
		case key == "prompt-file", key == "prompt_file":
			all = append(all, j.file(step, prompt, input.Text())...)
		case key == "allowed_tools", key == "claude_args" && allowedTools().MatchString(input.Text()):
			all = append(all, source{step, toolsName, input.Text(), tools})
		case key == "settings":
			all = append(all, source{step, "the settings", deniedSettings().ReplaceAllString(input.Text(), ""), tools})
		}
	}
	if step.At("run").Exists() {
		// A command's prompt may have been put together by any step before it.
		for _, earlier := range j.steps[:slices.Index(j.steps, step)+1] {
			all = append(all, source{step, "the prompt", earlier.At("run").Text(), prose})
		}
	}
	return all
}

var deniedSettings = lazy.Regexp(`"(deny|exclude|excludeTools)"\s*:\s*\[[^\]]*\]`)

// commandFile gives the text of the slash command that a prompt starts with.
func (j *job) commandFile(step yamlnode.Entry, text string) []source {
	match := slashCommand().FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	name := strings.ReplaceAll(match[1], ":", "/")
	for _, place := range []string{".claude/commands/NAME.md", ".claude/skills/NAME/SKILL.md", ".gemini/commands/NAME.toml"} {
		if found := j.file(step, prompt, strings.Replace(place, "NAME", name, 1)); found != nil {
			return found
		}
	}
	j.note("The command /%s is not in this repository, so the policy may lack what it writes.", match[1])
	return nil
}

// file gives a file of the repository as a source, or nothing if it isn't there.
func (j *job) file(step yamlnode.Entry, kind kind, name string) []source {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, "\r\n") {
		return nil
	}
	content, err := j.ReadFile(filepath.Join(j.repository, name))
	if err != nil {
		return nil
	}
	return []source{{step, name, string(content), kind}}
}
