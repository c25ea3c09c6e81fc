package e2e

import (
	"encoding/json"
	"flag"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// layerKeys are the values that a random policy's keys can have, as JSON.
var layerKeys = map[string]map[string][]string{
	"add_comment": {
		"target": {`"*"`, `8`}, "required-labels": {`["needs-triage"]`, `["bug"]`}, "allowed-repos": {`["acme/*"]`, `["acme/other"]`},
		"pull-requests": {`false`}, "max-links": {`0`, `1`}, "required-title-prefix": {`"Z"`},
	},
	"add_labels": {
		"target": {`"*"`}, "allowed": {`["bug"]`, `["*e*"]`, `["b*", "question"]`, `[]`}, "blocked": {`["bug"]`, `["*n"]`},
		"max-labels": {`1`}, "create-if-missing": {`true`},
	},
	"create_issue": {"labels": {`["bug"]`}, "allowed-labels": {`["question"]`, `["*"]`}, "require-temporary-id": {`true`}},
	"update_issue": {"labels": {`true`}, "status": {`true`}, "body": {`false`}, "operation": {`"replace"`, `"prepend"`}},
	"close_issue":  {"state-reason": {`["completed"]`, `["not_planned", "completed"]`}, "target": {`"*"`}},
}

var layerProposals = []string{
	`{"type": "add_comment", "body": "See https://github.com/a."}`, `{"type": "add_comment", "item_number": 12, "body": "Hi."}`,
	`{"type": "add_comment", "item_number": 8, "body": "Hi."}`,
	`{"type": "add_comment", "repo": "acme/other", "item_number": 8, "body": "Hi."}`,
	`{"type": "add_labels", "labels": ["bug"]}`, `{"type": "add_labels", "item_number": 8, "labels": ["question", "brand-new"]}`,
	`{"type": "create_issue", "title": "New", "body": "Text.", "labels": ["bug", "question"]}`,
	`{"type": "update_issue", "status": "closed"}`, `{"type": "update_issue", "labels": ["bug", "needs-triage"]}`,
	`{"type": "update_issue", "body": "Text."}`,
	`{"type": "close_issue", "state_reason": "not_planned"}`, `{"type": "close_issue", "issue_number": 8, "state_reason": "completed"}`,
}

type layer map[string]map[string]json.RawMessage

// drawLayer changes about one in every so many keys of a policy. No max cuts in, so each proposal is judged on its own.
func drawLayer(t *rapid.T, from layer, every int) string {
	changes := func() bool { return rapid.IntRange(1, every).Draw(t, "changes") == every }
	for _, kind := range slices.Sorted(maps.Keys(layerKeys)) {
		if from[kind] == nil && changes() {
			from[kind] = map[string]json.RawMessage{"max": json.RawMessage("-1")}
		} else if kind != "add_comment" && changes() && changes() {
			delete(from, kind)
		}
		for _, key := range slices.Sorted(maps.Keys(layerKeys[kind])) {
			if from[kind] == nil || !changes() {
				continue
			}
			from[kind][key] = json.RawMessage(rapid.SampledFrom(append([]string{""}, layerKeys[kind][key]...)).Draw(t, key))
			maps.DeleteFunc(from[kind], func(_ string, value json.RawMessage) bool { return len(value) == 0 })
		}
	}
	encoded, _ := json.Marshal(from)
	return string(encoded)
}

// passed lists each proposal that a plan accepts, and each label that the agent gets onto an item.
func passed(result plan.Result, own string) []string {
	var all []string
	for _, item := range result.Items {
		if item.Outcome != plan.Previewed {
			continue
		}
		all = append(all, layerProposals[item.Index])
		for _, label := range someLabels {
			shown, _ := json.Marshal(item.Operations)
			isOwn := item.Type == "create_issue" && label == "bug" && strings.Contains(own, `"labels":["bug"]`)
			if strings.Contains(string(shown), label) && !isOwn && item.Type != "update_issue" {
				all = append(all, layerProposals[item.Index]+" "+label)
			}
		}
	}
	return all
}

func TestNothingPassesThatAnOlderPolicyOrACeilingRefuses(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_, _ = flag.Set("rapid.seed", "20261231"), flag.Set("rapid.nofailfile", "true")
	}
	tr := newTrial(t, "{}")
	defer tr.github.Close()
	if err := tr.write("proposals.json", `{"items": [`+strings.Join(layerProposals, ",")+`]}`); err != nil {
		t.Fatal(err)
	}
	narrower := 0
	rapid.Check(t, func(rt *rapid.T) {
		keys := layer{}
		for kind := range layerKeys {
			keys[kind] = map[string]json.RawMessage{"max": json.RawMessage("-1")}
		}
		before, after := drawLayer(rt, keys, 3), drawLayer(rt, keys, 12)
		oldFile, newFile := tr.path("old.yml"), tr.path("new.yml")
		if tr.write("old.yml", before) != nil || tr.write("new.yml", after) != nil {
			rt.Fatal("the policies can't be saved")
		}
		judge := func(flags ...string) []string {
			run := tr.simulate(t.Context(), append([]string{"plan", "--format=json", tr.path("proposals.json")}, flags...)...)
			var result plan.Result
			if err := json.Unmarshal([]byte(run.stdout), &result); err != nil || run.code == 2 {
				rt.Fatalf("%v\n%s", err, run.stderr)
			}
			return passed(result, before+after)
		}
		underOld, underNew := judge("--policy", oldFile), judge("--policy", newFile)
		underBoth := judge("--policy", newFile, "--ceiling", oldFile)
		if extra := slices.Concat(plan.Without(underBoth, underOld), plan.Without(underBoth, underNew)); len(extra) > 0 {
			rt.Fatalf("%s under the ceiling %s lets pass %q", after, before, extra)
		}
		if tr.simulate(t.Context(), "diff", oldFile, newFile).code != 0 {
			return
		}
		if extra := plan.Without(underNew, underOld); len(extra) > 0 {
			rt.Fatalf("%s is said to be no wider than %s, and lets pass %q", after, before, extra)
		}
		if len(underNew) < len(underOld) {
			narrower++
		}
	})
	if narrower < 5 {
		t.Errorf("only %d changes narrowed a policy, so little was shown", narrower)
	}
}

func TestSetupPassesTheCeilingOn(t *testing.T) {
	for input, value := range map[string]string{"INPUT_CEILING": "add-comment:", "INPUT_CEILING-FILE": "acme/app/ceiling.yml@main"} {
		t.Run(input, func(t *testing.T) {
			a := newSetup(t, "add-comment:\nclose-issue:")
			a.must(a.github.Seed(`{files: {ceiling.yml: "add-comment:"}}`))
			a.env[input] = value
			outputs := a.startSetup()
			if strings.Contains(outputs["schema"], "close_issue") || !strings.Contains(outputs["mcp-config"], "--ceiling=") {
				t.Errorf("the outputs ignore the ceiling: %v", outputs)
			}
			address := outputs["api-url"] + "/repos/acme/app/issues/7"
			request, err := http.NewRequest(http.MethodPatch, address, strings.NewReader(`{"state": "closed"}`))
			a.must(err)
			request.Header.Set("Authorization", "token "+githubtest.JobToken)
			response, err := http.DefaultClient.Do(request)
			a.must(err)
			defer func() { _ = response.Body.Close() }() // it was only read
			if reply, _ := io.ReadAll(response.Body); response.StatusCode < 400 || !strings.Contains(string(reply), "ceiling") {
				t.Errorf("the recorder answers %d: %s", response.StatusCode, reply)
			}
		})
	}
}
