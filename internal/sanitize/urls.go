package sanitize

import "strings"

// trailing is the punctuation that ends a sentence rather than a URL.
const trailing = "?!.,:*_~'\""

// bareURL is the start of a URL that stands in the text without markup.
type bareURL struct {
	// implied is the scheme that it leaves out, and host the position of its host.
	implied string
	host    int
	// autolinks is set if GitHub makes a link of it. Mail programs and chat relays make links of the others.
	autolinks bool
}

func bareURLAt(text string, at int) (url bareURL, found bool) {
	rest, before := text[at:], byteAt(text, at-1)
	delimited := at == 0 || isOneOf(before, "*_~("+whitespace)
	scheme := 0
	for isLetter(byteAt(rest, scheme)) {
		scheme++
	}
	switch {
	case strings.HasPrefix(rest, "www."):
		url = bareURL{implied: "https://", host: at, autolinks: true}
		// The renderer links even "www." and a blank.
		return url, delimited
	case scheme > 0 && strings.HasPrefix(rest[scheme:], "://"):
		url.host = at + scheme + len("://")
		url.autolinks = hasPrefixFold(rest, "http:") || hasPrefixFold(rest, "https:") || hasPrefixFold(rest, "ftp:")
		first := byteAt(text, url.host)
		return url, first > ' ' && !isPunctuation(first)
	case strings.HasPrefix(rest, "//") && delimited:
		host := rest[2:skipWord(rest, 2, ".-")]
		return bareURL{host: at + 2}, strings.Contains(strings.Trim(host, "."), ".") && byteAt(rest, 2+len(host)) == '/'
	}
	return url, false
}

// readURL reads a bare URL. It returns at if none starts there.
func (s *inline) readURL(at int) int {
	url, found := bareURLAt(s.text, at)
	if !found {
		return at
	}
	if at >= s.word.end {
		s.word = span{at, until(s.text, at, whitespace+"<")}
	}
	word := s.text[:s.word.end]
	autolinks := url.autolinks && s.kind == markdownBlock
	// Where the renderer makes a link, it takes the whole word, and no markup within that counts.
	if autolinks && len(s.brackets) == 0 && s.leadsOnlyToHost(url, at) {
		return s.passURL(at, at+len(trimURL(word[at:])))
	}
	end := until(word, at, "`[]\\\"")
	head := trimURL(word[at:end])
	// Between brackets it makes none, unless they can't open a link any more: versions differ on that.
	open := len(s.brackets)
	mayAutolink := autolinks && s.images == 0 && (s.linked == open || s.pairEnd > s.brackets[open-1].start)
	asProse := livesAsProse(head[min(url.host-at+1, len(head)):])
	if s.allows(url.implied+head, asLink) && !asProse && (!mayAutolink || end == len(word)) {
		return s.passURL(at, at+len(head))
	}
	s.change(s.inSource(at, at+len(head)), s.literal(head), RuleLink, hostOf(url.implied+head))
	return s.pass(at, at+len(head), roleSyntax, shownBreak)
}

// livesAsProse reports whether part of a URL could be a mention or a further URL, should it not become a link.
func livesAsProse(part string) bool {
	return strings.ContainsAny(part, "@;") || strings.Contains(part, "&#") || strings.Contains(part, "//") || strings.Contains(part, "www.")
}

// leadsOnlyToHost reports whether the word from at is a URL that is allowed, and that the renderer is sure to link.
func (s *inline) leadsOnlyToHost(url bareURL, at int) bool {
	word := s.text[:s.word.end]
	end := skipWord(word, url.host, ".:-")
	if end < len(word) && !isOneOf(word[end], "/?#") && skip(word, end, "?!.,:*~'\")") < len(word) {
		return false
	}
	return s.allows(url.implied+strings.TrimRight(word[at:end], ".:"), asLink) && end-url.host > len("www.")
}

func (s *inline) passURL(start, end int) int {
	if isItemURL(s.text[start:end]) {
		return s.pass(start, end, roleSyntax, shownIssueURL)
	}
	return s.pass(start, end, roleSyntax, shownURL)
}

// isItemURL reports whether a URL may be that of an issue or a pull request, which a closing keyword before it would close.
func isItemURL(url string) bool {
	return strings.Contains(url, "/issues/") || strings.Contains(url, "/pull/")
}

// trimURL leaves off trailing punctuation, and parentheses that the URL didn't open.
func trimURL(url string) string {
	surplus := strings.Count(url, ")") - strings.Count(url, "(")
	for {
		switch last := url[len(url)-1]; {
		case last == ')' && surplus > 0:
			surplus--
		case !isOneOf(last, trailing):
			return url
		}
		url = url[:len(url)-1]
	}
}

// readAutolink reads "<scheme:…>" or "<name@host>". It returns at if neither starts there.
func (s *inline) readAutolink(at int) int {
	end := until(s.text, at+1, "<>"+whitespace)
	if byteAt(s.text, end) != '>' {
		return at
	}
	url := s.text[at+1 : end]
	scheme := skipWord(url, 0, "+.-")
	_, _, absolute := splitURL(url)
	switch name, host, isMail := strings.Cut(url, "@"); {
	case scheme > 1 && isLetter(url[0]) && byteAt(url, scheme) == ':':
		if absolute && scheme <= len("https") && s.allows(url, asLink) {
			return s.passURL(at, end+1)
		}
		if absolute {
			s.change(s.inSource(at, end+1), s.literal(url), RuleLink, hostOf(url))
			return s.pass(at, end+1, roleSyntax, shownBreak)
		}
	case !isMail || name == "" || strings.HasSuffix(name, "[bot]"):
		return at
	case skipWord(name, 0, ".+_-") == len(name) && skipWord(host, 0, ".-") == len(host):
		return s.show(at, at+1)
	}
	s.escape(s.position(at), RuleHTML, url[:scheme])
	return s.show(at, at+1)
}
