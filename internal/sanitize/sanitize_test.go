package sanitize_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

const runToken = "run-token-0123456789abcdef"

var rules = sanitize.Rules{
	Domains: []string{"docs.example.com", "github.com"}, Mentions: []string{"login-a", "Mira"}, MaxMentions: 50,
	MaxClosing: 10, Commands: []string{"lgtm"}, Secrets: sanitize.Secrets{runToken},
}

// ticks lets a test write ´ for the backtick, which a raw string can't hold.
func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

var harmless = []string{
	"´´´suggestion\n    @Cached(ttl = 5)\n    Map<String, List<T>> load() { // http://localhost:9000/x?a=1&amp;b={{ name }}\n´´´",
	"Run ´npm i @scope/pkg´ first, or ´´a ´ @b´´.",
	"~~~mermaid\ngraph TD; A-->B; click A \"https://other.example\"\n~~~\n",
	"´´´´md\n´´´\n@inner\n´´´\n´´´´",
	"Text\n\n    @Indented <code> https://other.example\n",
	"- item\n\n  ´´´\n  @in <list>\n  ´´´\n> ´´´\n> @in <quote>\n> ´´´",
	"1.\tstep\n\n\t´´´\n\t@tabbed\n\t´´´\r\n\r\nCRLF\r\n",
	"if a < b && c > d, write to team@example.com or <team@example.com>, pin tool@v4, set {{ name }} and ${{ x }}",
	"Ошибка в парсере. Καλημέρα. エラー（重大）！ x² ½ ﬁ 5 µs",
	"👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F 葛\U000E0100",
	"می\u200cخواهم کتاب\u200cها، שלום C++\u200e, क्\u200dष, ภาษา\u200bไทย",
	"[a](https://docs.example.com/x) ![b](https://EU.docs.example.com:8443/i.png) [c](docs/x.md) [d](#top) [e](../a_(b))",
	"See https://github.com/acme/app/pull/1, <https://github.com/a>, (https://docs.example.com/@b?c[]=d) and **https://github.com**.",
	"[https://github.com/a](https://github.com/a) [![badge](https://github.com/b.svg)](https://github.com/c)",
	"[text][ref] and [ref], [´Vec´]\n\n[ref]: https://github.com/x\n[´vec´]: /v",
	"A note[^1] on [^a-z].\n\n[^1]: Here.",
	"<details open>\n<summary><b>More</b></summary>\n\n´´´\n@x\n´´´\n\n</details>\n\n<kbd>Ctrl</kbd><br><img " +
		"src=\"https://github.com/i.png\" alt=\"An image\" width=\"40\">",
	"<table><tr><td>a<td><code>@b</code></table>\n\n<pre>\n@Override\n\n</pre>",
	"| a | b |\n|---|:-:|\n| ´@x \\| y´ | @login-a |\n",
	"@login-a, @MIRA and _@mira_ fixes #1, see other/lib#2 and #aw_plan ![x](#aw_img)",
	"/lgtm\n/usr/bin/env is missing\n/index.html too, and/or /deploy\n> /quoted",
	"- [ ] todo\n- [x] done\n\nHeading\n===\n\n***\n\n> [!NOTE]\n> it's 5´ tall",
	"List<? extends T> and a <- b <= c <3, a[i](x + 1), &copy; &amp; AT&T",
	"Markers start with ´<!-- gh-aw-´ or ´<!-- safe-outputs-´, end with ´-->´, and so on",
	"By helper[bot] <123+helper[bot]@users.noreply.github.com>, or 123+helper[bot]@users.noreply.git.example.com",
	"[*](#note) <a href=\"/x\"><img src=\"/i.png\" alt=\"Two words\" width=50%></a> [´a´](/y) new int[]() <span lang=\"pt-BR\">oi</span>",
	"<a href=\"/x\">\n\nA label\n\n</a>",
	// What gh-aw leaves behind.
	"´@zed´ ´´@zed´´ ´/triage´ (other.test/redacted) [see]((other.test/redacted) (www[.]other.test/redacted) $\\{\\{ x }} List(int) " +
		"\\<%= ´closes #2´",
	"ghp_" + strings.Repeat("x", 36) + " AKIAIOSFODNN7EXAMPLE task-" + strings.Repeat("a", 48),
}

