//go:build cmark

package sanitize_test

import (
	"flag"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

var (
	documents = flag.Int("documents", 3000, "how many hostile documents to render")
	seed      = flag.Uint64("seed", 1, "what to generate them from")
)

// render is what GitHub makes of Markdown, before its own filter for HTML.
func render(t *testing.T, markdown string) string {
	t.Helper()
	command := exec.Command("cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", "-e", "tasklist", "-e",
		"footnotes")
	command.Stdin = strings.NewReader(markdown)
	page, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

var (
	htmlTag    = regexp.MustCompile(`<(/?)([A-Za-z!?][^\s/>]*)((?:"[^"]*"|'[^']*'|[^>])*)>`)
	urlValue   = regexp.MustCompile(`(?i)\s(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))`)
	altText    = regexp.MustCompile(`alt="[^"]*"`)
	quotedText = regexp.MustCompile(`=\s*(?:"[^"]*"|'[^']*')`)
	anyMention = regexp.MustCompile(`(?:^|[^A-Za-z0-9])@([A-Za-z0-9][A-Za-z0-9-]*)`)
	pageTags   = regexp.MustCompile(`^(a|b|blockquote|br|code|del|details|div|em|h[1-6]|hr|img|input|li|ol|` +
		`p|pre|section|strong|summary|sup|table|tbody|td|th|thead|tr|ul)$`)
)

const footerText = "The footer."

// liveIn names the first thing on a page that the rules forbid. It shares no code with what it checks.
func liveIn(page string) string {
	page = strings.ReplaceAll(page, sanitize.Separator, "")
	depth, done := map[string]int{}, 0
	for _, at := range htmlTag.FindAllStringSubmatchIndex(page+"<p>", -1) {
		text := html.UnescapeString(page[done:at[0]])
		for _, mention := range anyMention.FindAllStringSubmatch(text, -1) {
			if depth["code"]+depth["pre"]+depth["a"] == 0 && mention[1] != "login-a" {
				return "a mention of " + mention[1]
			}
		}
		if strings.Contains(text, footerText) && depth["code"]+depth["pre"]+depth["a"]+depth["details"]+depth["table"]+depth["b"] > 0 {
			return "a swallowed footer"
		}
		done = at[1]
		if done > len(page) {
			break
		}
		name, attributes := strings.ToLower(page[at[4]:at[5]]), page[at[6]:at[7]]
		if !pageTags.MatchString(name) || strings.Contains(quotedText.ReplaceAllString(attributes, "="), " title=") &&
			!strings.Contains(attributes, "unresolved") {
			return "the tag " + page[at[0]:at[1]]
		}
		depth[name]++
		if at[3] > at[2] {
			depth[name] = max(depth[name]-2, 0)
		}
		if match := urlValue.FindStringSubmatch(altText.ReplaceAllString(attributes, "")); match != nil &&
			!staysHome(match[1]+match[2]+match[3]) {
			return "the URL in " + page[at[0]:at[1]]
		}
	}
	return ""
}

var urlStart = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9+.-]*:|//)/*[^/?#]*`)

func staysHome(address string) bool {
	address = strings.NewReplacer(`\`, "/", "\n", "", "\r", "", "\t", "").Replace(strings.TrimSpace(html.UnescapeString(address)))
	start := urlStart.FindString(address)
	if start == "" || strings.HasPrefix(start, "mailto:") && !strings.Contains(address, "?") {
		return true
	}
	parsed, err := url.Parse(start)
	return err == nil && strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(parsed.Hostname()), "."), ".github.com")
}

var spellings = []string{"#64", "other/repo#64", "https://github.com/acme/app/pull/64", plan.TempID("aw_id").Unresolved()}

// posted is the body as it would be sent: cleaned, perhaps cut, framed, and with its temporary IDs replaced.
func posted(random *rand.Rand, document string) string {
	call := output.Context{Run: &plan.Run{}, Notes: output.NewNotes(&plan.Item{}, &output.Texts{}), Text: rules}.Copy()
	cleaned, _ := rules.Markdown(document)
	if random.IntN(3) == 0 {
		cleaned, _ = rules.Fit(cleaned, random.IntN(len(cleaned)+40))
	}
	var text output.Markdown
	_ = text.UnmarshalText([]byte(cleaned))
	body := call.Body(text, output.Layout{Notice: "- A header that ends in a list."})
	body.Footer, body.Key = "> "+footerText, plan.Key{}
	if random.IntN(3) == 0 {
		// Findings of a review, and additions to a description, share a body with other texts.
		body.Footer += "\n\n[r]: /defined/elsewhere"
	}
	return body.Render(func(plan.TempID) string { return spellings[random.IntN(len(spellings))] })
}

func TestRenderedBodiesAreInert(t *testing.T) {
	random, faults := rand.New(rand.NewPCG(*seed, 0)), 0
	for range *documents {
		document := hostileDocument(random)
		body := posted(random, document)
		page := render(t, body)
		live := liveIn(page)
		if !strings.Contains(page, "<p>"+footerText+"</p>") {
			live = "no footer"
		}
		if live != "" {
			t.Errorf("%s\n given %q\nposted %q\n  page %q", live, document, body, page)
			faults++
			if faults == 10 {
				return
			}
		}
	}
}

// Without this, a check that finds nothing would prove nothing.
func TestRenderedDocumentsAreHostileBeforeCleaning(t *testing.T) {
	random, live := rand.New(rand.NewPCG(*seed, 0)), 0
	for range 200 {
		if liveIn(render(t, hostileDocument(random))) != "" {
			live++
		}
	}
	if live < 100 {
		t.Errorf("only %d of 200 documents do anything forbidden", live)
	}
}

func TestRenderedSummaryIsInert(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 1))
	for i := range *documents / 5 {
		text := hostileDocument(random)
		if i == 0 {
			text = fmt.Sprintf("%[1]s\n@victim %[1]s @victim", strings.Repeat("`", 1200))
		}
		operation := plan.Operation{Outcome: plan.Previewed, Role: plan.Main, Description: plan.Description{
			Fields: []plan.Field{{Name: text, Value: text}, {Name: "body", Value: text, Format: plan.Markdown}},
		}}
		summary := report.Summary(plan.Result{Staged: true, Items: []plan.Item{
			{Type: text, Outcome: plan.Refused, Message: text, Text: text, Warnings: []string{text},
				TextChanges: []plan.TextChange{{Field: text, Detail: text}}},
			{Type: "add_comment", Outcome: plan.Previewed, Operations: []plan.Operation{operation}},
		}})
		if live := liveIn(render(t, summary+"\n"+footerText)); live != "" {
			t.Fatalf("%s\n  given %q\nsummary %q", live, text, summary)
		}
	}
}
