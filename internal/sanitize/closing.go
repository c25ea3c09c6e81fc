package sanitize

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// closingKeywords make GitHub close the issue that follows, once the pull request or commit reaches the default branch.
var closingKeywords = []string{"close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"}

const repoPattern = `[\w.-]+/[\w.-]+`

var (
	keywordPattern = `(?:` + strings.Join(closingKeywords, "|") + `)`
	// closingPhrase captures the keyword, the repository if one is named, and the number or temporary ID.
	closingPhrase = lazy.Regexp(`(?i)\b(` + keywordPattern + `)[\s:]*` +
		`(?:(?:https?://[^/\s]+/)?(` + repoPattern + `)(?:#|/issues/|/pull/)|#|GH-)(\d+|aw_\w+)`)
	quotedClosing = lazy.Regexp("(?im)^((?:[-*] )?)`?(" + keywordPattern + ":?)`? `?((?:" + repoPattern + ")?#\\d+)`?(\\.?\r?)$")
)

// ClosedBy lists, as owner/name#number in lower case, the issues that a description and commit messages would close.
// A number alone is one of repo. Code in the description closes nothing, but a commit message has no code.
func ClosedBy(repo, description string, messages []string) []string {
	var phrases, issues []string
	for _, at := range FindInProse(description, closingPhrase()) {
		phrases = append(phrases, description[at[0]:at[1]])
	}
	for _, text := range append(phrases, messages...) {
		for _, match := range closingPhrase().FindAllStringSubmatch(text, -1) {
			named, number := match[2], match[3]
			if named == "" {
				named = repo
			}
			issues = append(issues, strings.ToLower(named+"#"+number))
		}
	}
	slices.Sort(issues)
	return slices.Compact(issues)
}

// UnquoteClosing takes the backticks off each line such as `Closes #1`, except in code blocks. Clean the result again.
func UnquoteClosing(markdown string) string {
	d := cleanedDocument(markdown)
	d.readBlocks()
	var text []byte
	done := 0
	for _, match := range quotedClosing().FindAllStringSubmatchIndex(markdown, -1) {
		if !slices.Contains(d.roles[match[0]:match[1]], roleCode) {
			text = quotedClosing().ExpandString(append(text, markdown[done:match[0]]...), "$1$2 $3$4", markdown, match)
			done = match[1]
		}
	}
	return string(text) + markdown[done:]
}

// checkClosing counts a closing keyword before the reference from start to end, which is empty if it must stay as it is.
func (p *prose) checkClosing(start, end int) {
	before := strings.TrimRight(p.shown[min(p.wrapped, start):start], ":*_"+shownTag+whitespace)
	keyword := before[skipWordBack(before, len(before), ""):]
	if !slices.Contains(closingKeywords, strings.ToLower(keyword)) {
		return
	}
	p.closings++
	if p.closings <= p.MaxClosing {
		return
	}
	// Only one half becomes code, so that the two stay apart in a squash commit, which has the description as plain text.
	if start < end {
		p.wrap(start, end, RuleClosing, p.shown[start:end])
		return
	}
	from := p.wrapped + len(before) - len(keyword)
	p.wrap(from, from+len(keyword), RuleClosing, "")
}

// surplusClosings rewords the closing keywords in plain text that the rules don't allow. Backticks mean nothing there.
func (r Rules) surplusClosings(text string) []edit {
	var edits []edit
	inForce := 0
	for _, match := range closingPhrase().FindAllStringSubmatchIndex(text, -1) {
		keyword, repo := span{match[2], match[3]}, ""
		if match[4] >= 0 {
			repo = text[match[4]:match[5]]
		}
		if inForce < r.MaxClosing && (r.MayReference == nil || r.MayReference(repo)) {
			inForce++
			continue
		}
		word := "refs"
		if text[keyword.start] <= 'Z' {
			word = "Refs"
		}
		edits = append(edits, edit{keyword, word, RuleClosing, repo + "#" + text[match[6]:match[7]]})
	}
	return edits
}
