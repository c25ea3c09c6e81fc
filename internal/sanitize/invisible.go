package sanitize

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	blackFlag     = '\U0001F3F4'
	emojiSelector = '\uFE0F'
	// maxInvisibleRun is what an emoji needs: a selector and a joiner.
	maxInvisibleRun = 2
)

// flagTags spell the only flags that are made of tag characters: England's, Scotland's and Wales's.
var flagTags = []string{
	"\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
	"\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
	"\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
}

func isInvisible(char rune) bool {
	if char < utf8.RuneSelf {
		return char == 0x7f || char < ' ' && char != '\t' && char != '\n' && char != '\r'
	}
	return unicode.In(char, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, char)
}

func isRightToLeft(char rune) bool {
	return char >= 0x590 && unicode.IsLetter(char) &&
		unicode.In(char, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam)
}

// surroundings are what decides whether an invisible character is part of the writing.
type surroundings struct {
	before, after rune
	rightToLeft   bool
}

// need reports whether a script or an emoji can need the character here.
func (s surroundings) need(char rune) bool {
	switch {
	case unicode.IsControl(char), char == '\uFEFF', char == '\u202D', char == '\u202E', s.before == '@':
		return false
	case char >= 0xE0000:
		return unicode.Is(unicode.Variation_Selector, char) && unicode.Is(unicode.Han, s.before)
	case unicode.Is(unicode.Bidi_Control, char):
		return s.rightToLeft
	case char == emojiSelector && s.after == '\u20E3':
		return true // a keycap
	}
	return s.before >= utf8.RuneSelf || s.after >= utf8.RuneSelf && unicode.In(s.after, unicode.L, unicode.M)
}

// invisibles lists the removals of the characters that nobody sees and no writing needs.
func invisibles(text string) []edit {
	var removals []edit
	var around surroundings
	for at, scanned := 0, false; at < len(text); {
		char, size := utf8.DecodeRuneInString(text[at:])
		if !isInvisible(char) {
			at += size
			around.before = char
			if char == blackFlag {
				at += flagLength(text[at:])
			}
			continue
		}
		if !scanned {
			around.rightToLeft, scanned = strings.ContainsFunc(text, isRightToLeft), true
		}
		end := len(text) - len(strings.TrimLeftFunc(text[at:], isInvisible))
		around.after = 0
		if end < len(text) {
			around.after, _ = utf8.DecodeRuneInString(text[end:])
		}
		for kept := 0; at < end; at += size {
			char, size = utf8.DecodeRuneInString(text[at:])
			if kept < maxInvisibleRun && around.need(char) {
				kept++
				continue
			}
			size += colorLength(text[at:])
			removals = append(removals, edit{span: span{at, at + size}, rule: RuleHidden})
		}
	}
	return removals
}

func flagLength(text string) int {
	for _, tags := range flagTags {
		if strings.HasPrefix(text, tags) {
			return len(tags)
		}
	}
	return 0
}

// colorLength is the length of what follows the escape character in a terminal's control sequence, or 0.
func colorLength(text string) int {
	if !strings.HasPrefix(text, "\x1b[") {
		return 0
	}
	if end := skip(text, len("\x1b["), "0123456789;?"); isLetter(byteAt(text, end)) {
		return end
	}
	return 0
}
