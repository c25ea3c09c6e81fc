package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

//go:embed codes.yml
var codeTable []byte

// topic is a section of the reference.
type topic struct {
	Title string
	Codes map[string]struct{ Meaning, Remedy string }
}

// readTopics reads the table of codes, and holds it against the codes that are in use.
func readTopics(table []byte, used uses) ([]topic, error) {
	var topics []topic
	decoder := yaml.NewDecoder(bytes.NewReader(table))
	decoder.KnownFields(true)
	if err := decoder.Decode(&topics); err != nil {
		return nil, err
	}
	var errs []error
	unlisted := maps.Clone(used)
	for _, topic := range topics {
		for name, entry := range topic.Codes {
			switch {
			case used[name] == nil:
				errs = append(errs, fmt.Errorf("codes.yml lists %s, which the source doesn't use", name))
			case unlisted[name] == nil:
				errs = append(errs, fmt.Errorf("codes.yml lists %s twice", name))
			case entry.Meaning == "" || entry.Remedy == "":
				errs = append(errs, fmt.Errorf("codes.yml lacks the meaning or the remedy of %s", name))
			}
			delete(unlisted, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unlisted)) {
		errs = append(errs, fmt.Errorf("the code %s has no entry in tools/docs/codes.yml", name))
	}
	return topics, errors.Join(errs...)
}

func codesReference() (string, error) {
	used, err := findCodes(os.DirFS("."))
	if err != nil {
		return "", err
	}
	topics, err := readTopics(codeTable, used)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, topic := range topics {
		fmt.Fprintf(&text, "## %s\n\n| Code | Outcome | Meaning | Remedy |\n|---|---|---|---|\n", topic.Title)
		for _, name := range slices.Sorted(maps.Keys(topic.Codes)) {
			var outcomes []string
			for _, outcome := range plan.Outcomes {
				if slices.Contains(used[name], outcome) {
					outcomes = append(outcomes, string(outcome))
				}
			}
			entry := topic.Codes[name]
			fmt.Fprintf(&text, "| %s | %s | %s | %s |\n", code(name), strings.Join(outcomes, ", "), entry.Meaning, entry.Remedy)
		}
		text.WriteString("\n")
	}
	return text.String(), nil
}
