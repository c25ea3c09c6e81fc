// Package sanitize makes agent text inert while leaving good text whole. It is pure: no I/O.
//
// Markdown is read as cmark-gfm, GitHub's renderer, reads it, and only the offending spans of the source are edited.
// An edit can change how the rest reads, so text is read again until a reading finds nothing to mend: what comes
// out has always been judged as it stands. Where versions of the renderer disagree, an escape settles the matter.
package sanitize

import (
	"strings"
	"unicode"
)

// Rules say what text may do.
type Rules struct {
	// Domains are the hosts that links and images may point to, with their subdomains. AnyHost is for links only.
	Domains []string
	// LinkDomains are further hosts for links only. An image loads without a click, and so tells its URL to whoever serves it.
	LinkDomains []string
	// Mentions are the logins that may be notified, at most MaxMentions of them by one text.
	Mentions    []string
	MaxMentions int
	// MayReference judges the repository of a reference, which is empty for #1. Without it, all pass.
	MayReference func(repo string) bool
	// MaxClosing is how many closing keywords stay in force.
	MaxClosing int
	// Commands are the slash commands that may start a line.
	Commands []string
	Secrets  Secrets
}

// Change counts the edits that one rule made.
type Change struct {
	Rule  string
	Count int
	// Detail names the first few logins, hosts or tags concerned.
	Detail string
}

// The rules that a Change can name.
const (
	RuleSecret    = "secret"
	RuleMarker    = "marker"
	RuleHidden    = "hidden"
	RuleMention   = "mention"
	RuleLink      = "link"
	RuleImage     = "image"
	RuleReference = "reference"
	RuleClosing   = "closing-keyword"
	RuleCommand   = "command"
	RuleHTML      = "html"
	RuleUnclosed  = "unclosed"
	RuleAmbiguous = "ambiguous"
	RuleLineBreak = "line-break"
	RuleSkipCI    = "skip-ci"
)

// maxReadings keeps the work in proportion to the text, when each edit is made to lay bare another.
const maxReadings = 12

// Markdown cleans a body.
func (r Rules) Markdown(source string) (string, []Change) {
	var log changeLog
	cleaned := r.settle(source, &log, r.readMarkdown, func(text string) string { return Fence("text", text) })
	return cleaned, log.changes()
}

// Title cleans one line that GitHub shows without Markdown, but scans for mentions and references. It notifies nobody.
func (r Rules) Title(source string) (string, []Change) {
	var log changeLog
	r.Mentions = nil
	line := r.plain(source, &log)
	// A pull request's title goes into the message of its merge commit, where backticks would mean nothing.
	cleaned := r.settle(log.apply(line, r.surplusClosings(line)), &log, r.readTitle, Span)
	return strings.TrimSpace(cleaned), log.changes()
}

// Plain cleans one line that GitHub shows as it is, such as a label.
func (r Rules) Plain(source string) (string, []Change) {
	var log changeLog
	line := r.plain(source, &log)
	return line, log.changes()
}

// Code cleans text that is shown or stored verbatim.
func (r Rules) Code(source string) (string, []Change) {
	var log changeLog
	code := r.code(source, &log)
	return code, log.changes()
}

// settle edits text until a reading finds nothing to mend. Text that won't get there is shown as code.
func (r Rules) settle(source string, log *changeLog, read func(string) *document, asCode func(string) string) string {
	text := source
	for range maxReadings {
		text = r.code(text, log)
		edits := read(text).due()
		if len(edits) == 0 {
			return text
		}
		text = log.apply(text, edits)
	}
	*log = changeLog{}
	log.note(RuleAmbiguous, 1, "all of it is shown as code")
	return asCode(r.code(log.apply(source, invisibles(source)), log))
}

func (r Rules) code(source string, log *changeLog) string {
	text, secrets := r.Secrets.Redact(strings.ToValidUTF8(source, "\uFFFD"))
	text, markers := removeMarkers(text)
	if markers > 0 {
		// A marker may have stood in the middle of a secret.
		var joined int
		text, joined = r.Secrets.Redact(text)
		secrets += joined
	}
	log.note(RuleSecret, secrets, "")
	log.note(RuleMarker, markers, "")
	return text
}

func (r Rules) plain(source string, log *changeLog) string {
	line := strings.Map(func(char rune) rune {
		if char == '\n' || char == '\r' || char == '\t' || unicode.In(char, unicode.Zl, unicode.Zp) {
			log.note(RuleLineBreak, 1, "")
			return ' '
		}
		return char
	}, strings.ReplaceAll(strings.TrimSpace(source), "\r\n", "\n"))
	for range maxReadings {
		before := line
		line = strings.TrimSpace(r.code(log.apply(line, invisibles(line)), log))
		if line == before {
			break
		}
	}
	return line
}
