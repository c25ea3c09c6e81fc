package handwritten

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// grant is one type of the suggested policy.
type grant struct {
	reason  string
	options []string
	// list is the key for values. It is empty once the job is seen to use values that can't be listed.
	list   string
	values []string
	// steps make this write, each presumably once.
	steps []yamlnode.Entry
	// onNew is set for a write that goes on what the run itself opens, which is always a fair target.
	onNew bool
}

type grants map[string]*grant

func (all grants) add(h hint, s source) {
	if !h.pattern().MatchString(s.text) {
		return
	}
	if all[h.output] == nil {
		all[h.output] = &grant{reason: fmt.Sprintf("Found in %s: %s.", s.name, h.shows), list: h.list}
	}
	g := all[h.output]
	values, known := h.values(s)
	if !known {
		g.list = ""
	}
	g.options, g.values = append(g.options, h.options...), append(g.values, values...)
	if !slices.Contains(g.steps, s.step) {
		g.steps = append(g.steps, s.step)
	}
}

func (j *job) policyFile() string {
	if j.several {
		return ".github/policies/" + j.stem + "-" + j.id + ".yml"
	}
	return ".github/policies/" + j.stem + ".yml"
}

// choosePolicy loads the job's policy file if it has one, and otherwise suggests one within the scopes that the job had.
func (j *job) choosePolicy(sources []source, had []string) (*policy.Policy, error) {
	path := filepath.Join(j.repository, j.policyFile())
	content, err := j.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = j.suggestPolicy(j.findGrants(sources), had)
		j.Policies[path] = content
	} else {
		j.note("%s is there already, and is used as it is.", j.policyFile())
	}
	if err != nil {
		return nil, err
	}
	return load(j.policyFile(), content)
}

func load(name string, content []byte) (*policy.Policy, error) {
	return policy.Loader{}.Load(policy.Source{Name: name, Content: bytes.NewReader(content)})
}

func (j *job) findGrants(sources []source) grants {
	all := grants{}
	var toolLists, texts string
	for _, s := range sources {
		for _, h := range commands {
			if s.kind != prose {
				all.add(h, s)
			}
		}
		texts += s.text + "\n"
		if s.name == toolsName || allowedTools().MatchString(s.text) {
			toolLists += s.text + "\n"
		}
	}
	for _, wish := range wishes {
		for _, s := range sources {
			if (s.kind == prompt || s.kind == prose) && (toolLists == "" || wish.tool().MatchString(toolLists)) {
				all.add(wish.hint, s)
			}
		}
	}
	if g := all[review]; g != nil {
		g.list, g.values = verdictKey, verdictsIn(texts)
	}
	if g := all["add-labels"]; g != nil {
		g.onNew = all[openPull] != nil
	}
	if all[openPull] != nil {
		// The push is that of the new pull request's branch.
		delete(all, push)
	} else if all[push] != nil && !j.hasEvent(mayHavePullRequest) && j.target() == "" {
		j.note("Not moved: git push. Only a push to the run's pull request, or one that gh pr create follows, can be proposed.")
		delete(all, push)
	}
	for _, step := range j.stepsUsing(tendAction) {
		all.addTend(step)
	}
	return all
}

const verdictKey = "allowed-events"

var verdicts = map[string]func() *regexp.Regexp{
	"APPROVE":         lazy.Regexp(`--approve\b|event\W+APPROVE\b`),
	"REQUEST_CHANGES": lazy.Regexp(`--request-changes\b|\bREQUEST_CHANGES\b`),
}

func verdictsIn(text string) []string {
	found := []string{"COMMENT"}
	for verdict, pattern := range verdicts {
		if pattern().MatchString(text) {
			found = append(found, verdict)
		}
	}
	return found
}

func (j *job) suggestPolicy(all grants, had []string) ([]byte, error) {
	if len(all) == 0 {
		all[addComment] = &grant{reason: "A guess: nothing in the job says what it writes."}
		j.note("Nothing in the job %s says what it writes, so the policy allows one comment. A staged run shows what else it tries.", j.id)
	}
	var rules []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if rule, fits := j.rule(name, all[name], had); fits {
			rules = append(rules, "# "+all[name].reason+"\n"+rule+"\n")
		} else {
			j.note("The policy leaves out %s, since the job %s had no permission for it.", name, j.id)
			delete(all, name)
		}
	}
	if len(rules) == 0 {
		return nil, fmt.Errorf("no write was found that its permissions allow. Write its policy as %s first", j.policyFile())
	}
	j.changed("The policy %s allows %s.", j.policyFile(), strings.Join(slices.Sorted(maps.Keys(all)), ", "))
	heading := fmt.Sprintf("# What the job %s of the workflow %s may write. `safe-outputs check` explains this file.\n\n", j.id, j.stem)
	return []byte(heading + strings.Join(rules, "\n")), nil
}

// rule spells the narrowest form of a type. It reports false if each form needs a permission that the job didn't have.
func (j *job) rule(name string, g *grant, had []string) (string, bool) {
	options := slices.Compact(slices.Sorted(slices.Values(g.options)))
	if g.list != "" {
		var quoted []string
		for _, value := range slices.Compact(slices.Sorted(slices.Values(g.values))) {
			quoted = append(quoted, strconv.Quote(strings.TrimSpace(value)))
		}
		options = append(options, g.list+": ["+strings.Join(quoted, ", ")+"]")
	}
	rule := name + ":"
	for _, option := range options {
		rule += "\n  " + option
	}
	// extend adds an option if the type takes it. The catalogue knows which do.
	extend := func(option string) bool {
		_, err := load(name, []byte(rule+"\n  "+option))
		if err == nil {
			rule += "\n  " + option
		}
		return err == nil
	}
	if name == addComment && len(g.steps) > 1 {
		extend("max: " + strconv.Itoa(len(g.steps)))
	}
	anyItem := slices.Contains(options, anyTarget) || j.choosesItsItem() && !g.onNew && extend(anyTarget)
	switch {
	case !slices.Contains(had, "issues"), !anyItem && j.onlyEvents(pullRequestEvent):
		extend("issues: false")
	case !slices.Contains(had, "pull-requests"), !anyItem && j.onlyEvents(issueEvent):
		extend("pull-requests: false")
	}
	if name == openPull {
		extend("fallback-as-issue: false")
	}
	loaded, err := load(name, []byte(rule))
	if err != nil {
		return "", false
	}
	for scope, level := range loaded.Permissions() {
		if level == "write" && !slices.Contains(had, scope) {
			return "", false
		}
	}
	return rule, true
}
