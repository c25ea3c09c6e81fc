package policy

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/narrow"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// settled gives the rule's keys and their values, in one form for every spelling and with the defaults that hold at run time.
func (r *Rule) settled() ([]shape.Key, narrow.Values) {
	own, shared := TypeKeys(r.Definition)
	base := struct {
		BaseKeys
		DataKeys
	}{BaseKeys: BaseKeys{Max: &r.Max, Staged: r.Staged, Approval: r.Approval, Token: output.Token(r.Credential)}}
	if r.Data != nil {
		base.Data, base.CollapseData = r.Data.Schema, r.Data.Collapse
	}
	keys := slices.Concat(own, shared)
	values := narrow.Flatten(keys, encode(base), encode(r.Common), r.Settled())
	if values["protected-list"] != nil {
		var protection protect.Keys
		_ = json.Unmarshal(r.Settled(), &protection) // it was encoded just now
		unset := protect.Blocked
		if r.Name == "create_pull_request" {
			unset = protect.Review
		}
		maps.Copy(values, narrow.Flatten(shape.Of[protect.Keys]().Keys, encode(protection.Settled(unset))))
	}
	if values["allowed-operations"] != nil {
		var operations output.OperationKeys
		_ = json.Unmarshal(r.Settled(), &operations) // likewise
		values["allowed-operations"] = encode(operations.Choices())
	}
	// An unset field of update-discussion is off, and would come on beside a ceiling's allowed-labels.
	for _, key := range own {
		if key.Is("null-true") && string(values[key.JSON]) == "null" {
			values[key.JSON] = encode(false)
		}
	}
	return keys, values
}

// withValues gives the rule that has these settled values. The type refuses them as it would in a policy.
func (r *Rule) withValues(values narrow.Values) (*Rule, error) {
	if choices := []json.RawMessage{}; json.Unmarshal(values["allowed-operations"], &choices) == nil {
		values["operation"] = choices[0]
	}
	own, shared := TypeKeys(r.Definition)
	all := values.Nested()
	var base struct {
		BaseKeys
		DataKeys
	}
	rule, sharedValues := &Rule{Definition: r.Definition}, narrow.Flatten(shared, all).Nested()
	if err := errors.Join(json.Unmarshal(sharedValues, &base), json.Unmarshal(sharedValues, &rule.Common)); err != nil {
		return nil, err
	}
	rule.Max, rule.Staged, rule.Approval, rule.Credential = *base.Max, base.Staged, base.Approval, r.Credential

	// Values are what the agent is shown, and so have only the keys that a layer has set.
	ownValues, written := narrow.Flatten(own, all), narrow.Flatten(own, r.Values)
	_, before := r.settled()
	for name, value := range ownValues {
		if !bytes.Equal(value, before[name]) || name == "allowed-operations" {
			written[name] = value
		}
	}
	rule.Values = written.Nested()

	var err error
	if rule.Data, err = base.compile(); err == nil {
		rule.Handler, err = r.Configure(ownValues.Nested(), &rule.Common)
	}
	return rule, err
}

// settled gives the top-level keys and their values.
func (s Settings) settled() ([]shape.Key, narrow.Values) {
	keys := shape.Of[Settings]().Keys
	return keys, narrow.Flatten(keys, encode(s))
}

func encode[T any](value T) json.RawMessage {
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return encoded
}
