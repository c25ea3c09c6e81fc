package sanitize

import "strings"

// Markdown's syntax is ASCII, so it is read by the byte.

const (
	blanks     = " \t"
	whitespace = " \t\r\n"
)

// byteAt is 0 outside the text.
func byteAt(text string, at int) byte {
	if at < 0 || at >= len(text) {
		return 0
	}
	return text[at]
}

func isOneOf(char byte, set string) bool { return strings.IndexByte(set, char) >= 0 }

func isDigit(char byte) bool { return '0' <= char && char <= '9' }

func isLetter(char byte) bool { return 'a' <= char|0x20 && char|0x20 <= 'z' }

func isAlphanumeric(char byte) bool { return isLetter(char) || isDigit(char) }

func isPunctuation(char byte) bool { return '!' <= char && char <= '~' && !isAlphanumeric(char) }

// skip is the end of the run, from at, of the characters in set.
func skip(text string, at int, set string) int {
	for at < len(text) && isOneOf(text[at], set) {
		at++
	}
	return at
}

// skipWord is the end of the run, from at, of letters, digits and the characters in extra.
func skipWord(text string, at int, extra string) int {
	for at < len(text) && (isAlphanumeric(text[at]) || isOneOf(text[at], extra)) {
		at++
	}
	return at
}

// skipWordBack is the start of the run, up to at, of letters, digits and the characters in extra.
func skipWordBack(text string, at int, extra string) int {
	for at > 0 && (isAlphanumeric(text[at-1]) || isOneOf(text[at-1], extra)) {
		at--
	}
	return at
}

// until is the position, from at, of the first character in set, or the end of the text.
func until(text string, at int, set string) int {
	if found := strings.IndexAny(text[at:], set); found >= 0 {
		return at + found
	}
	return len(text)
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
