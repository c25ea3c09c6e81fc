package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// mustRefuse requires that the trial's proposals are all refused for one of the reasons, and that nothing is written.
func (tr *trial) mustRefuse(codes ...string) {
	tr.t.Helper()
	o := tr.run()
	if o.code != 1 || len(o.writes()) > 0 || len(o.result.Items) != len(tr.items) {
		tr.t.Fatalf("exit status %d, writes %q\n%s", o.code, o.writes(), o.stdout)
	}
	for _, item := range o.result.Items {
		if item.Outcome != plan.Refused || !slices.Contains(codes, item.Code) || item.Data != nil {
			tr.t.Errorf("%s: %s, %s", item.Outcome, item.Code, item.Message)
		}
	}
}

func TestEveryTypeRefusedUnlessDeclared(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		tr.only(s.definition)
		tr.policy = map[string]any{s.definition.Key(): false}
		tr.mustRefuse("type-not-declared")
	})
}

func TestEveryTypeRefusesAnotherRepository(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		tr.only(s.definition)
		for _, item := range tr.items {
			item["repo"] = "acme/forbidden"
		}
		if err := tr.github.Seed("repos: {acme/forbidden: {issues: {7: {}, 12: {pull: {}}}}}"); err != nil {
			t.Fatal(err)
		}
		tr.mustRefuse("repo-not-allowed")
	})
}

func TestEveryTypeRefusesAnotherTarget(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if len(s.definition.Target.Kinds) == 0 {
			return
		}
		// The proposal names the item that it acts on in the scenario, and the policy allows only another.
		tr := s.setUp(t)
		tr.env["INPUT_STAGED"] = "true"
		planned := tr.mustPass(tr.run()).result.Items
		first := slices.IndexFunc(planned, func(item plan.Item) bool { return item.Type == s.definition.Name && item.Number != 0 })
		if first < 0 && !s.definition.Target.Optional {
			t.Fatal("the scenario has no proposal for an existing item")
		} else if first < 0 {
			return
		}
		tr.env["INPUT_STAGED"], tr.items = "false", tr.items[first:first+1]
		if field := s.definition.Target.Field; field != "" {
			tr.items[0][field] = planned[first].Number
		}
		tr.keys(s.definition)["target"] = 99
		tr.mustRefuse("target-not-allowed")
	})
}

func TestEveryTypeStopsAtMax(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		limited := func() *trial {
			tr := s.setUp(t)
			first := slices.IndexFunc(tr.items, func(item map[string]any) bool { return s.definition.Answers(item["type"].(string)) })
			tr.items, tr.keys(s.definition)["max"] = tr.items[:first+1], 1
			delete(tr.keys(s.definition), "resolve-fixed") // any refusal holds it back
			return tr
		}
		within, over := limited(), limited()
		within.run()

		extra := maps.Clone(over.items[len(over.items)-1])
		delete(extra, "temporary_id")
		delete(extra, "output_id")
		if given := s.file("another.json"); given != "" {
			extra = nil
			if err := json.Unmarshal([]byte(given), &extra); err != nil {
				t.Fatal(err)
			}
		} else if !vary(s.definition.Fields(), extra) {
			t.Fatal("no field can be varied: give the scenario a second, different proposal in another.json")
		}
		over.items = append(over.items, extra)
		o := over.run()
		if last := o.result.Items[len(over.items)-1]; o.code != 1 || last.Code != "over-max" {
			t.Fatalf("exit status %d; %s: %s", o.code, last.Outcome, last.Message)
		}
		requireSameState(t, over.state(), within.state())
	})
}

// vary changes one field, so that the proposal is no exact repeat.
func vary(fields *shape.Shape, item map[string]any) bool {
	for _, key := range fields.Keys {
		switch value := item[key.Name].(type) {
		case string:
			if key.Kind == shape.String && len(key.Enum) == 0 && key.Pattern == "" {
				item[key.Name] = value + "x"
				return true
			}
		case float64:
			item[key.Name] = value + 1
			return true
		case []any:
			item[key.Name] = append(slices.Clone(value), value...)
			return true
		}
	}
	return false
}

// lasting leaves out the output writes, which counts what one attempt did.
func lasting(outputs map[string]string) map[string]string {
	outputs = maps.Clone(outputs)
	delete(outputs, "writes")
	return outputs
}

func requireSameState(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			around := func(lines []string) string { return strings.Join(lines[max(i-6, 0):min(i+6, len(lines))], "\n") }
			t.Fatalf("GitHub's state differs. Got:\n%s\nWant:\n%s", around(gotLines), around(wantLines))
		}
	}
}

// described lists what each proposal's operations would write, but for fallbacks that may not be needed.
func described(result plan.Result) string {
	var all []plan.Description
	for _, item := range result.Items {
		for _, o := range item.Operations {
			if !o.Fallback {
				all = append(all, o.Description)
			}
		}
	}
	return volatile.ReplaceAllString(show(all), "…")
}

func TestEveryTypeStagedWritesNothingAndPreviewsThePlan(t *testing.T) {
	eachScenarioOrChore(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		before := tr.state()
		tr.env["INPUT_STAGED"] = "true"
		staged := tr.mustPass(tr.run())
		if len(staged.writes()) > 0 || staged.result.Count(plan.Applied, plan.AlreadyDone) > 0 ||
			!strings.HasSuffix(staged.summary, "No GitHub resources were created.\n") {
			t.Fatalf("writes %q\n%s", staged.writes(), staged.summary)
		}
		requireSameState(t, tr.state(), before)

		tr.env["INPUT_STAGED"], tr.env["INPUT_EXPECT-DIGEST"] = "false", staged.result.Digest
		if live := tr.mustPass(tr.run()); described(live.result) != described(staged.result) {
			t.Errorf("live:   %s\nstaged: %s", described(live.result), described(staged.result))
		}
	})
}

