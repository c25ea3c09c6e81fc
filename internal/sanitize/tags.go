package sanitize

import "strings"

const commentStart = "<!--"

// commentEnd is the position after the comment that opens at, which must have an end.
func commentEnd(text string, at int) int {
	at += len("<!") // "<!-->" is a whole comment
	return at + strings.Index(text[at:], "-->") + len("-->")
}

// element is what we know of an accepted tag.
type element struct {
	// startsBlock is set if the tag makes an HTML block of the line that it starts.
	startsBlock bool
	// void has no closing tag, and optionalEnd needs none.
	void, optionalEnd bool
}

// elementOf reports false for a tag that is shown as text.
func elementOf(name string) (element, bool) {
	switch name {
	case "a", "abbr", "b", "code", "del", "em", "i", "ins", "kbd", "mark", "pre", "q", "rt", "ruby", "s", "samp", "span", "strong", "sub",
		"sup", "tt", "var":
		return element{}, true
	case "blockquote", "details", "div", "dl", "h1", "h2", "h3", "h4", "h5", "h6", "ol", "summary", "table", "ul":
		return element{startsBlock: true}, true
	case "dd", "dt", "li", "p", "tbody", "td", "tfoot", "th", "thead", "tr":
		return element{startsBlock: true, optionalEnd: true}, true
	case "br", "img":
		return element{void: true}, true
	case "hr":
		return element{startsBlock: true, void: true}, true
	}
	return element{}, false
}

type tag struct {
	name       string
	closes     bool
	length     int
	attributes []attribute
	// at and end are its place in the source, and inBlock whether that is in an HTML block.
	at, end int
	inBlock bool
	// shown is its position in the block's shown text, and visible the document's count there.
	shown, visible int
}

func (t tag) isImage() bool { return t.name == "img" }

// attribute spans the blanks before it too.
type attribute struct {
	span
	name  string
	value span
}

// tagName reads the name after "<" or "</", and reports whether it ends as a tag's does.
func tagName(text string) (name string, ends bool) {
	start := len("<")
	if byteAt(text, start) == '/' {
		start++
	}
	if !isLetter(byteAt(text, start)) {
		return "", false
	}
	end := skipWord(text, start, "-")
	return strings.ToLower(text[start:end]), end == len(text) || isOneOf(text[end], ">"+whitespace) || strings.HasPrefix(text[end:], "/>")
}

// parseTag reads the tag that starts text, by Markdown's grammar, within which browsers agree.
func parseTag(text string) (tag, bool) {
	name, ends := tagName(text)
	if !ends {
		return tag{}, false
	}
	t := tag{name: name, closes: text[1] == '/'}
	at := skipWord(text, until(text, 1, name[:1]+strings.ToUpper(name[:1])), "-")
	for {
		next := skip(text, at, whitespace)
		switch char := byteAt(text, next); {
		case char == '>':
			t.length = next + len(">")
			return t, true
		case !t.closes && strings.HasPrefix(text[next:], "/>"):
			t.length = next + len("/>")
			return t, true
		case t.closes, next == at, !isLetter(char) && !isOneOf(char, "_:"):
			return tag{}, false
		}
		a, ok := parseAttribute(text, next)
		if !ok {
			return tag{}, false
		}
		a.start = at
		t.attributes, at = append(t.attributes, a), a.end
	}
}

func parseAttribute(text string, at int) (attribute, bool) {
	end := skipWord(text, at, "_:.-")
	a := attribute{span: span{at, end}, name: strings.ToLower(text[at:end])}
	equals := skip(text, end, whitespace)
	if byteAt(text, equals) != '=' {
		return a, true
	}
	start := skip(text, equals+1, whitespace)
	if isOneOf(byteAt(text, start), `"'`) {
		a.value = span{start + 1, until(text, start+1, text[start:start+1])}
		a.end = a.value.end + 1
		return a, a.end <= len(text)
	}
	a.end = until(text, start, "\"'=<>`"+whitespace)
	a.value = span{start, a.end}
	return a, a.end > start
}

// readAngle reads what starts with "<": a comment, an autolink, a tag, or the character itself.
func (s *inline) readAngle(at int) int {
	rest := s.text[at:]
	if strings.HasPrefix(rest, commentStart) && s.occursAfter(at+len("<!"), "-->") {
		end := commentEnd(s.text, at)
		s.remove(s.inSource(at, end))
		return s.pass(at, end, roleSyntax, shownBreak)
	}
	if s.kind == titleBlock {
		return s.show(at, at+1)
	}
	if s.kind == markdownBlock {
		if end := s.readAutolink(at); end > at {
			return end
		}
	}
	t, isTag := parseTag(rest)
	_, accepted := elementOf(t.name)
	switch next := byteAt(rest, 1); {
	case accepted && (t.name != "pre" || !t.closes || t.length == len("</pre>")):
		return s.readTag(t, at)
	case isTag,
		s.kind == htmlBlock && (isLetter(next) || isOneOf(next, "/!?")),
		next == '?' && s.occursAfter(at+1, "?>"),
		next == '!' && (strings.HasPrefix(rest, commentStart) || s.occursAfter(at, ">")):
		s.escape(s.position(at), RuleHTML, t.name)
	}
	return s.show(at, at+1)
}

func (s *inline) readTag(t tag, at int) int {
	text := s.text[at:]
	t.at, t.end = s.position(at), s.position(at+t.length)
	t.inBlock, t.shown = s.kind == htmlBlock, len(s.shown)
	var urls []span
	for _, a := range t.attributes {
		u, value := asLink, a.value.of(text)
		if t.isImage() {
			u = asImage
		}
		switch isURL := t.name == "a" && a.name == "href" || t.name == "img" && a.name == "src"; {
		case isURL && !s.allows(value, u):
			s.escape(t.at, string(u), hostOf(value))
			return s.show(at, at+1)
		case isURL:
			urls = append(urls, s.inSource(at+a.value.start, at+a.value.end))
		case !mayStay(t.name, a.name, value):
			s.change(s.inSource(at+a.start, at+a.end), "", RuleHidden, a.name+" attribute")
		}
	}
	end, shown := at+t.length, shownTag
	if t.name == "br" {
		shown = "\n"
	}
	s.tags = append(s.tags, t)
	s.pass(at, end, roleSyntax, shown)
	for _, url := range urls {
		s.assign(url, roleDestination)
	}
	// In an HTML block, this is how code is written.
	if t.inBlock && !t.closes && (t.name == "code" || t.name == "pre") {
		if closer := until(s.text, end, "<"); hasPrefixFold(s.text[closer:], "</"+t.name+">") {
			return s.pass(end, closer, roleCode, shownBreak)
		}
	}
	return end
}
