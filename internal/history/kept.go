package history

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const (
	// FileName is that of a result, in a results folder and in an artifact.
	FileName = "result.json"
	// ArtifactPrefix starts the name of each artifact in which the action keeps its result.
	ArtifactPrefix = "safe-outputs-result-"
	// ghAwArtifact is the one that an adopted job uploads. A reusable workflow puts a prefix before it.
	ghAwArtifact = "safe-outputs-items"
)

// MayHoldResult reports whether an artifact has one of the names under which results are kept.
func MayHoldResult(artifactName string) bool {
	return strings.HasPrefix(artifactName, ArtifactPrefix) || strings.HasSuffix(artifactName, ghAwArtifact)
}

// comparedFields are the fields of a preview that are compared with what people did. None holds an agent's own words.
var comparedFields = []string{"Labels", "Suggested labels", "Label", "Assignees", "Milestone", "Verdict"}

var concealed = lazy.Regexp(`^sha256:[0-9a-f]{64}$`)

// WithoutText is as much of a result as looking back needs. Whoever can read a repository can download its artifacts, and for months.
// So it holds no post, patch or advisory, and only a hash of each text that was edited, which a person may yet erase on GitHub.
func WithoutText(result plan.Result) plan.Result {
	result.Items = slices.Clone(result.Items)
	for i := range result.Items {
		item := &result.Items[i]
		item.Text, item.Data, item.Operations = "", nil, slices.Clone(item.Operations)
		for j := range item.Operations {
			dropText(&item.Operations[j])
		}
	}
	return result
}

func dropText(o *plan.Operation) {
	o.Fields = slices.DeleteFunc(slices.Clone(o.Fields), func(field plan.Field) bool {
		return !slices.Contains(comparedFields, field.Name)
	})
	if o.Receipt == nil {
		return
	}
	o.Receipt = new(*o.Receipt)
	o.Receipt.Changes = slices.Clone(o.Receipt.Changes)
	for i, change := range o.Receipt.Changes {
		if change.Field == "body" {
			o.Receipt.Changes[i] = plan.Change{Field: change.Field, Before: concealOnce(change.Before), After: concealOnce(change.After)}
		}
	}
}

func concealOnce(text string) string {
	if concealed().MatchString(text) {
		return text
	}
	return plan.Conceal(text)
}
