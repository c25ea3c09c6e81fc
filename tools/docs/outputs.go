package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

func outputsReference() string {
	var index, sections strings.Builder
	var internal []string
	index.WriteString("| Type | What it does | Default `max` | Under a threat warning |\n|---|---|--:|---|\n")
	for _, definition := range output.All() {
		if definition.Internal {
			internal = append(internal, definition.Name)
			continue
		}
		result := map[bool]string{false: "blocked", true: "runs"}[definition.Reviewable]
		if definition.Delegated {
			result = "recorded, with a warning"
		}
		fmt.Fprintf(&index, "| [%s](#%s) | %s | %d | %s |\n", code(definition.Key()), definition.Key(), escape(definition.Help),
			definition.Max, result)
		sections.WriteString(section(definition))
	}
	fmt.Fprintf(&index, "\n%s load, since gh-aw's compiler adds them, but no agent can propose them.\n\n", code(internal...))
	return index.String() + sections.String()
}

func section(definition *output.Definition) string {
	var text strings.Builder
	example := strings.TrimSpace(definition.Key() + ": " + definition.Example.Policy)
	fmt.Fprintf(&text, "## %s\n\n%s", definition.Key(), escape(definition.Help))
	if definition.Implicit {
		text.WriteString(" It is on unless the policy sets it to `false`.")
	}
	if len(definition.Aliases) > 0 {
		text.WriteString(" Also named " + code(definition.Aliases...) + ".")
	}
	fmt.Fprintf(&text, "\n\n```yaml\n%s\n```\n\n```json\n%s\n```\n\n", example, definition.ExampleProposal())

	own, shared := policy.TypeKeys(definition)
	text.WriteString(keyTable("Policy key", own, shape.Kebab))
	var sharedNames []string
	for _, key := range shared {
		if !slices.ContainsFunc([]string{"compiled", policy.FlagElsewhere, policy.FlagUnsupported}, key.Is) {
			sharedNames = append(sharedNames, key.Name)
		}
	}
	fmt.Fprintf(&text, "- [Shared keys](policy.md#keys-that-types-share): %s.\n- The example needs %s.\n",
		code(sharedNames...), permissions(example))
	text.WriteString(strings.TrimSuffix(otherKeys(own), "\n") + "\n")

	fields := slices.Clone(definition.Fields().Keys)
	for _, key := range validate.Shape(definition).Keys[len(fields):] {
		if key.Name == definition.Target.Field || key.Name == "temporary_id" {
			fields = append(fields, key)
		}
	}
	return text.String() + keyTable("Field", fields, func(name string) string { return name })
}

func permissions(example string) string {
	loaded, err := policy.Loader{}.Load(policy.Source{Name: "example.yml", Content: strings.NewReader(example)})
	if err != nil {
		panic(err)
	}
	needed := loaded.Permissions()
	var lines []string
	for _, scope := range slices.Sorted(maps.Keys(needed)) {
		lines = append(lines, scope+": "+needed[scope])
	}
	if lines == nil {
		return "no permission of the job's token"
	}
	return code(lines...)
}
