package ghaw

import "regexp"

// This file reads what gh-aw's collector, in the agent's job, adds to the agent's output.

var tooMany = regexp.MustCompile(`^Line \d+: Too many items of type '([\w-]+)'\. Maximum allowed: \d+\.$`)

// SurplusType names the type of the proposal that an entry of the output's errors was dropped for exceeding max.
// For any other entry it is empty.
func SurplusType(entry string) string {
	if match := tooMany.FindStringSubmatch(entry); match != nil {
		return match[1]
	}
	return ""
}

const (
	dataLabel = "Structured data"
	// No line of JSON starts with a backtick, though its strings may hold some.
	dataFence = "```json\n((?:[^`\n][^\n]*\n)+)```"
)

var (
	plainData     = regexp.MustCompile(`\s*(?:` + dataLabel + `:\s*)?` + dataFence + `\s*$`)
	collapsedData = regexp.MustCompile(`\s*<details>\s*<summary>` + dataLabel + `</summary>\s*` + dataFence + `\s*</details>\s*$`)
)

// DataBlock is a proposal's structured data, as the collector appends it to the body.
type DataBlock struct {
	// Text is the body before the block.
	Text, JSON string
	Collapsed  bool
}

// CutData finds the block that ends a body.
func CutData(body string) (DataBlock, bool) {
	for _, form := range []*regexp.Regexp{collapsedData, plainData} {
		if at := form.FindStringSubmatchIndex(body); at != nil {
			return DataBlock{Text: body[:at[0]], JSON: body[at[2]:at[3]], Collapsed: form == collapsedData}, true
		}
	}
	return DataBlock{}, false
}

// LabelData puts the block's label on a fence of JSON.
func LabelData(fence string, collapsed bool) string {
	if collapsed {
		return "<details><summary>" + dataLabel + "</summary>\n\n" + fence + "\n\n</details>"
	}
	return dataLabel + ":\n" + fence
}
