package finding

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// added is the diff of a new file.
func added(lines ...string) *Diff {
	return ParseDiff(fmt.Sprintf("@@ -0,0 +1,%d @@\n+%s", len(lines), strings.Join(lines, "\n+")))
}

func at(line int) Lines { return Lines{Start: line, End: line} }

// posted is a finding as a later run reads it, when GitHub calls its thread outdated.
func posted(f Finding, diff *Diff) Posted { return Read(f.Text + "\n\n" + f.Marker(diff)) }

const discarded = "The error from `Close` is discarded."

func TestFollowsCodeAcrossAPush(t *testing.T) {
	single, twins := added("a", "f.Close()", "b"), added("a", "f.Close()", "b", "c", "f.Close()", "d")
	for name, test := range map[string]struct {
		before, after      *Diff
		line               int
		resolved           bool
		matches, isChanged bool
	}{
		"moved":                          {single, added("x", "y", "f.Close()"), 3, false, true, false},
		"indented":                       {single, added("if ok {", "\tf.Close()\r", "}"), 2, true, true, false},
		"another line":                   {single, added("a", "f.Close()", "b"), 3, false, false, false},
		"edited in place":                {single, added("a", "g.Close()", "b"), 2, false, true, true},
		"edited after it was resolved":   {single, added("a", "g.Close()", "b"), 2, true, false, true},
		"fixed, and other code is wrong": {single, added("a", "check()", "b", "g.Close()"), 4, false, false, true},
		"copied":                         {single, twins, 5, false, false, false},
		"fixed, and its twin is left":    {twins, added("a", "check()", "b", "c", "f.Close()", "d"), 5, true, false, true},
		"moved past its twin":            {twins, added("c", "f.Close()", "d", "a", "f.Close()", "b"), 5, false, true, false},
		"no diff is known":               {single, nil, 2, false, false, false},
	} {
		p := posted(Finding{Lines: at(2), Text: discarded}, test.before)
		p.Resolved = test.resolved
		if got := Match([]Finding{{Lines: at(test.line), Text: discarded}}, []Posted{p}, test.after)[0] == 0; got != test.matches {
			t.Errorf("%s: matches is %v", name, got)
		}
		if got := p.Changed(test.after); got != test.isChanged {
			t.Errorf("%s: changed is %v", name, got)
		}
	}
}

func TestIDsSettleTheMatter(t *testing.T) {
	diff := added("f.Close()", "g.Close()")
	named := posted(Finding{Lines: at(1), ID: "close", Text: discarded}, diff)
	unnamed := posted(Finding{Lines: at(1), Text: discarded}, diff)
	for name, test := range map[string]struct {
		posted  Posted
		again   Finding
		matches bool
	}{
		"the same ID":             {named, Finding{Lines: at(1), ID: "close", Text: "Still so."}, true},
		"the same ID, other code": {named, Finding{Lines: at(2), ID: "close", Text: discarded}, false},
		"another ID":              {named, Finding{Lines: at(1), ID: "flush", Text: "The error from `Close` is ignored."}, false},
		"no ID this time":         {named, Finding{Lines: at(1), Text: "The error from `Close` is ignored."}, true},
		"an ID that we gave":      {unnamed, Finding{Lines: at(1), ID: unnamed.Handle(), Text: "Still so."}, true},
	} {
		if got := Match([]Finding{test.again}, []Posted{test.posted}, diff)[0] == 0; got != test.matches {
			t.Errorf("%s: matches is %v", name, got)
		}
	}
}

func TestAThreadServesOneFinding(t *testing.T) {
	diff := added("f.Close()")
	findings := []Finding{
		{Lines: at(1), Text: "The error from `Close` is discarded, so a full disk goes unnoticed."},
		{Lines: at(1), Text: discarded},
	}
	if got := Match(findings, []Posted{posted(findings[1], diff)}, diff); !slices.Equal(got, []int{-1, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestALineOutsideTheDiffIsKnownByItsPlaceInTheBase(t *testing.T) {
	p := posted(Finding{Lines: at(21), Text: discarded}, ParseDiff("@@ -1 +1,2 @@\n a\n+b"))
	grown := ParseDiff("@@ -1 +1,3 @@\n a\n+b\n+c\n@@ -8,2 +10,3 @@\n d\n+e\n f\n@@ -40 +43,2 @@\n g\n+h")
	findings := []Finding{{Text: discarded}, {Lines: at(21), Text: discarded}, {Lines: at(23), Text: discarded}}
	if got := Match(findings, []Posted{p}, grown); !slices.Equal(got, []int{-1, -1, 0}) {
		t.Errorf("got %v", got)
	}
}

// Pull requests hold markers in this form, so it must never change.
func TestReadsAStoredMarker(t *testing.T) {
	const stored = "<!-- safe-outputs-finding: v1 above=4162fddd39a3&below=6f05a3866367&code=967ea96b5931" +
		"&height=1&id=close&last=83345c7a3a64&path=a+b%2Fc.go&span=1 -->"
	diff := added("a", "f.Close()", "b")
	if got := (Finding{Path: "a b/c.go", Lines: at(2), ID: "close"}).Marker(diff); got != stored {
		t.Errorf("got %s", got)
	}
	if p := Read("Text.\n\n" + stored); p.Finding != (Finding{Path: "a b/c.go", ID: "close", Text: "Text."}) || p.Locate(diff) != at(2) {
		t.Errorf("got %+v", p)
	}
}

func TestUnchangedCodeIsFoundWhereverItMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		others := rapid.SliceOfN(rapid.SampledFrom([]string{"", "}", "a()", "b()"}), 0, 8)
		code := rapid.SliceOfN(rapid.StringMatching(`x[ -~]{0,9}`), 1, 3).Draw(t, "code")
		place := func(label string) (*Diff, Lines) {
			above := others.Draw(t, label)
			return added(slices.Concat(above, code, others.Draw(t, label))...), Lines{Start: len(above) + 1, End: len(above) + len(code)}
		}
		before, was := place("before")
		after, is := place("after")
		f := Finding{Path: rapid.String().Draw(t, "path"), Lines: was, ID: rapid.String().Draw(t, "id"), Text: discarded}
		p := posted(f, before)
		if p.Locate(after) != is || p.Changed(after) || p.Path != f.Path || p.ID != f.ID {
			t.Errorf("%+v is at %v, and not %v", p, p.Locate(after), is)
		}
		if marker := f.Marker(before); strings.Count(marker, ">") != 1 || strings.Contains(marker, "\n") {
			t.Errorf("%q is not one hidden comment", marker)
		}
	})
}
