package policy

import (
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// MaxSize is the limit on a policy, or on the workflow file that holds it.
const MaxSize = 1 << 20

// CompiledVariable holds the compiled policy in a gh-aw lock file.
const CompiledVariable = ghaw.EnvHandlerConfig

// Source is a policy's text and where it came from.
type Source struct {
	// Name is a file's path, CompiledVariable, or any other label. It decides the spelling, and starts each error.
	Name string
	// Inline marks text in which the runner has already replaced expressions. Any that are left are only text.
	Inline bool
	// Embedded marks the text of a workflow's input, before the runner has replaced its expressions.
	Embedded bool
	Content  io.Reader
}

// Loader holds what a policy may draw on. The zero Loader checks a policy without evaluating anything.
type Loader struct {
	// Env holds the job's variables. While it is nil, every expression is accepted and none is evaluated.
	Env map[string]string
	// Event is the payload of the event, as JSON.
	Event []byte
	// Vault is handed each token as soon as it is found, even if the load then fails.
	Vault func(name plan.Credential, token string)
	// WithoutTokens leaves the expressions that give tokens unevaluated, for a caller that sends no request.
	WithoutTokens bool
	// IgnoreKeys adds to the entries of IgnoreVariable.
	IgnoreKeys []string
	// Offline lets a token be empty, for a preview that has none at all.
	Offline bool
}

// Load reads and checks a policy. A policy with faults gives an Errors.
func (l Loader) Load(source Source) (*Policy, error) {
	text, err := bounded.Text(source.Content, MaxSize, "a policy")
	if err != nil {
		return nil, Errors{{File: source.Name, Message: err.Error()}}
	}
	d := &decoder{
		Loader: l, file: source.Name, inline: source.Inline, policy: &Policy{
			Unevaluated: map[string]string{}, LeftOff: map[string]string{},
		},
	}
	restore := func(*yaml.Node) {}
	if source.Embedded {
		text, restore = hideExpressions(text)
	}
	if root := d.root(text); root != nil {
		restore(root)
		d.load(root)
	}
	if len(d.errors) > 0 {
		slices.SortStableFunc(d.errors, func(a, b Error) int { return a.Line - b.Line })
		return nil, slices.Compact(d.errors)
	}
	return d.policy, nil
}

func (d *decoder) load(root *yaml.Node) {
	d.top = root
	settingKeys := SettingKeys()
	var settings []entry
	types := map[*output.Definition]entry{}
	for _, e := range d.entries(root, "") {
		definition := output.Lookup(e.name)
		switch _, twice := types[definition]; {
		case twice:
			d.fail(e.key, "", "%q is another name for %q, which is already there. Keep one", e.name, types[definition].name)
		case definition != nil && definition.Internal && !d.policy.FromGhAw:
			d.idle(e, "", definition.Key())
		case definition != nil:
			types[definition] = e
		case isAuthored(e): // read below
		case slices.ContainsFunc(settingKeys, func(key shape.Key) bool { return key.Answers(e.name) }):
			settings = append(settings, e)
		default:
			d.unknownType(e, settingKeys)
		}
	}

	settings = append(settings, d.settingsFromEnv(settings)...)
	settings = d.withLooseDefaults(ghaw.TopLevel, settingKeys, settings)
	values := d.keys(settingKeys, settings, root, "")
	d.fill(&d.policy.Settings, values, root, "")
	d.policy.TextSettings.settle(d)
	for _, definition := range output.All() {
		e, declared := types[definition]
		if !declared && definition.Implicit {
			e, declared = entry{name: definition.Key(), key: root, value: &yaml.Node{Kind: yaml.MappingNode}}, true
		}
		if !declared {
			continue
		}
		if rule := d.rule(definition, e, values); rule != nil {
			d.policy.Rules = append(d.policy.Rules, rule)
		}
	}
	d.policy.Rules = append(d.policy.Rules, d.policy.ExtensionSettings.rules(d)...)
	slices.SortFunc(d.policy.Rules, func(a, b *Rule) int { return strings.Compare(a.Name, b.Name) })
	d.authored(values)
}

func (d *decoder) unknownType(e entry, settingKeys []shape.Key) {
	if child(e.value, "connector_operation") != nil {
		d.fail(e.key, "", "%q is not supported: %s", e.name, noConnectors)
		return
	}
	if d.ignored(e, "") {
		return
	}
	names := acceptedNames(settingKeys)
	for _, definition := range output.All() {
		names = append(names, definition.Key())
	}
	d.fail(e.key, "", "unknown output type or key %q%s. The accepted ones are in docs/outputs.md and docs/policy.md%s",
		e.name, shape.DidYouMean(e.name, names), d.ignoreAdvice(e, ""))
}
