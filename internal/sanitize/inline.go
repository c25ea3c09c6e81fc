package sanitize

import (
	"html"
	"sort"
	"strings"
)

// These bytes stand in shown for what isn't text. The source holds none of them by the time that they matter.
const (
	shownBreak    = "\x00"
	shownTag      = "\x01"
	shownURL      = "\x02"
	shownIssueURL = "\x03"
)

// inline reads one block after another, from left to right.
type inline struct {
	*document
	joined
	kind  blockKind
	scope int

	// shown is the text as a reader gets it, with escapes decoded. origins holds the position in text of each byte.
	shown   []byte
	origins []int
	decoded bool

	brackets []bracket
	// linked is how many of the brackets can't open a link any more, since one was made inside them.
	linked int
	// images is how many of the brackets would open an image.
	images int
	// pairEnd is the end of the last pair of brackets that made no link.
	pairEnd int
	tags    []tag
	// word is the run of text that the last URL stood in.
	word span

	// runs lists the positions of the runs of backticks, by length.
	runs   map[int][]int
	strays []span
	// fragile is set when a stray backtick could make the renderer miss a code span that matters.
	fragile bool
	// lastOf remembers where each terminator last occurs, so that no search for one is made in vain twice.
	lastOf map[string]int
}

func (s *inline) read(b block) {
	*s = inline{
		document: s.document, joined: join(s.source, b.lines), kind: b.kind, scope: b.scope,
		shown: s.shown[:0], origins: s.origins[:0], brackets: s.brackets[:0], tags: s.tags[:0],
	}
	for _, line := range b.lines {
		s.assign(line, roleProse)
	}
	for at := 0; at < len(s.text); {
		at = s.step(at)
	}
	s.origins = append(s.origins, len(s.text))
	s.checkProse(string(s.shown))
	s.checkUnseenCommands(b.lines)
	s.nestTags()
	if s.fragile {
		s.escapeStrays()
	}
}

// step reads what starts at a position, and returns where it ends.
func (s *inline) step(at int) int {
	switch char := s.text[at]; {
	case char == '&':
		return s.readEntity(at)
	case char == '<':
		return s.readAngle(at)
	case char == '`' && s.kind != htmlBlock:
		return s.readBackticks(at)
	case char == '\\' && s.kind != htmlBlock && isPunctuation(byteAt(s.text, at+1)):
		return s.showDecoded(at, at+2, s.text[at+1:at+2])
	case s.kind == markdownBlock && (char == '[' || char == '!' && byteAt(s.text, at+1) == '['):
		return s.openBracket(at)
	case s.kind == markdownBlock && char == ']':
		return s.closeBracket(at)
	case isLetter(char) && !isLetter(byteAt(s.text, at-1)), char == '/':
		if end := s.readURL(at); end > at {
			return end
		}
	}
	return s.show(at, at+1)
}

// show takes a piece of the text as prose.
func (s *inline) show(start, end int) int {
	for at := start; at < end; at++ {
		s.shown, s.origins = append(s.shown, s.text[at]), append(s.origins, at)
	}
	return end
}

func (s *inline) showDecoded(start, end int, decoded string) int {
	for _, char := range []byte(decoded) {
		s.shown, s.origins = append(s.shown, char), append(s.origins, start)
	}
	s.decoded = true
	return end
}

// pass takes a piece of the text as something other than prose.
func (s *inline) pass(start, end int, r role, shown string) int {
	s.assign(s.inSource(start, end), r)
	s.shown, s.origins = append(s.shown, shown[0]), append(s.origins, start)
	return end
}

// literal is markup that shows text and does nothing else.
func (s *inline) literal(text string) string {
	s.fragile = true
	if s.kind == htmlBlock {
		return "<code>" + strings.NewReplacer("<", "&lt;", "\n", " ").Replace(text) + "</code>"
	}
	return Span(text)
}

// occursAfter reports whether the terminator starts at or after a position.
func (s *inline) occursAfter(at int, terminator string) bool {
	last, known := s.lastOf[terminator]
	if !known {
		last = strings.LastIndex(s.text, terminator)
		if s.lastOf == nil {
			s.lastOf = map[string]int{}
		}
		s.lastOf[terminator] = last
	}
	return last >= at
}

func (s *inline) readEntity(at int) int {
	end := skipWord(s.text, at+1, "")
	if byteAt(s.text, at+1) == '#' {
		digits, start := "0123456789", at+2
		if byteAt(s.text, start)|0x20 == 'x' {
			digits, start = digits+"abcdefABCDEF", start+1
		}
		end = skip(s.text, start, digits)
	}
	if byteAt(s.text, end) == ';' {
		end++
	} else if s.kind != htmlBlock || byteAt(s.text, at+1) != '#' {
		// Only a browser reads a number without its semicolon.
		return s.show(at, at+1)
	}
	decoded := html.UnescapeString(s.text[at:end])
	switch {
	case decoded == s.text[at:end], len(decoded) > 1 && decoded[len(decoded)-1] == ';':
		return s.show(at, at+1)
	case strings.ContainsFunc(decoded, isInvisible):
		s.remove(s.inSource(at, end))
	case isAlphanumeric(decoded[0]) && s.kind != titleBlock && end-at >= len("&#x000030;"):
		// Renderers differ on how many digits a number may have.
		s.change(s.inSource(at, end), decoded, RuleAmbiguous, "character reference")
	}
	return s.showDecoded(at, end, decoded)
}

// maxTicks is the longest run of backticks that opens a code span in every version of the renderer.
const maxTicks = 80

func (s *inline) readBackticks(at int) int {
	content := skip(s.text, at, "`")
	length := content - at
	closer := s.nextRun(content, length)
	if closer < 0 || length > maxTicks {
		s.strays = append(s.strays, span{at, content})
		s.fragile = s.fragile || closer >= 0
		return s.show(at, content)
	}
	code := s.text[content:closer]
	if len(s.strays) > 0 && (strings.ContainsAny(code, "@<>[]()&#/:\\`") || strings.Contains(code, "www.")) {
		s.fragile = true
	}
	// The renderer takes these two for blanks in some places only, so they could decide whether this is code at all.
	for feed := until(code, 0, "\f\v"); feed < len(code); feed = until(code, feed+1, "\f\v") {
		s.remove(s.inSource(content+feed, content+feed+1))
	}
	return s.pass(at, closer+length, roleCode, shownBreak)
}

// nextRun is the position of the first run of exactly so many backticks from at, or -1.
func (s *inline) nextRun(at, length int) int {
	if s.runs == nil {
		s.runs = map[int][]int{}
		for start := until(s.text, 0, "`"); start < len(s.text); {
			end := skip(s.text, start, "`")
			s.runs[end-start] = append(s.runs[end-start], start)
			start = until(s.text, end, "`")
		}
	}
	runs := s.runs[length]
	if next := sort.SearchInts(runs, at); next < len(runs) {
		return runs[next]
	}
	return -1
}

// escapeStrays keeps backticks that close nothing from pairing with ours. After one of them,
// cmark-gfm also overlooks code spans that the specification says it should find.
func (s *inline) escapeStrays() {
	tick := "\\`"
	if s.kind == titleBlock {
		tick = "'"
	}
	for _, run := range s.strays {
		s.change(s.inSource(run.start, run.end), strings.Repeat(tick, run.end-run.start), RuleAmbiguous, "stray backtick")
	}
}
