package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func keysReference() string {
	var text strings.Builder
	shared := slices.Concat(shape.Of[policy.BaseKeys]().Keys, shape.Of[output.Common]().Keys, shape.Of[policy.DataKeys]().Keys)
	text.WriteString(
		"## Keys that types share\n\nEvery type takes the first three. [Output types](outputs.md) says which of the others each takes.\n\n")
	text.WriteString(keyTable("Key", shared, shape.Kebab))
	text.WriteString("## Top-level keys\n\n" + keyTable("Key", policy.SettingKeys(), shape.Kebab))
	text.WriteString(otherKeys(policy.SettingKeys()))
	text.WriteString("## gh-aw's looser defaults\n\n")
	text.WriteString(
		"Where a policy of gh-aw's leaves out one of these keys, it gets this value in place of the default in the reference.\n\n")
	text.WriteString("| Key and value | What it allows |\n|---|---|\n")
	for _, row := range ghaw.Defaults {
		fmt.Fprintf(&text, "| %s | %s |\n", code(row.String()), escape(row.Allows))
	}
	return text.String() + "\n"
}

func code(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }

// keyTable lists the keys that a user writes, nested ones too. spell is the usual spelling of their names.
func keyTable(heading string, keys []shape.Key, spell func(string) string) string {
	rows := keyRows("", keys, spell)
	if rows == "" {
		return ""
	}
	return "| " + heading + " | Value | Meaning |\n|---|---|---|\n" + rows + "\n"
}

func keyRows(prefix string, keys []shape.Key, spell func(string) string) string {
	var rows strings.Builder
	for _, key := range keys {
		if slices.ContainsFunc([]string{"internal", "compiled", policy.FlagElsewhere, policy.FlagUnsupported}, key.Is) {
			continue
		}
		name, value := prefix+spell(key.Name), describe(key.Shape)
		if key.Is("required") {
			value += ", **required**"
		}
		if key.Default != "" {
			value += ", default " + code(key.Default)
		}
		fmt.Fprintf(&rows, "| %s | %s | %s |\n", code(name), value, escape(key.Help))
		switch key.Kind {
		case shape.Object:
			rows.WriteString(keyRows(name+".", key.Keys, spell))
		case shape.List:
			rows.WriteString(keyRows(name+"[].", key.Elem.Keys, spell))
		case shape.Map:
			rows.WriteString(keyRows(name+".NAME.", key.Elem.Keys, spell))
		}
	}
	return rows.String()
}

// escape keeps help text, which is written for terminals too, from being read as Markdown outside its code spans.
func escape(help string) string {
	parts := strings.Split(strings.ReplaceAll(help, "|", `\|`), "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("*", `\*`, "<", `\<`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func describe(s *shape.Shape) string {
	switch {
	case len(s.Enum) > 0:
		return code(s.Enum...)
	case s.Kind == shape.List, s.Kind == shape.Map:
		return string(s.Kind) + " of " + describe(s.Elem)
	case s.Text == shape.Markdown:
		return "Markdown"
	case s.Kind == shape.Item:
		return "number or temporary ID"
	}
	return string(s.Kind)
}

// otherKeys names the keys that have no effect here, and those that stop a load.
func otherKeys(keys []shape.Key) string {
	var text strings.Builder
	var elsewhere, compiled, reasons []string
	unsupported := map[string][]string{}
	for _, key := range keys {
		switch {
		case key.Is(policy.FlagElsewhere):
			elsewhere = append(elsewhere, key.Name)
		case key.Is(policy.FlagUnsupported):
			if unsupported[key.Help] == nil {
				reasons = append(reasons, key.Help)
			}
			unsupported[key.Help] = append(unsupported[key.Help], key.Name)
		case key.Is("compiled"):
			compiled = append(compiled, shape.Snake(key.Name))
		}
	}
	if compiled != nil {
		text.WriteString("- In compiled JSON only: " + code(compiled...) + ".\n")
	}
	if elsewhere != nil {
		text.WriteString("- Accepted only in a policy of gh-aw's, whose compiler or other jobs act on them: " + code(elsewhere...) + ".\n")
	}
	for _, reason := range reasons {
		text.WriteString("- A load error, since " + escape(reason) + ": " + code(unsupported[reason]...) + ".\n")
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	return text.String()
}