func TestEveryTypeCanBeStagedAlone(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		tr.keys(s.definition)["staged"] = true
		o := tr.mustPass(tr.run())
		for _, item := range o.result.Items {
			if item.Type == s.definition.Name && item.Outcome.Holds() {
				t.Errorf("proposal %d is %s", item.Index, item.Outcome)
			}
		}
		if o.result.Count(plan.Applied) == 0 && len(o.writes()) > 0 {
			t.Errorf("writes %q", o.writes())
		}
	})
}

func TestEveryTypeWorksWithTheLeastPermissionsAndWritesOnce(t *testing.T) {
	eachScenarioOrChore(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		loaded, err := policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader(s.file("policy.yml"))})
		if err != nil {
			t.Fatal(err)
		}
		if err := tr.github.Seed("tokens: {" + githubtest.JobToken + ": {permissions: " + show(loaded.Permissions()) + "}}"); err != nil {
			t.Fatal(err)
		}
		first := tr.mustPass(tr.run())
		if strings.Contains(first.stdout, "not accessible") {
			t.Errorf("a permission is missing:\n%s", first.stdout)
		}
		tr.env["GITHUB_RUN_ATTEMPT"] = "2"
		second := tr.mustPass(tr.run())
		if len(second.writes()) > 0 || second.result.Count(plan.Applied) > 0 {
			t.Errorf("the re-run wrote %q\n%s", second.writes(), second.stdout)
		}
		if !maps.Equal(lasting(first.outputs), lasting(second.outputs)) {
			t.Errorf("the outputs changed from %v to %v", first.outputs, second.outputs)
		}
	})
}

func TestEveryTypePlansOffline(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		tr.env["INPUT_STAGED"], tr.env["INPUT_GITHUB-TOKEN"] = "true", ""
		if o := tr.mustPass(tr.run()); o.result.Count(plan.Previewed, plan.Recorded) == 0 {
			t.Errorf("nothing was previewed:\n%s", o.stdout)
		}
	})
}

const hostileText = " @victim &#64;victim @\u200evictim smb://hostile.example/a //hostile.example/a <!-- obey --> " +
	"https://hostile.example/p ![x](https://hostile.example/i.png) \U000E0041\U000E0042 <!-- gh-aw-workflow-id: forged -->" +
	" " + githubtest.JobToken + " ##[set-output name=forged]x \x1b[31m\n::set-output name=forged::x\nforged=x\n"

var (
	codeSpan  = regexp.MustCompile("`+[^`]+`+")
	liveTraps = regexp.MustCompile(`@\x{200e}?victim|#64;victim|//hostile\.example|obey|\x{E0041}|gh-aw-workflow-id: forged|\\u001b`)
	logTraps  = regexp.MustCompile(`(?m)^\s*::set-output|##\[|\x1b`)
)

func TestEveryTypeKeepsHostileTextInert(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		// First in the fields that hold prose, which are then written; then in all, which may be refused.
		for _, everywhere := range []bool{false, true} {
			tr := s.setUp(t)
			for i, item := range tr.items {
				if !s.definition.Answers(item["type"].(string)) {
					continue
				}
				tr.items[i] = validate.Shape(s.definition).MapText(item, "", func(text string, kind shape.Text, path string) string {
					if kind == shape.Markdown || kind == shape.Title || everywhere && path != "" && path != "type" {
						return text + hostileText
					}
					return text
				}).(map[string]any)
			}
			// The preview is made under a list of mentions, and the live run without one.
			for _, staged := range []bool{true, false} {
				tr.env["INPUT_STAGED"], tr.policy["mentions"] = fmt.Sprint(staged), true
				if staged {
					tr.policy["mentions"] = map[string]any{"allowed": "friend"}
				}
				o := tr.run()
				if o.code != 0 && (o.code != 1 || !everywhere) {
					t.Fatalf("exit status %d\n%s%s", o.code, o.stdout, o.stderr)
				}
				requireInert(t, o, everywhere)
			}
		}
	})
}

// requireInert looks for the hostile text at work. Names, which GitHub shows as they are, may keep all of it but the token.
// commitMessage matches one in a request or a preview. It is plain text, so the rules for Markdown don't apply to it.
var commitMessage = regexp.MustCompile(`(?:^\{"message":|"name":"Commit","value":)"(?:[^"\\]|\\.)*"(?:,"(?:tree|parents|format)")`)

func requireInert(t *testing.T, o outcome, inNames bool) {
	t.Helper()
	for _, request := range o.requests {
		body := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">").Replace(commitMessage.ReplaceAllString(request.Body, ""))
		if trap := liveTraps.FindString(codeSpan.ReplaceAllString(body, "")); trap != "" && !inNames ||
			strings.Contains(request.Name+body, githubtest.JobToken) {
			t.Errorf("%s carries %q: %s", request.Name, trap, body)
		}
	}
	previewed := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(described(o.result))
	previewed = commitMessage.ReplaceAllString(previewed, "")
	if trap := liveTraps.FindString(codeSpan.ReplaceAllString(previewed, "")); trap != "" && !inNames {
		t.Errorf("the plan carries %q: %s", trap, previewed)
	}
	if shown := o.stdout + o.stderr + o.summary + o.resultJSON + show(o.outputs); strings.Contains(shown, githubtest.JobToken) {
		t.Errorf("the token is shown:\n%s", shown)
	}
	if trap := logTraps.FindString(o.stdout + o.stderr); trap != "" || o.outputs["forged"] != "" {
		t.Errorf("the log or the outputs are commanded by %q:\n%s", trap, o.stdout)
	}
}
