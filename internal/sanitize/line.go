package sanitize

import "strings"

const (
	tabStop    = 4
	codeIndent = 4
)

// line is a position in one line of the source. It counts columns, since a marker can use up part of a tab.
type line struct {
	// text is the source up to the end of the line, which begins at start.
	text       string
	start      int
	at, column int
	// first is the next character that isn't blank, and firstColumn its column.
	first, firstColumn int
	// task is set after a task's box, where the rest of the line is a paragraph whatever it looks like.
	task bool
}

// lineAt returns the line that begins at start, and where the next one does.
func lineAt(source string, start int) (*line, int) {
	end := until(source, start, "\r\n")
	l := &line{text: source[:end], start: start, at: start}
	l.findFirst()
	if strings.HasPrefix(source[end:], "\r\n") {
		end++
	}
	return l, end + 1
}

func (l *line) findFirst() {
	for l.first, l.firstColumn = l.at, l.column; isOneOf(byteAt(l.text, l.first), blanks); l.first++ {
		l.firstColumn++
		if l.text[l.first] == '\t' {
			l.firstColumn += -l.firstColumn & (tabStop - 1)
		}
	}
}

func (l *line) indent() int { return l.firstColumn - l.column }

func (l *line) blank() bool { return l.first == len(l.text) }

func (l *line) rest() string { return l.text[l.first:] }

func (l *line) content() span { return span{l.first, len(l.text)} }

// skipColumns passes over as much of the indentation as there is, up to count.
func (l *line) skipColumns(count int) {
	for range min(count, l.indent()) {
		l.column++
		if l.text[l.at] != '\t' || l.column%tabStop == 0 {
			l.at++
		}
	}
}

// skipMarker passes over the indentation and the bytes that follow it.
func (l *line) skipMarker(length int) {
	l.at, l.column = l.first+length, l.firstColumn+length
	l.findFirst()
}

// listMarker is the length of the marker that starts text, or 0. Only some markers can interrupt a paragraph.
func listMarker(text string, interrupts bool) int {
	digits := skip(text, 0, "0123456789")
	bullet := digits == 0 && isOneOf(byteAt(text, 0), "-+*")
	ordered := digits > 0 && digits <= 9 && isOneOf(byteAt(text, digits), ".)")
	after := skip(text, digits+1, blanks)
	switch {
	case !bullet && !ordered, after == digits+1 && after < len(text):
		return 0
	case interrupts && (after == len(text) || ordered && strings.TrimLeft(text[:digits], "0") != "1"):
		return 0
	}
	return digits + 1
}

func isThematicBreak(text string) bool {
	return isOneOf(byteAt(text, 0), "*-_") && skip(text, 0, text[:1]+blanks) == len(text) && strings.Count(text, text[:1]) >= 3
}

func isUnderline(text string) bool {
	return isOneOf(byteAt(text, 0), "=-") && skip(text, skip(text, 0, text[:1]), blanks) == len(text)
}

// headingMarker is the length of the run of # that makes text a heading, or 0.
func headingMarker(text string) int {
	if length := skip(text, 0, "#"); length <= 6 && (length == len(text) || isOneOf(text[length], blanks)) {
		return length
	}
	return 0
}

// maxFence is the longest fence that the renderer remembers: one of this length closes any longer one.
const maxFence = 255

// fenceOf is the fence that text opens, or empty.
func fenceOf(text string) string {
	if !isOneOf(byteAt(text, 0), "`~") {
		return ""
	}
	length := skip(text, 0, text[:1])
	if length < 3 || text[0] == '`' && strings.Contains(text[length:], "`") {
		return ""
	}
	return text[:length]
}

func closesFence(text, fence string) bool {
	length := skip(text, 0, fence[:1])
	return length >= min(len(fence), maxFence) && skip(text, length, blanks) == len(text)
}

func isTaskBox(text string) bool {
	return len(text) > 3 && text[0] == '[' && isOneOf(text[1], " xX") && text[2] == ']' && isOneOf(text[3], blanks)
}
