package sanitize

import (
	"strings"

	"golang.org/x/text/cases"
)

// maxLabel is the longest label that the renderer looks up.
const maxLabel = 1000

// definition is a line such as "[label]: https://example.com".
type definition struct {
	span
	url  string
	used bool
}

// footnote is the start of a block such as "[^label]: text".
type footnote struct {
	at    int
	label string
}

// labelEnd is the position after the "]" of the label that opens at, or -1.
func labelEnd(text string, at int) int {
	if byteAt(text, at) != '[' {
		return -1
	}
	for end := at + 1; end < len(text) && end-at <= maxLabel+1; end++ {
		switch text[end] {
		case '[':
			return -1
		case ']':
			return end + 1
		case '\\':
			if isPunctuation(byteAt(text, end+1)) {
				end++
			}
		}
	}
	return -1
}

func foldLabel(label string) string {
	words := strings.FieldsFunc(label, func(char rune) bool { return strings.ContainsRune(whitespace, char) })
	return cases.Fold().String(strings.Join(words, " "))
}

// isPlainLabel reports whether a label is inert if the renderer shows it after all, and can't be that of an alert.
func isPlainLabel(label string) bool {
	return label[0] != '!' && !strings.ContainsAny(label, `<@&\`) && strings.Count(label, "`")%2 == 0 && !strings.Contains(label, "``")
}

func footnoteLabel(text string) string {
	if !strings.HasPrefix(text, "[^") {
		return ""
	}
	if end := until(text, 0, "]"+blanks); strings.HasPrefix(text[end:], "]:") {
		return text[len("[^"):end]
	}
	return ""
}

// readDefinitions takes the definitions off the start of a paragraph, and returns the lines that are left.
func (d *document) readDefinitions(lines []span) []span {
	if len(lines) == 0 || d.source[lines[0].start] != '[' {
		return lines
	}
	paragraph := join(d.source, lines)
	for at := 0; at < len(paragraph.text); {
		end := d.readDefinition(&paragraph, at)
		if end < 0 {
			return lines[paragraph.lineOf(at):]
		}
		d.checkUnseenCommands(lines[paragraph.lineOf(at) : paragraph.lineOf(end)+1])
		at = end + len("\n")
	}
	return nil
}

// readDefinition returns the end of the last line of the definition that starts at, or -1 if none does or may.
func (d *document) readDefinition(p *joined, at int) int {
	text := p.text
	colon := labelEnd(text, at)
	if colon < 0 || byteAt(text, colon) != ':' {
		return -1
	}
	label := foldLabel(text[at+1 : colon-1])
	target := parseDestination(text, skip(text, colon+1, whitespace))
	if label == "" || target.end <= target.start {
		return -1
	}
	end := skip(text, target.end, blanks)
	endsLine := func(at int) bool { return at == len(text) || text[at] == '\n' }
	title := skip(text, end, whitespace)
	hasTitle := title > target.end && isOneOf(byteAt(text, title), titleOpeners)
	if !hasTitle && !endsLine(end) {
		return -1
	}
	url := target.url.of(text)
	switch {
	case !d.allows(url, asLink):
		d.escape(p.position(at), "", "")
		d.change(p.inSource(target.start, target.end), Span(url), RuleLink, hostOf(url))
		return -1
	case target.doubtful, !isPlainLabel(label):
		d.escape(p.position(at), RuleAmbiguous, "link definition")
		return -1
	case hasTitle:
		closed, _ := titleEnd(text, title)
		if closed < 0 || !endsLine(skip(text, closed, blanks)) {
			d.escape(p.position(at), RuleAmbiguous, "link definition")
			return -1
		}
		d.remove(p.inSource(target.end, closed))
		end = skip(text, closed, blanks)
	}
	found := &definition{span: p.inSource(at, end), url: url}
	d.definitions = append(d.definitions, found)
	if d.defined[label] == nil {
		d.defined[label] = found
	}
	d.assign(p.inSource(target.url.start, target.url.end), roleDestination)
	return end
}

// checkDefinitions deals with those that nothing refers to, since no reader would see them.
func (d *document) checkDefinitions() {
	for _, found := range d.definitions {
		if !found.used {
			d.change(found.span, "", RuleHidden, "unused link definition")
		}
	}
	for _, note := range d.footnotes {
		label := foldLabel(note.label)
		if !d.cited[label] {
			d.escape(note.at, RuleHidden, "unused footnote")
		}
		d.cited[label] = false // only the first of a name is shown
	}
}
