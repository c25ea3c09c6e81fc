package sanitize

import (
	"slices"
	"strings"
)

// prose finds what GitHub and its bots act on in the text that a reader is shown.
type prose struct {
	*inline
	shown string
	// wrapped is the end of what was last put in a code span.
	wrapped int
}

func (s *inline) checkProse(shown string) {
	p := prose{inline: s, shown: shown}
	for at := 0; at < len(shown); at = max(at+1, p.wrapped) {
		switch shown[at] {
		case '@':
			p.checkMention(at)
		case '/':
			p.checkCommand(at)
		case '#':
			p.checkNumber(at)
		case '-':
			if at >= len("GH") && strings.EqualFold(shown[at-len("GH"):at], "GH") && p.startsWord(at-len("GH")) {
				p.checkReference(span{at - len("GH"), at + 1}, "")
			}
		case ':':
			// The renderer links this scheme after it has decoded the text.
			if start := at - len("xmpp"); start >= p.wrapped && shown[start:at] == "xmpp" && byteAt(shown, at+1) > ' ' {
				p.wrap(start, at+1, RuleLink, "xmpp")
			}
		case shownIssueURL[0]:
			p.checkClosing(at, at)
		}
	}
	if s.decoded {
		for _, secret := range s.Secrets.find(shown) {
			s.removals = append(s.removals, edit{span: p.sourceOf(secret.start, secret.end), text: Redacted, rule: RuleSecret})
		}
	}
}

func (p *prose) sourceOf(start, end int) span { return p.inSource(p.origins[start], p.origins[end]) }

func (p *prose) wrap(start, end int, rule, detail string) {
	p.change(p.sourceOf(start, end), p.literal(p.shown[start:end]), rule, detail)
	p.wrapped = end
}

// startsWord reports whether nothing that is sure to be a letter or digit comes just before a position.
func (p *prose) startsWord(at int) bool {
	return at == p.wrapped || at > p.wrapped && (!isAlphanumeric(p.shown[at-1]) || p.text[p.origins[at-1]] != p.shown[at-1])
}

// noReplyHost starts the host of the addresses that GitHub gives its users. A bot's has a bracket before the @.
const noReplyHost = "@users.noreply."

func (p *prose) checkMention(at int) {
	if !p.startsWord(at) || strings.HasPrefix(p.text[p.origins[at]:], noReplyHost) {
		return
	}
	end := at + 1
	if isAlphanumeric(byteAt(p.shown, end)) {
		end = skipWord(p.shown, end, "_-")
		if byteAt(p.shown, end) == '/' && isAlphanumeric(byteAt(p.shown, end+1)) {
			end = skipWord(p.shown, end+1, "_-")
		}
		// These close emphasis.
		end = at + len(strings.TrimRight(p.shown[at:end], "_"))
	}
	// A browser drops a misplaced tag, and so joins the text on both sides. A URL that doesn't become a link is text too.
	after := skip(p.shown, end, shownTag)
	continues := after > end && skipWord(p.shown, after, "-/#") > after ||
		isOneOf(byteAt(p.shown, skip(p.shown, after, "_/")), shownURL+shownIssueURL)
	if login := p.shown[at+1 : end]; continues || login != "" && !p.notify(login) {
		p.wrap(at, end, RuleMention, login)
	}
}

// notify reports whether a login may be notified, and counts it if so.
func (d *document) notify(login string) bool {
	if d.notifiable == nil {
		d.notifiable = make(map[string]bool, len(d.Mentions))
		for _, allowed := range d.Mentions {
			d.notifiable[strings.ToLower(allowed)] = false
		}
	}
	login = strings.ToLower(login)
	already, allowed := d.notifiable[login]
	if allowed && !already && d.notified < d.MaxMentions {
		d.notified++
		d.notifiable[login] = true
	}
	return d.notifiable[login]
}

// checkCommand goes by the source, as bots do. A path such as /usr/bin or /index.html is no command.
func (p *prose) checkCommand(at int) {
	if !isLetter(byteAt(p.shown, at+1)) || at > 0 && !isOneOf(p.shown[at-1], whitespace) {
		return
	}
	end, start := skipWord(p.shown, at+1, "_-"), p.position(p.origins[at])
	before := strings.TrimRight(p.source[:start], blanks)
	leads := p.source[start] == '/' && (before == "" || isOneOf(before[len(before)-1], "\r\n"))
	isPath := byteAt(p.shown, end) == '/' || byteAt(p.shown, end) == '.' && isAlphanumeric(byteAt(p.shown, end+1))
	name := p.shown[at+1 : end]
	allowed := slices.ContainsFunc(p.Commands, func(command string) bool {
		return strings.EqualFold(strings.TrimPrefix(command, "/"), name)
	})
	if leads && !isPath && !allowed {
		p.wrap(at, end, RuleCommand, "/"+name)
	}
}

// checkNumber reads "#1", "owner/name#1" or a temporary ID, around the # at a position.
func (p *prose) checkNumber(at int) {
	if hasPrefixFold(p.shown[at:], "#aw_") {
		p.checkClosing(at, at)
		return
	}
	start := p.wrapped + skipWordBack(p.shown[p.wrapped:], at-p.wrapped, "._-/")
	start = skip(p.shown[:at], start, "._-/")
	if repo := p.shown[start:at]; repo == "" || strings.Contains(repo, "/") {
		p.checkReference(span{start, at + 1}, repo)
	}
}

// checkReference judges the reference whose number follows prefix.
func (p *prose) checkReference(prefix span, repo string) {
	end := skip(p.shown, prefix.end, "0123456789")
	switch {
	case end == prefix.end, isLetter(byteAt(p.shown, end)):
	case p.MayReference != nil && !p.MayReference(repo):
		p.wrap(prefix.start, end, RuleReference, p.shown[prefix.start:end])
	default:
		p.checkClosing(prefix.start, end)
	}
}
