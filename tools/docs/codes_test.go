package main

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func sourceWith(statements string) fstest.MapFS {
	return fstest.MapFS{
		"internal/plan/plan.go": {Data: []byte(`package plan; const Blocked, CodeShared = "blocked", "shared"`)},
		"pkg/a/a.go": {Data: []byte(`package a; import "` + module + `internal/plan"; const own = "own"
			func f() {` + statements + `}`)},
		"pkg/a/a_test.go": {Data: []byte(`package a; import "` + module + `internal/plan"; var _ = plan.Fail("in-a-test", "")`)},
	}
}

func TestEveryFormOfCodeIsFound(t *testing.T) {
	got, err := findCodes(sourceWith(`
		plan.Refuse("literal", "")
		plan.Skip(own, "")
		plan.Fail(own, "")
		plan.Fail(earlier.Code, "")
		t.Skip("not-a-code")
		_ = plan.StepResult{Outcome: plan.Blocked, Code: plan.CodeShared}
		c.Item.Code, c.Item.Message = "assigned", "words"`))
	want := uses{"literal": {plan.Refused}, "own": {plan.Skipped, plan.Failed}, "shared": {plan.Blocked}, "assigned": {plan.Previewed}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestAComputedCodeIsNotPassedOver(t *testing.T) {
	_, err := findCodes(sourceWith(`plan.Refuse(noun+"-not-allowed", "")`))
	if err == nil || !strings.Contains(err.Error(), "pkg/a/a.go:2") {
		t.Errorf("got %v, want the place of the code", err)
	}
}

func TestTheTableMustMatchTheSource(t *testing.T) {
	const entry = "{meaning: It is so., remedy: Mend it.}"
	for table, want := range map[string]string{
		"[{codes: {}}]": "used has no entry",
		"[{codes: {used: " + entry + ", gone: " + entry + "}}]":            "gone, which the source doesn't use",
		"[{codes: {used: " + entry + "}}, {codes: {used: " + entry + "}}]": "used twice",
		"[{codes: {used: {meaning: It is so.}}}]":                          "the remedy of used",
	} {
		if _, err := readTopics([]byte(table), uses{"used": {plan.Refused}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", table, err, want)
		}
	}
}
