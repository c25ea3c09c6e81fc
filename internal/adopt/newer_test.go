package adopt

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestNewerStepsAreKnown(t *testing.T) {
	adopted := string(mustAdopt(t, "checkouts", read(t, "checkouts"+lockSuffix), "acme/tool@v1", "").Content)
	var names []string
	for _, match := range regexp.MustCompile(`- name: (.*)`).FindAllStringSubmatch(adopted, -1) {
		names = append(names, match[1])
	}
	const want = "Derive GitHub App owner, Generate GitHub App token, Process Safe Outputs, Upload Safe Outputs Items"
	if strings.Join(names, ", ") != want || !strings.Contains(adopted, "path: "+resultsFolder) {
		t.Errorf("want the steps %s, and got:\n%s", want, adopted)
	}
}

func TestHeaderListsTheAction(t *testing.T) {
	lock := read(t, "checkouts"+lockSuffix)
	before, _, _ := strings.Cut(lock, "name:")
	for _, action := range []string{"acme/tool@v1", "acme/tool@v1", "acme/tool@v2"} {
		lock = string(mustAdopt(t, "checkouts", lock, action, "").Content)
		want := strings.Replace(before, "#   - actions/checkout", "#   - "+action+"\n#   - actions/checkout", 1)
		if header, _, _ := strings.Cut(lock, "name:"); header != want {
			t.Errorf("with %s, the header is:\n%s", action, header)
		}
	}
}

func TestTargetWarnings(t *testing.T) {
	const schedule = "  schedule:\n    - cron: \"0 6 * * 1\"\n"
	for _, v := range []variant{
		{"checkouts", schedule, schedule, `^The target of add-comment .* no event .* set target: "\*"`},
		{"checkouts", schedule, "  issues:\n", "^$"},
		{"checkouts", schedule, "  workflow_call:\n", "^$"},
		{"checkouts", schedule, schedule + "  issues:\n", "a run that schedule starts has none"},
		{"checkouts", "      aw_context:\n        type: string\n", "      number: {}\n  issues:\n", "schedule or workflow_dispatch starts"},
		{"checkouts", `"add_comment":{"max":1}`, `"add_comment":{"target":"*"}`, "^$"},
	} {
		result, err := v.adopt(t)
		got := regexp.MustCompile(`(?m)^The target of.*`).FindString(strings.Join(result.Notes, "\n"))
		if err != nil || !regexp.MustCompile(v.want).MatchString(got) {
			t.Errorf("%q: got %q, %v", v.new, got, err)
		}
	}
}

func jobFor(lock string) (Result, error) {
	action, _ := ParseAction("acme/tool@v1")
	return Job("checkouts"+lockSuffix, Options{Action: action, ReadFile: func(path string) ([]byte, error) {
		if strings.HasSuffix(path, lockSuffix) {
			return []byte(lock), nil
		}
		return []byte("---\nsafe-outputs:\n  max-bot-mentions: 1\n---\n"), nil
	}})
}

func TestOwnJob(t *testing.T) {
	lock := read(t, "checkouts"+lockSuffix)
	result, err := jobFor(lock)
	if err != nil {
		t.Fatal(err)
	}
	got := "# " + strings.Join(result.Notes, "\n# ") + "\n" + string(result.Content)
	if *update {
		if err := os.WriteFile("testdata/own_job.golden", []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got != read(t, "own_job.golden") {
		t.Errorf("the job differs from own_job.golden:\n%s", got)
	}

	// The compiler adds the job, and joins the two conditions.
	_, job, _ := strings.Cut(got, "  "+ownJobName)
	compiled := strings.Replace(lock, "== 'success'\n", "== 'success' && (false)\n", 1) + "  " + ownJobName + job
	if _, err := adoptText("checkouts", compiled, "acme/tool@v1", "", nil); !errors.Is(err, ErrOwnJob) {
		t.Errorf("adopting the compiled workflow gives %v", err)
	}
}

func TestOwnJobVariants(t *testing.T) {
	lock := read(t, "checkouts"+lockSuffix)
	for _, v := range []variant{
		{"", "      GH_AW_DETECTION_CONCLUSION", "      OTHER", "GH_AW_DETECTION_CONCLUSION: success"},
		{"", "Build checkout manifest for safe-outputs handlers", "Filter", `its step "Filter" would no longer run`},
		{"", "  conclusion:\n    needs: safe_outputs\n    if: always()", "  deploy:\n    needs: safe_outputs", "its job deploy needs"},
		{"", "  workflow_dispatch:", "  workflow_call:", "it is a reusable workflow"},
		{"", `{"max":1},`, `{"target":"${{ needs.a.outputs.n }}"},`, "an expression in add-comment.target that only the runner"},
		{"", `{"max":1},`, `{"target":"${{ github.event.number }}"},`, "policy-file"},
	} {
		result, err := jobFor(strings.Replace(lock, v.old, v.new, 1))
		if got := fmt.Sprint(string(result.Content), err); !strings.Contains(lock, v.old) || !regexp.MustCompile(v.want).MatchString(got) {
			t.Errorf("%q: got %s", v.new, got)
		}
	}
}
