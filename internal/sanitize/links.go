package sanitize

import (
	"slices"
	"strings"
)

const (
	titleOpeners = `"'(`
	// maxParentheses is how deep the renderer lets them nest in a destination.
	maxParentheses = 32
)

// destination is where a link points, with and without the angle brackets that it may have.
type destination struct {
	span
	url span
	// doubtful marks one that only some versions of the renderer take.
	doubtful bool
}

// parseDestination reads one from at. Its end is -1 if there is none.
func parseDestination(text string, at int) destination {
	none := destination{span: span{at, -1}}
	if byteAt(text, at) == '<' {
		for end := at + 1; end < len(text) && !isOneOf(text[end], "<\n"); end++ {
			switch text[end] {
			case '>':
				url := span{at + 1, end}
				return destination{span{at, end + 1}, url, strings.Contains(url.of(text), `\`)}
			case '\\':
				end++
			}
		}
		return none
	}
	end, depth := at, 0
	for ; end < len(text) && !isOneOf(text[end], whitespace) && (text[end] != ')' || depth > 0); end++ {
		switch text[end] {
		case '\\':
			if isPunctuation(byteAt(text, end+1)) {
				end++
			}
		case '(':
			depth++
			if depth > maxParentheses {
				return none
			}
		case ')':
			depth--
		}
	}
	return destination{span{at, end}, span{at, end}, depth > 0}
}

// titleEnd is the position after the title that opens at, or -1. Where it meets escapes, the renderer may find another end.
func titleEnd(text string, at int) (end int, escapes bool) {
	closer := text[at]
	if closer == '(' {
		closer = ')'
	}
	for end = at + 1; end < len(text); end++ {
		switch text[end] {
		case closer:
			return end + 1, escapes
		case text[at]:
			return -1, escapes
		case '\\':
			end, escapes = end+1, true
		}
	}
	return -1, escapes
}

// bracket is a "[" or "![" that may yet open a link or an image.
type bracket struct {
	span
	// shown and tags count what had been read by then.
	shown, tags int
}

func (b bracket) use() use {
	if b.end-b.start == len("![") {
		return asImage
	}
	return asLink
}

func (s *inline) openBracket(at int) int {
	end := s.show(at, until(s.text, at, "[")+1)
	opener := bracket{span{at, end}, len(s.shown), len(s.tags)}
	s.brackets = append(s.brackets, opener)
	if opener.use() == asImage {
		s.images++
	}
	return end
}

func (s *inline) closeBracket(at int) int {
	depth := len(s.brackets) - 1
	if depth < 0 {
		return s.show(at, at+1)
	}
	opener := s.brackets[depth]
	spent := depth < s.linked && opener.use() == asLink
	s.brackets, s.linked = s.brackets[:depth], min(s.linked, depth)
	if opener.use() == asImage {
		s.images--
	}
	if spent {
		s.forbidDestination(at + 1)
		return s.show(at, at+1)
	}
	if end := s.readInlineLink(opener, at); end > at {
		return end
	}
	if end := s.readReferenceLink(opener, at); end > at {
		return end
	}
	if opener.shown < len(s.shown) && s.shown[opener.shown] == '^' {
		s.readFootnoteMark(opener, at)
	}
	// Texts can end up in one body, where this could load what another has defined as a link.
	if opener.use() == asImage && (len(s.LinkDomains) > 0 || slices.Contains(s.Domains, AnyHost)) {
		s.escape(s.position(opener.end-1), RuleAmbiguous, "image")
	}
	s.pairEnd = at + 1
	return s.show(at, at+1)
}

// forbidDestination sees to it that no reading takes a parenthesis at this position for the start of a destination.
func (s *inline) forbidDestination(at int) {
	if byteAt(s.text, at) == '(' {
		s.escape(s.position(at), RuleAmbiguous, "link")
	}
}

// readInlineLink reads "](destination)" from at. It returns at if that isn't there.
func (s *inline) readInlineLink(opener bracket, at int) int {
	if byteAt(s.text, at+1) != '(' {
		return at
	}
	target := parseDestination(s.text, skip(s.text, at+2, whitespace))
	if target.end < 0 {
		return at
	}
	closer := skip(s.text, target.end, whitespace)
	hasTitle := closer > target.end && isOneOf(byteAt(s.text, closer), titleOpeners)
	escapes := false
	if hasTitle {
		closer, escapes = titleEnd(s.text, closer)
		if closer >= 0 {
			closer = skip(s.text, closer, whitespace)
		}
	}
	if closed := byteAt(s.text, closer) == ')'; !closed || target.doubtful {
		if closed || escapes {
			s.forbidDestination(at + 1)
		}
		return at
	}
	url := target.url.of(s.text)
	if !s.allows(url, opener.use()) || s.mayBeExposed(opener, url, closer+1) {
		inert := s.literal(strings.Trim(url, "`"))
		if at > opener.end {
			inert = " (" + inert + ")"
		}
		s.change(s.inSource(opener.start, opener.end), "", "", "")
		s.change(s.inSource(at, closer+1), inert, string(opener.use()), hostOf(url))
		return s.pass(at, closer+1, roleSyntax, shownBreak)
	}
	if url != "" && s.removeIfUnlabelled(opener, at, closer+1) {
		return s.pass(at, closer+1, roleSyntax, shownBreak)
	}
	if hasTitle {
		s.remove(s.inSource(target.end, closer))
	}
	s.madeLink(opener, url)
	s.pass(at, closer+1, roleSyntax, shownBreak)
	s.assign(s.inSource(target.url.start, target.url.end), roleDestination)
	return closer + 1
}

// mayBeExposed reports whether a definition in another text of the same body could make a link of brackets
// within or before these, and so make prose of a destination that is safe only as one.
func (s *inline) mayBeExposed(opener bracket, url string, end int) bool {
	if s.pairEnd == 0 || s.pairEnd < opener.start {
		return false
	}
	rest, absolute := strings.CutPrefix(url, "https://")
	end = skip(s.text, end, trailing)
	return livesAsProse(rest) || strings.ContainsAny(url, "`<[") || absolute && end < len(s.text) && !isOneOf(s.text[end], whitespace)
}

// readReferenceLink reads "]", "][]" or "][label]" from at. It returns at if no definition has the label.
func (s *inline) readReferenceLink(opener bracket, at int) int {
	if len(s.defined) == 0 {
		return at
	}
	label, end := "", labelEnd(s.text, at+1)
	if end < 0 {
		end = at + 1
	} else {
		label = foldLabel(s.text[at+2 : end-1])
	}
	if label == "" && labelEnd(s.text, opener.end-1) == at+1 {
		label = foldLabel(s.text[opener.end:at])
	}
	found := s.defined[label]
	if found == nil {
		return at
	}
	found.used = true
	if s.removeIfUnlabelled(opener, at, end) {
		return s.pass(at, end, roleSyntax, shownBreak)
	}
	if opener.use() == asImage && !s.allows(found.url, asImage) {
		s.change(s.inSource(opener.start, opener.start+1), "", RuleImage, hostOf(found.url))
	}
	if end > at+1 {
		s.forbidDestination(end)
	}
	s.madeLink(opener, found.url)
	return s.pass(at, end, roleSyntax, shownBreak)
}

func (s *inline) madeLink(opener bracket, url string) {
	if opener.use() == asLink {
		if isItemURL(url) {
			s.shown[opener.shown-1] = shownIssueURL[0] // in place of the bracket, where a closing keyword would end
		}
		s.linked = len(s.brackets)
		return
	}
	// In an image's description a tag is mere text, and would leave its other half unmatched.
	for _, t := range s.tags[opener.tags:] {
		s.escape(t.at, RuleHTML, t.name)
	}
	s.tags = s.tags[:opener.tags]
}

const maxFootnoteLabel = 100

// readFootnoteMark reads "[^label]". Without such a footnote the renderer shows its source, code spans undone.
func (s *inline) readFootnoteMark(opener bracket, at int) {
	label := s.text[opener.end:at]
	if len(label) > maxFootnoteLabel || label[0] != '^' || strings.ContainsAny(label, "`<@[\n") {
		s.escape(s.position(opener.end-1), RuleAmbiguous, "footnote")
		return
	}
	s.cited[foldLabel(label[1:])] = true
}
