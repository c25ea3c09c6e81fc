package validate

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// routing holds the fields that the engine acts on, alike for every type.
type routing struct {
	Repo        string          `json:"repo" alias:"repository,target_repo" max:"256" help:"The repository, as owner/name, if the policy allows several."`
	Number      output.ItemRef  `json:"number" help:"The item's number, or the temporary ID of one that this run creates. Leave it out for the policy's own target."`
	TemporaryID string          `json:"temporary_id" is:"lenient,temporary-id" alias:"temporaryId" help:"A name such as aw_plan, by which other proposals can target or cite (#aw_plan) what this one creates."`
	OutputID    string          `json:"output_id" max:"100" help:"A name by which other proposals can depend on this one."`
	Data        json.RawMessage `json:"data" help:"A JSON object to post under the body, if the policy allows it."`
	DependsOn   []string        `json:"depends_on" max:"100" items:"100" help:"The output_id of each proposal that must be applied first."`
}

// numberNames are all accepted for the item that a proposal acts on. Under a name that was
// left out as unknown, the proposal would land on the triggering item in place of the one that it means.
var numberNames = []string{
	"item_number", "issue_number", "pull_request_number", "pr_number", "pull_number", "pr", "pullRequestNumber", "discussion_number",
	"number", "issue", "pull_request", "itemNumber", "issueNumber", "prNumber", "discussionNumber",
}

var shapes sync.Map

// Shape describes a whole proposal of a type, but for the key "type": its own fields, then the engine's.
func Shape(definition *output.Definition) *shape.Shape {
	if known, ok := shapes.Load(definition); ok {
		whole, _ := known.(*shape.Shape)
		return whole
	}
	own := definition.Fields().Keys
	isOwn := func(name string) bool {
		return slices.ContainsFunc(own, func(key shape.Key) bool { return key.Answers(name) })
	}
	whole := &shape.Shape{Kind: shape.Object, Keys: slices.Clone(own), Elem: definition.Fields().Elem}
	for _, key := range shape.Of[routing]().Keys {
		switch key.Name {
		case "number":
			key.Name, key.Aliases = definition.Target.Field, slices.DeleteFunc(slices.Clone(numberNames), isOwn)
		case "repo":
			// It is read even where only one repository is possible, so that naming another is refused.
			if !definition.Repos {
				key.Flags = []string{"internal"}
			}
		case "data":
			if !policy.TakesData(definition) {
				continue
			}
		case "temporary_id":
			if definition.Creates == "" {
				continue
			}
		}
		if key.Name != "" && !isOwn(key.Name) {
			whole.Keys = append(whole.Keys, key)
		}
	}
	shapes.Store(definition, whole)
	return whole
}

// noteIDs takes the IDs before any check, so that what depends on a refused proposal is told so.
func (c *call) noteIDs(raw proposal.Proposal) {
	for name, value := range raw.Fields {
		text, _ := value.(string)
		switch id, isTemporary := plan.ParseTempID(text); {
		case (shape.Same(name, "temporary_id") || name == "temporaryId") && isTemporary:
			c.Item.TemporaryID = id
		case shape.Same(name, "output_id"):
			c.Item.OutputID = sanitize.Clip(text, maxTypeName)
		}
	}
}

func (c *call) checkSchema(raw proposal.Proposal) error {
	whole, own := Shape(c.rule.Definition), c.rule.Fields()
	var normalizer shape.Normalizer
	values, _ := normalizer.Normalize(whole, raw.Fields, "").(map[string]any)
	if len(normalizer.Unknown) > 0 {
		c.Warn("Unknown fields were left out: %s.", sanitize.Clip(strings.Join(normalizer.Unknown, ", "), maxMessage))
	}
	if len(normalizer.Invalid) > 0 {
		c.Warn("Fields with a value that isn't valid were left out: %s.", sanitize.Clip(strings.Join(normalizer.Invalid, ", "), maxMessage))
	}
	if len(normalizer.Conflicts) > 0 {
		return plan.Refuse("invalid-proposal", "%s is given under two names, with different values. Keep one.", normalizer.Conflicts[0])
	}
	if err := whole.Validate(values); err != nil {
		return plan.Refuse("invalid-proposal", "The proposal doesn't fit the schema of %s: %v.", c.rule.Name, err)
	}

	engine := map[string]any{}
	for _, key := range whole.Keys[len(own.Keys):] {
		if value, set := values[key.Name]; set {
			engine[key.JSON] = value
			delete(values, key.Name)
		}
	}
	if c.rule.Creates == "" {
		c.Item.TemporaryID = ""
	}
	c.values, c.TemporaryID = values, c.Item.TemporaryID
	var err error
	if c.Fields, err = json.Marshal(values); err != nil {
		return err
	}
	if err := shape.Fill(&c.routing, engine); err != nil {
		return err
	}
	// These two are never cleaned, and go on to name the target in requests and in the result.
	if _, secrets := c.judge.GitHub.Secrets().Redact(c.routing.Repo + " " + c.routing.TemporaryID); secrets > 0 {
		c.Item.TemporaryID = ""
		return plan.Refuse("invalid-proposal", "Its repo or temporary_id holds a secret. Take the secret out, and revoke it.")
	}
	return nil
}
