//go:build corpus

package e2e

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// TestCorpusCompilerKeys loads every key that gh-aw's compiler can emit, alone and with the others of its type.
func TestCorpusCompilerKeys(t *testing.T) {
	type keys = map[string]json.RawMessage
	var types map[string]keys
	if err := json.Unmarshal([]byte(corpusFile(t, "compiler-keys.json")), &types); err != nil || len(types) == 0 {
		t.Fatalf("%d types: %v", len(types), err)
	}
	shared := keys{"max": []byte(`1`), "staged": []byte(`true`), "body_footer": []byte(`"Bye."`), "github-token": []byte(`"token"`)}
	// The compiler always writes these.
	required := map[string]keys{"dispatch_workflow": {"workflows": []byte(`["w"]`)}, "call_workflow": {"workflows": []byte(`["w"]`)}}
	// Each of these contradicts another key of its type's sample.
	exclusive := map[string]string{
		"close_issue": "allowed_state_reason", "add_comment": "replace_older_comments", "update_issue": "title_prefix",
	}

	load := func(name string, given keys) {
		maps.Copy(given, required[name])
		text := show(map[string]keys{name: given})
		if _, err := (policy.Loader{}).Load(policy.Source{Name: "policy.json", Content: strings.NewReader(text)}); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	}
	count := 0
	for name, all := range types {
		maps.Copy(all, shared)
		load(name, keys{})
		for key, value := range all {
			load(name, keys{key: value})
			count++
		}
		delete(all, exclusive[name])
		load(name, all)
	}
	t.Logf("%d keys of %d types", count, len(types))
}