func TestHarmlessTextIsUnchanged(t *testing.T) {
	for _, text := range harmless {
		if got, changes := rules.Markdown(ticks(text)); got != ticks(text) || changes != nil {
			t.Errorf("%q\nbecame %q by %v", ticks(text), got, changes)
		}
	}
}

var mended = []struct{ rule, given, want string }{
	{"mention", "ping @login-a and @login-b.", "ping @login-a and ´@login-b´."},
	{"mention", "update @scope/pkg, not @login-a/team", "update ´@scope/pkg´, not ´@login-a/team´"},
	{"mention", `&#64;b &commat;c \@d @&#101; @login-a&#98;`, "´@b´ ´@c´ ´@d´ ´@e´ ´@login-ab´"},
	{"mention", "@\u200eb @<!-- -->c @&#8203;d", "´@b´ ´@c´ ´@d´"},
	{"mention", "a ´ b @c", "a \\´ b ´@c´"},
	{"mention", "´x´@b´y´ @c@d", "´x´ ´@b´ ´y´ ´@c´ ´@d´"},
	{"mention", "| a | b |\n|-|-|\n| ´x | @y´ |", "| a | b |\n|-|-|\n| ´x | ´@y´ \\´ |"},
	{"mention", "https://github.com/´ @b ´", "https://github.com/´ ´@b´ \\´"},
	{"mention", "<div>´@b´ &#64c</div>", "<div>´<code>@b</code>´ <code>@c</code></div>"},
	{"mention", "[@https://github.com", "[´@´https://github.com"},
	{"link", "[[r]](https://github.com)´@b´", "[r] (´https://github.com´)´@b´"},
	{"mention", "x @<td>b</td>", "x ´@´<td>b</td>"},
	{"ambiguous", "´´ ´a´ ´@b´", "\\´\\´ ´a´ ´@b´"},
	{"ambiguous", "[^´@b´]", "\\[^´@b´]"},
	{"link", "[b](https://news.example.org/y) now", "b (´https://news.example.org/y´) now"},
	{"link", "(see https://a.example/p_(1)), www.b.example.", "(see ´https://a.example/p_(1)´), ´www.b.example´."},
	{"link", "<https://a.example> smb://b.example/a //c.example/a", "´https://a.example´ ´smb://b.example/a´ ´//c.example/a´"},
	{"link", "https://github.com@a.example https://github.com.a.example https://notgithub.com",
		"´https://github.com@a.example´ ´https://github.com.a.example´ ´https://notgithub.com´"},
	{"link", `[a](//a.example) [b](/\a.example) [c](javascript:x) [d](&#104;ttps://a.example) [e](mailto:a@b.c)`,
		`a (´//a.example´) b (´/\a.example´) c (´javascript:x´) d (´&#104;ttps://a.example´) e (´mailto:a@b.c´)`},
	{"link", "[a][r]\n\n[r]:\n https://a.example", "[a][r]\n\n\\[r]:\n ´https://a.example´"},
	{"link", `<a href="https://a.example">b</a>`, `&lt;a href="´https://a.example´">b&lt;/a>`},
	{"image", "![](https://a.example/p.png) ![alt](data:image/png;base64,AA)",
		"´https://a.example/p.png´ alt (´data:image/png;base64,AA´)"},
	{"link", "[[r]](/a/@b) [c][d](/e/@f) [[g] h](/i) [j](/k/@l)", "[r] (´/a/@b´) [c]d (´/e/@f´) [[g] h](/i) [j](/k/@l)"},
	{"image", `x <img src=//a.example/p>`, `x &lt;img src=//a.example/p>`},
	{"hidden", "a\U000E0041\U000E0042b\u202ec\u200bd \x1b[31mred\x1b[0m\x00 😀\ufe01\ufe02\ufe03\U000E0100", "abcd red 😀\ufe01\ufe02"},
	{"hidden", "🏴\U000E0068\U000E0069\U000E007F &#xE0041;", "🏴 "},
	{"hidden", "a<!-- b -->c\n\n<!-- d\n\ne -->\nf", "ac\n\n\nf"},
	{"hidden", `[a](https://github.com "psst") <b title="psst" style="x">c</b>`, "[a](https://github.com) <b>c</b>"},
	{"hidden", "a\n\n[//]: # (psst)\n[^n]: psst", "a\n\n\n\\[^n]: psst"},
	{"hidden", "| a |\n|-|\n| b | psst |", "| a |\n|-|\n| b \\| psst |"},
	{"hidden", "<b alt=\"a\n/lgtm\n\">b</b> <i class=\"do it\" id=now align=\"and this\" lang=approve>c</i>", "<b>b</b> <i>c</i>"},
	{"hidden", "a[](<#do it>)[&nbsp;](/x)[<b></b>](/y)[**&emsp;**](/z)[][r]\n\n[r]: #now", "a&nbsp;<b></b>**&emsp;**\n\n"},
	{"hidden", "a<a href=\"#do it\"></a><a name=now> <br></a>\n\n<a href=/x>\n\n</a>", "a <br>\n\n\n\n"},
	{"image", "![](<#do it>)", "´#do it´"},
	{"command", "<img src=/i alt=\"a\n/deploy\n\"> [b](\n/close\n) [r]\n\n[r]:\n /merge",
		"<img src=/i alt=\"a /deploy\n\"> [b]( /close\n) [r]\n\n[r]: /merge"},
	{"marker", "´<!-- gh-aw-island-end:´, then ´-->´, or ´x [gh-aw-id]: # \"a\"´, and so on",
		"´<!-- gh-aw-island-end :´, then ´-->´, or ´x ´, and so on"},
	{"html", "List<T>, Set<S>, Map<?, ?> and vector<std::string>", "List&lt;T>, Set&lt;S>, Map&lt;?, ?> and vector&lt;std::string>"},
	{"html", "<script>\nx\n</script>\n\na <!-- b\n\n</details>", "&lt;script>\nx\n&lt;/script>\n\na &lt;!-- b\n\n&lt;/details>"},
	{"html", "Use a <details> tag", "Use a &lt;details> tag"},
	{"unclosed", "´´´´go\n@x\n´´´", "´´´´go\n@x\n´´´\n´´´´"},
	{"unclosed", "<details><summary>a</summary>\n\n<table><tr><td>b",
		"<details><summary>a</summary>\n\n<table><tr><td>b\n\n</table></details>"},
	{"command", "/deploy now\n  /close\n/lgtm", "´/deploy´ now\n  ´/close´\n/lgtm"},
	{"marker", "a<!-- gh-aw-workflow-id: x -->\n´´´\n<!-- safe-outputs-key: v1.a.b -->\n[gh-aw-workflow-call-id]: # \"x\"\n´´´",
		"a\n´´´\n\n\n´´´"},
	{"marker", "´<!-- gh-<!-- gh-aw-a -->aw-b -->´ gh-aw-workflow-id: x", "´…´ gh-aw-workflow-id : x"},
	{"marker", "´´´gh-aw-comment-memory:a\n´´´\n@#aw_a (unresolved reference)", "´´´gh-aw-comment-memory :a\n´´´\n@#aw_a (unresolved)"},
	{"marker", "> - [x] expires on Jan 1, 2020, 1:00 AM UTC", "> - [ ] expires on Jan 1, 2020, 1:00 AM UTC"},
	{"secret", "´" + runToken + "´ run-to\u200bken-0123456789abcdef run\\-token&#45;0123456789abcdef",
		"´***REDACTED***´ ***REDACTED*** ***REDACTED***"},
}

