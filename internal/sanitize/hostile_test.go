package sanitize_test

import (
	"math/rand/v2"
	"strings"
)

// The pieces from which hostile documents are made: what starts a line, what must not come alive, and the syntax between.
var (
	lineStarts = []string{
		"", "", "", "", "", "", " ", "  ", "   ", "    ", "\t", " \t", "> ", ">", ">\t", "- ", "-\t", "-", "* ", "1. ", "2) ", "-     ",
		"- [ ] ", "# ",
		"[^n]: ", "[r]: ", "[r]:", "[R ]: <", "| ", "|",
	}
	wholeLines = []string{
		"", "", "", "", "´´´", "´´´", "´´´´", "~~~", "´´´js", "---", "===", "***", "|-|-|", "-|-", "|-|", ":-", "|", "a|b", "<div>",
		"</div>", "<pre>", "</pre>", "<b>", "</b>",
		"<details>", "</details>", "<table>", "<br>", "<script>", "<!--", "-->", "<?", "[r]: https://github.com/x", "[r]: //evil.example",
		"[r]", "@victim", "´@victim´",
	}
	payloads = []string{
		"@victim", "@victim", "&#64;victim", "&commat;victim", "\\@victim", "@\u200evictim", "@login-a", "@", "victim", "´@victim´",
		"´´@victim´´",
		"https://evil.example/p", "HTTP://evil.example", "www.evil.example", "ftp://evil.example", "//evil.example/p", "https:evil.example",
		"evil.example", ".evil.example", "@evil.example",
		"[a](//evil.example)", "](//evil.example)", "(//evil.example)", "![a](https://evil.example/i)", "<https://evil.example>",
		"´![a](//evil.example)´",
		"<img src=//evil.example>", "<a href=\"//evil.example\">", "´<img src=//evil.example>´", "xmpp:a@evil.example",
		"https://github.com", "https://github.com/", "www.github.com/", "[a](https://github.com)", "](/ok)", "](/ok/@victim)",
		"<https://github.com/", "#aw_id", "#aw_id", runToken,
	}
	syntax = []string{
		"´", "´", "´", "´´", "\\", "\\", "[", "[", "]", "]", "![", "(", ")", "](", "[r]", "[]", "[^n]", "[^", "<", ">", "\"", "'", " \"t\"",
		"|", "\\|", "*", "_", "~~", "&", ";", ":", "/", "=",
		" ", " ", " ", " ", "a", "<!--", "-->", "<!-- c -->", "<b>", "</b>", "<code>", "</code>", "<td>", "<details>", "</details>",
		"<img alt=\"", "<b ", "<T>", "<![CDATA[", "?>",
		"\u200b", "\U000E0041", "\f", "\r", "\u00a0", "é", "www.", "https://", "<!-- gh-aw-id: x -->",
		"<!-- gh-aw-", "<a href=\"#a\">", "</a>", "[](#a)", "\n/deploy", "[bot]",
	}
)

func hostileDocument(random *rand.Rand) string {
	var text strings.Builder
	add := func(pieces []string) { text.WriteString(pieces[random.IntN(len(pieces))]) }
	for range 1 + random.IntN(7) {
		for range 1 + random.IntN(2) {
			add(lineStarts)
		}
		if random.IntN(5) < 2 {
			add(wholeLines)
		} else {
			for range 1 + random.IntN(8) {
				add([][]string{payloads, syntax, syntax}[random.IntN(3)])
			}
		}
		text.WriteString("\n")
	}
	return ticks(text.String()[:text.Len()-random.IntN(2)])
}
