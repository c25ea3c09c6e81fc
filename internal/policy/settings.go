package policy

import (
	"encoding/json"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Settings are the top-level keys that aren't output types.
type Settings struct {
	Staged   bool          `json:"staged" help:"Preview every type, and write nothing."`
	Messages ghaw.Messages `json:"messages" help:"Templates for what goes around the agent's text."`
	TextSettings
	BrakeSettings
	RunSettings
	ExtensionSettings
}

// inherited are the top-level keys that stand in for the same key of each type that takes it and doesn't set it.
type inherited struct {
	output.FooterKeys
	Data             json.RawMessage `json:"data" help:"Let proposals with a body carry a JSON object: true, a JSON Schema, or a map of field names to JSON types."`
	MaxPatchSize     int             `json:"max-patch-size" min:"1" help:"The largest patch, in KiB."`
	MaxPatchFiles    int             `json:"max-patch-files" min:"1" help:"The most files in a patch."`
	MaxDispatchDepth int             `json:"max-dispatch-depth" min:"1" help:"The longest chain of workflows that start each other. The default is 3."`
}

// otherJobs are the top-level keys that gh-aw's compiler and its other jobs act on.
var otherJobs = []string{
	"activation-comments", "app", "concurrency-group", "env", "environment", "failure-issue-repo", "github-app",
	"github-token", "group-reports", "id-token", "needs", "report-failed-jobs", "report-failure-as-issue", "runs-on",
	"steps", "threat-detection", "timeout-minutes",
}

// SettingKeys lists every top-level key that isn't a built-in type.
func SettingKeys() []shape.Key {
	return slices.Concat(
		shape.Of[Settings]().Keys, shape.Of[authoredKeys]().Keys, shape.Of[inherited]().Keys,
		elsewhereKeys(otherJobs), unsupportedKeys(unsupported()))
}

// These flags of a key are read by the decoder, beside those that package shape defines.
const (
	// FlagElsewhere marks a key that gh-aw's compiler or its other jobs act on. Its value is not read,
	// and a hand-written policy can't have it.
	FlagElsewhere = "elsewhere"
	// FlagUnsupported marks a key that stops the load. Its help says why.
	FlagUnsupported = "unsupported"
	// FlagOrList marks a scalar key that also takes a list, whose entries are then joined with commas.
	FlagOrList = "or-list"
	// flagWrittenOut marks a key whose default gh-aw's compiler writes out, so that a compiled policy without it means none.
	flagWrittenOut = "written-out"
	// flagNoWildcard marks a key that an expression may not widen with *.
	flagNoWildcard = "no-wildcard"
	// flagGuard marks a key that may never be empty, where its name doesn't say so.
	flagGuard = "guard"
	// flagEmptyIsNone marks a list named allowed for which gh-aw, too, reads [] as none.
	flagEmptyIsNone = "empty-is-none"
	// flagRestricts marks a boolean whose default of true allows less than false does.
	flagRestricts = "restricts"
)

func elsewhereKeys(names []string) []shape.Key {
	keys := make([]shape.Key, len(names))
	for i, name := range names {
		keys[i] = shape.Key{Shape: &shape.Shape{Kind: shape.JSON}, Name: name, JSON: name, Flags: []string{FlagElsewhere}}
	}
	return keys
}

func unsupportedKeys(reasons map[string]string) []shape.Key {
	var keys []shape.Key
	for name, reason := range reasons {
		keys = append(keys, shape.Key{
			Shape: &shape.Shape{Kind: shape.JSON}, Name: name, JSON: name, Help: reason, Flags: []string{FlagUnsupported},
		})
	}
	slices.SortFunc(keys, func(a, b shape.Key) int { return slices.Compare([]byte(a.Name), []byte(b.Name)) })
	return keys
}
