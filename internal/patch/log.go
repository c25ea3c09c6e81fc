package patch

import (
	"slices"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

var logOpening = lazy.Regexp(`^commit [0-9a-f]{7,40}( \(.*\))?$`)

// logEntry is one commit as git log -p and git show print it.
type logEntry struct {
	Commit
	date time.Time
}

func parseLog(text string) (*Patch, error) {
	var starts []int
	at := 0
	for line := range strings.Lines(text) {
		// No other line can look like this: a message is indented, and a hunk's lines start with a sign or a space.
		if strings.HasPrefix(line, "commit ") && logOpening().MatchString(strings.TrimSuffix(line, "\n")) {
			starts = append(starts, at)
		}
		if len(starts) > MaxCommits {
			return nil, tooManyCommits()
		}
		at += len(line)
	}
	var entries []logEntry
	for i, end := range append(starts[1:], len(text)) {
		entry, err := parseLogEntry(text[starts[i]:end])
		if err != nil {
			return nil, err
		}
		if !entry.empty() {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return nil, malformed("it lists commits, and holds no diff. Write it with git log -p.")
	}
	if !oldestFirst(entries) {
		slices.Reverse(entries)
	}
	p := &Patch{}
	for _, entry := range entries {
		p.Commits = append(p.Commits, entry.Commit)
	}
	return p, nil
}

func parseLogEntry(text string) (logEntry, error) {
	head, diff := text, ""
	if at := lineAt(text, diffOpening); at >= 0 {
		head, diff = text[:at], text[at:]
	}
	headers, rest, _ := strings.Cut(head, "\n\n")
	if lineAt(headers, "Merge: ") >= 0 {
		return logEntry{}, errMergeInPatch
	}
	var message strings.Builder
	for line := range strings.Lines(rest) {
		// A diffstat and notes follow the first line that isn't indented.
		unindented, inMessage := strings.CutPrefix(line, "    ")
		if !inMessage && line != "\n" {
			break
		}
		message.WriteString(unindented)
	}
	entry := logEntry{Commit: Commit{ID: strings.Fields(headers)[1], Message: joinMessage("", message.String())}}
	if parsed, err := gitdiff.ParsePatchHeader(headers + "\n"); err == nil {
		entry.date = parsed.AuthorDate
	}
	var err error
	entry.Files, err = parseFiles(diff)
	return entry, err
}

// oldestFirst tells the output of git log --reverse. Commits that edit one file show their order best.
func oldestFirst(entries []logEntry) bool {
	last := map[string]*gitdiff.File{}
	forward, backward := true, true
	for _, entry := range entries {
		for _, file := range entry.Files {
			if above := last[file.Name()]; above != nil && above.NewOIDPrefix != "" && file.diff.NewOIDPrefix != "" {
				forward = forward && above.NewOIDPrefix == file.diff.OldOIDPrefix
				backward = backward && above.OldOIDPrefix == file.diff.NewOIDPrefix
			}
			last[file.Name()] = file.diff
		}
	}
	if forward != backward {
		return forward
	}
	return entries[0].date.Before(entries[len(entries)-1].date)
}
