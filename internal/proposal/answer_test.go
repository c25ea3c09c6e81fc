package proposal_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

var comment = proposal.Form{
	Type: "add_comment", Text: "body",
	Has:    func(field string) bool { return field == "body" || field == "item_number" },
	IsType: func(name string) bool { return name == "add_comment" },
}

func fenced(text string) string { return "```json\n" + text + "\n```\n" }

// bodyOf requires one comment.
func bodyOf(t rapid.TB, answer string) string {
	read, err := proposal.ReadAnswer(strings.NewReader(answer), comment)
	if err != nil || len(read) != 1 || read[0].Type != comment.Type {
		t.Fatalf("%q gives %+v, %v", answer, read, err)
	}
	body, _ := read[0].Fields["body"].(string)
	return body
}

func TestAnswerThatOnlyShowsJSONIsText(t *testing.T) {
	for _, answer := range []string{
		"Set this:\n\n" + fenced(`{"type": "module", "body": "x"}`) + "\nThen build.",
		"Send this:\n" + fenced(`{"body": "x", "status": 200}`),
		"It returns:\n" + fenced(`[]`),
		"This is broken:\n" + fenced(`{"body": `),
		fenced(`{"body": "one"}`) + fenced(`{"body": "two"}`),
		"```go\nfunc main() {}\n```",
		"[ ] Add a test",
		"{{ name }} is never filled in.",
	} {
		if body := bodyOf(t, answer); body != answer {
			t.Errorf("%q becomes %q", answer, body)
		}
	}
}

func TestBrokenAnswerIsNeverText(t *testing.T) {
	for _, answer := range []string{
		`{"body": "Cut`, "{", `[{"body": "x"},`, `{'body': 'x'}`, fenced(`{"body": }`), "```json\n{\"body\": \"Cut",
	} {
		if read, err := proposal.ReadAnswer(strings.NewReader(answer), comment); err == nil {
			t.Errorf("%q gives %+v", answer, read)
		}
	}
}

func TestEveryFormOfAnAnswerGivesItsBody(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := "A" + strings.ReplaceAll(rapid.String().Draw(t, "body"), "\x00", "")
		quoted, _ := json.Marshal(body)
		fields, whole := `{"body": `+string(quoted)+`}`, `{"items": [{"type": "add_comment", "body": `+string(quoted)+`}]}`
		for _, answer := range []string{
			body, fields, "\ufeff" + fields, fenced(fields), "Here:\r\n" + fenced(fields), whole, "So:\n" + fenced(whole),
		} {
			if got := bodyOf(t, answer); got != body {
				t.Fatalf("%q gives %q", answer, got)
			}
		}
	})
}
