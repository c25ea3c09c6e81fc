package sanitize

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// brailleBlank is a symbol to Unicode, and a space to the eye.
const brailleBlank = '\u2800'

func isBlank(char rune) bool {
	return unicode.IsSpace(char) || char == rune(shownTag[0]) || char == brailleBlank || char > unicode.MaxASCII && isInvisible(char)
}

// isVisible reports whether a reader sees anything of shown text. Marks of emphasis around blanks vanish.
func isVisible(shown []byte) bool {
	if bytes.ContainsFunc(shown, func(char rune) bool { return !isBlank(char) && !strings.ContainsRune("*_~", char) }) {
		return true
	}
	return len(shown) > 0 && !bytes.ContainsFunc(shown, isBlank)
}

// removeIfUnlabelled takes out a link that shows nothing, and reports whether it did. Its label ends at a position.
func (s *inline) removeIfUnlabelled(opener bracket, at, end int) bool {
	if opener.use() == asImage || isVisible(s.shown[opener.shown:]) || slices.ContainsFunc(s.tags[opener.tags:], tag.isImage) {
		return false
	}
	s.remove(s.inSource(opener.start, opener.end))
	s.remove(s.inSource(at, end))
	return true
}

// nestTags pairs the tags of a block, and counts what is visible between them.
func (s *inline) nestTags() {
	done := 0
	for _, t := range s.tags {
		if t.isImage() || isVisible(s.shown[done:t.shown]) {
			s.visible++
		}
		done, t.visible = t.shown, s.visible
		s.nest(t, s.scope)
	}
	if isVisible(s.shown[done:]) {
		s.visible++
	}
}

// checkUnseenCommands finds a line that starts with a command inside a tag or a link's destination, where only a bot
// would read it, and joins it to the line before.
func (d *document) checkUnseenCommands(lines []span) {
	for i := 1; i < len(lines); i++ {
		lineBreak := span{lines[i-1].end, skip(d.source, lines[i].start, blanks)}
		slash := lineBreak.end
		if byteAt(d.source, slash) != '/' || !isLetter(byteAt(d.source, slash+1)) {
			continue
		}
		if r := d.roles[slash]; r == roleSyntax || r == roleDestination {
			d.change(lineBreak, " ", RuleCommand, d.source[slash:skipWord(d.source, slash+1, "_-")])
		}
	}
}