func TestOffendingSpansAreMended(t *testing.T) {
	for _, c := range mended {
		got, changes := rules.Markdown(ticks(c.given))
		if got != ticks(c.want) || !hasRule(changes, c.rule) {
			t.Errorf("%q\n got %q by %v\nwant %q by %s", ticks(c.given), got, changes, ticks(c.want), c.rule)
		}
	}
}

func hasRule(changes []sanitize.Change, rule string) bool {
	for _, change := range changes {
		if change.Rule == rule && change.Count > 0 {
			return true
		}
	}
	return false
}

func TestChangesAreCountedAndNamed(t *testing.T) {
	_, changes := rules.Markdown("@b @c @b [x](https://a.example/p?q) \U000E0041\U000E0042")
	want := []sanitize.Change{
		{Rule: "hidden", Count: 2}, {Rule: "mention", Count: 3, Detail: "b, c"}, {Rule: "link", Count: 1, Detail: "a.example"},
	}
	if !reflect.DeepEqual(changes, want) {
		t.Errorf("got %v", changes)
	}
}

func TestLimitsOfThePolicy(t *testing.T) {
	only := func(repo string) bool { return repo == "" || repo == "acme/app" }
	for _, c := range []struct {
		rules       sanitize.Rules
		given, want string
	}{
		{sanitize.Rules{Mentions: []string{"a", "b"}, MaxMentions: 1}, "@b @a @B", "@b ´@a´ @B"},
		{sanitize.Rules{MayReference: only}, "#1 acme/app#2 (other/lib#3) GH-4 #fff C#5", "#1 acme/app#2 (´other/lib#3´) GH-4 #fff C#5"},
		{sanitize.Rules{MayReference: func(string) bool { return false }}, "#1 gh-2 #aw_x &#35;3", "´#1´ ´gh-2´ #aw_x ´#3´"},
		{sanitize.Rules{MaxClosing: 1}, "Fixes #1, closed: a/b#2, **fix** #3, resolves #aw_x, prefix #4",
			"Fixes #1, closed: ´a/b#2´, **fix** ´#3´, ´resolves´ #aw_x, prefix #4"},
		{sanitize.Rules{Domains: []string{"github.com"}}, "closes https://github.com/a/b/issues/1",
			"´closes´ https://github.com/a/b/issues/1"},
		{sanitize.Rules{Domains: []string{"github.com"}},
			"fixes [#1](https://github.com/a/b/issues/1), <b>fixes</b> #2, fixes https://github.com/a/b/pull/3",
			"´fixes´ [#1](https://github.com/a/b/issues/1), <b>fixes</b> ´#2´, ´fixes´ https://github.com/a/b/pull/3"},
		{sanitize.Rules{Domains: []string{"*"}},
			"https://a.example [b](https://b.example) http://c.example ![d](https://d.example) [e](https://x@e.example)",
			"https://a.example [b](https://b.example) ´http://c.example´ d (´https://d.example´) e (´https://x@e.example´)"},
		{sanitize.Rules{Domains: []string{"*"}}, "![a][r] ![b][other]\n\n[r]: https://a.example",
			"[a][r] !\\[b][other]\n\n[r]: https://a.example"},
		{sanitize.Rules{LinkDomains: []string{"a.example"}}, "[a](https://a.example) ![b](https://a.example) ![c][other]",
			"[a](https://a.example) b (´https://a.example´) !\\[c][other]"},
		{sanitize.Rules{Domains: []string{"githubusercontent.com"}}, "![a](https://camo.githubusercontent.com/1)",
			"a (´https://camo.githubusercontent.com/1´)"},
		{sanitize.Rules{Domains: []string{"*.a.example"}}, "https://a.example https://b.a.example",
			"https://a.example https://b.a.example"},
	} {
		if got, _ := c.rules.Markdown(ticks(c.given)); got != ticks(c.want) {
			t.Errorf("%q\n got %q\nwant %q", c.given, got, ticks(c.want))
		}
	}
}

