package sanitize

import (
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// ciServices are what an instruction to skip can name. GitHub Actions obeys "ci" and "actions".
const ciServices = `(?:ci|actions|azp|azure-?pipelines|travis(?:[ _-]?ci)?|appveyor|circle(?:ci)?)`

var (
	skipCI = lazy.Regexp(`(?im)[ \t]?(?:\[[ \t]*(?:(?:skip|no)[ _-]*` + ciServices + `|` + ciServices + `[ _-]*skip)[ \t]*\]` +
		`|\*\*\*NO_CI\*\*\*)|^[ \t]*skip-checks[ \t]*:\s*true\b[ \t]*(?:\r?\n)?`)
	keyTrailer = lazy.Regexp(`(?im)^safe-outputs-(?:key[ \t]*:[ \t]*[\w.]+[ \t]*|workflow[ \t]*:.*)(?:\r?\n|$)`)
)

// CommitMessage cleans the whole message of a commit, which git and GitHub show as plain text. It loses only secrets,
// forged keys, invisible characters and instructions to skip CI, and a closing keyword past MaxClosing becomes "Refs".
// A change by RuleSkipCI deserves a warning. Add a suffix that the policy sets afterwards, since it may skip CI on purpose.
func (r Rules) CommitMessage(source string) (string, []Change) {
	var log changeLog
	message := strings.ToValidUTF8(source, "\uFFFD")
	filler := ""
	for range maxReadings {
		before := message
		message = log.apply(message, invisibles(message))
		message = log.apply(message, replacements(message, keyTrailer(), filler, RuleMarker))
		message = r.code(message, &log)
		message = log.apply(message, replacements(message, skipCI(), filler, RuleSkipCI))
		message = log.apply(message, r.surplusClosings(message))
		if message == before {
			break
		}
		// Taking one out may have joined the halves of another. What then takes its place can't be part of a third.
		filler = "…"
	}
	return strings.TrimSpace(message), log.changes()
}

// replacements lists the edits that put filler in place of each match.
func replacements(text string, pattern *regexp.Regexp, filler, rule string) []edit {
	var edits []edit
	for _, match := range pattern.FindAllStringIndex(text, -1) {
		edits = append(edits, edit{span: span{match[0], match[1]}, text: filler, rule: rule})
	}
	return edits
}
