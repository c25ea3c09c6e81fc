package sanitize

import (
	"fmt"
	"strings"
	"unicode"
)

// Span writes text as one Markdown code span, in which nothing links, loads or notifies.
func Span(text string) string {
	text = breakRuns(OneLine(text), maxTicks-1)
	ticks := backticksAround(text, 1)
	if text == "" || strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Inert writes a message as part of a line of someone else's Markdown: as it is if it does nothing there, or else as code.
func Inert(message string) string {
	line := OneLine(message)
	// The word before it keeps an indented message from being read as code.
	_, changes := Rules{}.Markdown("error: " + line)
	if len(changes) > 0 || strings.ContainsAny(line, "`<[") || strings.HasSuffix(line, `\`) {
		return Span(line)
	}
	return line
}

// Fence writes text as a fenced block that it can't close.
func Fence(language, text string) string {
	text = breakRuns(text, maxFence-1)
	fence := backticksAround(text, 3)
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

// breakRuns puts blanks into runs of backticks too long for the renderer to tell from a longer one.
func breakRuns(text string, most int) string {
	run := strings.Repeat("`", most)
	if !strings.Contains(text, run+"`") {
		return text
	}
	return strings.ReplaceAll(text, run, run+" ")
}

func backticksAround(text string, least int) string {
	run := 0
	for _, char := range []byte(text) {
		run++
		if char != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// OneLine spells out line breaks, control characters and direction overrides,
// so that text can't start a line of its own or drive a terminal.
func OneLine(text string) string {
	if !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' }) {
		return text
	}
	var line strings.Builder
	for _, char := range text {
		switch {
		case char == '\n':
			line.WriteString(`\n`)
		case char != '\t' && unicode.In(char, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&line, `\u%04x`, char)
		default:
			line.WriteRune(char)
		}
	}
	return line.String()
}