func TestTextThatNeverSettlesIsShownAsCode(t *testing.T) {
	onion := "@b " + strings.Repeat("<!", 40) + "<!---->" + strings.Repeat("---->", 40) + "\U000E0041"
	got, changes := rules.Markdown(onion)
	if want := "```text\n" + strings.TrimSuffix(onion, "\U000E0041") + "\n```"; got != want || !hasRule(changes, "ambiguous") {
		t.Errorf("got %q by %v", got, changes)
	}
}

func TestOtherKindsOfText(t *testing.T) {
	const given = " List<T> @login-a\r\n´@b´ https://a.example\U000E0041 <!-- gh-aw-x --><!-- c -->" + runToken + "\n"
	for name, c := range map[string]struct {
		clean func(string) (string, []sanitize.Change)
		want  string
	}{
		"title": {rules.Title, "List<T> ´@login-a´ ´@b´ ´https://a.example´ ***REDACTED***"},
		"plain": {rules.Plain, "List<T> @login-a ´@b´ https://a.example <!-- c -->***REDACTED***"},
		"code":  {rules.Code, " List<T> @login-a\r\n´@b´ https://a.example\U000E0041 <!-- c -->***REDACTED***\n"},
	} {
		if got, changes := c.clean(ticks(given)); got != ticks(c.want) || !hasRule(changes, "secret") || !hasRule(changes, "marker") {
			t.Errorf("%s: got %q by %v", name, got, changes)
		}
	}
}
