package sanitize

import (
	"strings"
	"unicode/utf16"
)

// Length measures text in UTF-16 units, the strictest reading of GitHub's limits.
func Length(source string) int {
	length := 0
	for _, char := range source {
		length += utf16.RuneLen(char)
	}
	return length
}

// Clip keeps the first limit bytes of text, in whole characters, and marks the cut. It is for messages and reports, not for posts.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

const (
	cutNotice = "\n\n*Cut to fit GitHub's size limit.*"
	// cutSlack is how much more is given up so as to cut between lines or words.
	cutSlack = 200
)

// Fit shortens cleaned Markdown to at most limit, as Length measures it, and reports whether it had to.
// What is left is cleaned again, since a cut can open a code span or shorten a login. No part of a suggestion is left.
func (r Rules) Fit(cleaned string, limit int) (string, bool) {
	if Length(cleaned) <= limit {
		return cleaned, false
	}
	suggestions := suggestionsOf(cleaned)
	room := limit - len(cutNotice)
	for keep, tries := room, 0; keep > 0; tries++ {
		end := cutPoint(cleaned, keep)
		for _, lines := range suggestions {
			if len(lines) == 0 {
				continue
			}
			if fence := strings.LastIndexAny(cleaned[:lines[0].start], "`~"); end < lines[len(lines)-1].end {
				end = min(end, strings.LastIndexAny(cleaned[:fence], "\r\n")+1)
				break
			}
		}
		fitted, _ := r.Markdown(strings.TrimRight(cleaned[:end], "\r\n"))
		if length := Length(fitted); length > room {
			keep = min(keep*room/length, keep-1<<tries)
			continue
		}
		return fitted + cutNotice, true
	}
	if notice := strings.TrimSpace(cutNotice); len(notice) <= limit {
		return notice, true
	}
	return "", true
}

// cutPoint is a position up to which text is at most so long: the end of a line or a word if one is near.
func cutPoint(text string, length int) int {
	end := len(text)
	for at, char := range text {
		length -= utf16.RuneLen(char)
		if length < 0 {
			end = at
			break
		}
	}
	near := max(end-cutSlack, 0)
	for _, boundary := range []string{"\n", " "} {
		if at := strings.LastIndex(text[near:end], boundary); at > 0 {
			return near + at
		}
	}
	return end
}

// FitTitle shortens a cleaned title to at most limit characters, and reports whether it had to.
func (r Rules) FitTitle(cleaned string, limit int) (string, bool) {
	chars := []rune(cleaned)
	if len(chars) <= limit {
		return cleaned, false
	}
	for keep := limit - 1; keep > 0; keep-- {
		if fitted, _ := r.Title(string(chars[:keep]) + "…"); len([]rune(fitted)) <= limit {
			return fitted, true
		}
	}
	return "…", true
}
