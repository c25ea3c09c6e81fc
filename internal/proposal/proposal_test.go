package proposal

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	first  = `{"type": "add_comment", "body": "Привет 👩‍💻"}`
	second = `{"type": "add_labels", "labels": ["bug"]}`
)

func read(text string) ([]Proposal, error) { return Read(strings.NewReader(text)) }

func TestEveryFormGivesTheSameProposals(t *testing.T) {
	envelope := "{\"items\": [\n" + first + ",\n" + second + "\n], \"errors\": []}\n"
	want, err := read(envelope)
	if err != nil || len(want) != 2 || want[0].Fields["body"] != "Привет 👩‍💻" {
		t.Fatal(want, err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(envelope, "\n", "\r\n"))
	for name, text := range map[string]string{
		"array": "[" + first + "," + second + "]", "lines": first + "\n" + second,
		"blank lines and CRLF": "\r\n" + first + "\r\n\r\n" + second + "\r\n",
		"BOM":                  "\ufeff" + envelope, "UTF-16": utf16, "fence": "```json\n" + envelope + "```",
		"fenced lines":     "~~~\r\n" + first + "\r\n" + second + "\r\n~~~\r\n",
		"fence amid prose": "Here they are:\n\n```json\n" + envelope + "```\n\nDone.",
		"objects in a row": strings.ReplaceAll(first+"\n"+second, ", ", ",\n  "),
	} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
	for _, text := range []string{first, `{"items": ` + first + `}`} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want[:1]) {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
}

func TestNoCutOfADocumentPasses(t *testing.T) {
	for _, whole := range []string{
		"{\"items\": [\n" + first + ",\n" + second + "\n]}", "[\n" + first + ",\n" + second + "\n]",
		"{\n\"items\":\n[\n" + second + "\n]\n}",
		"{\"errors\": []\n,\"items\": [\n" + second + "\n]}", "```json\n" + first + "\n" + second + "\n```",
	} {
		for end := range len(whole) {
			if got, err := read(whole[:end]); err == nil {
				t.Errorf("%q gave %v", whole[:end], got)
			}
		}
	}
}

func TestBrokenFilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "it is empty",
		"{\"items\": [\n  {\"type\": \"no":     "cut off at line 2, column 15",
		"{\"items\": [\n  {\"type\": x}]}":     "line 2, column 12",
		"Hi.\n```\n[{\"type\": 1,}]\n```":      "line 3, column 13",
		"null":                                 "expected",
		`{"outputs": []}`:                      "expected",
		`{"items": null}`:                      `"items" is not a list`,
		`{"items": [], "Items": []}`:           "duplicates",
		"{\"items\": [\"caf\xe9\"]}":           "not UTF-8",
		"```\n[]\n```\n```\n[]\n```":           "more than one Markdown fence",
		strings.Repeat("[", 65):                "64 levels",
		first + "\n" + strings.Repeat("[", 99): "64 levels",
		strings.Repeat("{}\n", 5001):           "5,000 proposals",
		"[" + strings.Repeat("0,", 250_000):    "250,000 JSON values",
		strings.Repeat(" ", MaxFileSize+1):     "32 MiB",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %q", text, err, want)
		}
	}
}

func TestOneBadEntryLeavesTheOthers(t *testing.T) {
	for entry, want := range map[string]string{
		`{"type": "noop", "repo": "a", "repo": "b"}`:                         "duplicates",
		`{"type": "noop", "inputs": {"ask": 1, "aſK": 2}}`:                   "duplicates",
		`{"type": "noop", "n": 1e9999999}`:                                   "a number is over the limit",
		`{"type": "noop", "body": "` + strings.Repeat("x", MaxText+1) + `"}`: "1 MiB",
	} {
		for _, text := range []string{"[" + entry + "," + second + "]", entry + "\n" + second} {
			if got, err := read(text); err != nil || len(got) != 2 || !strings.Contains(got[0].Fault, want) || got[1].Fault != "" {
				t.Errorf("%.60q: %v", text, err)
			}
		}
	}
	got, err := read(`{"type": "noop", "message": "cut` + "\n" + second + "\n\n{oops}\n")
	if err != nil || len(got) != 3 || !strings.HasPrefix(got[0].Fault, "Line 1") || got[1].Type != "add_labels" ||
		!strings.HasPrefix(got[2].Fault, "Line 4") {
		t.Error(got, err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		first, first + "\n{\n" + second, `{"items": [` + second + `], "errors": ["x", {}]}`, "```\n[1e5, null]\n```", "\xff\xfe[\x00]\x00",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		proposals, err := read(text)
		if err != nil {
			return
		}
		// What was read without a fault reads the same once it is written out again.
		for _, proposal := range proposals {
			if proposal.Fault != "" || proposal.Lost {
				continue
			}
			proposal.Fields["type"] = proposal.Type
			encoded, err := json.Marshal([]any{proposal.Fields})
			delete(proposal.Fields, "type")
			again, errAgain := read(string(encoded))
			if err != nil || errAgain == nil && again[0].Fault == "" && !reflect.DeepEqual(again[0], proposal) {
				t.Fatalf("%v became %v (%v)", proposal, again, err)
			}
		}
	})
}
