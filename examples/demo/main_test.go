package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestDemoSucceedsThenRefusesOnOneScreen(t *testing.T) {
	var out strings.Builder
	if err := demo(&out); err != nil {
		t.Fatal(err)
	}
	want := `(?s)previewed +add_comment.*status 0\. GitHub got 0 writes\. Comments on #7: 0` +
		`.*applied +add_comment.*status 0\. GitHub got 2 writes\. Comments on #7: 1\. Its labels: needs-triage, bug, area/ui` +
		`.*already-done +add_comment.*status 0\. GitHub got 0 writes\. Comments on #7: 1` +
		`.*refused +close_issue.*status 1\. GitHub got 0 writes.*#470 is open`
	if !regexp.MustCompile(want).MatchString(out.String()) || strings.Count(out.String(), "\n") > 30 {
		t.Error(out.String())
	}
}
