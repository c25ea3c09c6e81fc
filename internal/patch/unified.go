package patch

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

var (
	hunkOpening = lazy.Regexp(`^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@`)
	// diff -N gives a file that isn't there the time 0, in the local zone.
	absent = lazy.Regexp(`^... /dev/null\s|\t(1970-01-01|1969-12-31) \d\d:\d\d:00(\.0+)? `)
)

// fromUnified gives each file in the output of diff -u the header that git would.
func fromUnified(text string) (string, error) {
	var converted strings.Builder
	// A hunk's lines are counted off, since "--- x" may be the removal of the line "-- x".
	oldLeft, newLeft := 0, 0
	for text != "" {
		line, rest := cutLine(text)
		switch {
		case oldLeft > 0 || newLeft > 0:
			if line[0] != '+' && line[0] != '\\' {
				oldLeft--
			}
			if line[0] != '-' && line[0] != '\\' {
				newLeft--
			}
		case strings.HasPrefix(line, "--- ") && strings.HasPrefix(rest, "+++ "):
			var second string
			second, rest = cutLine(rest)
			header, err := gitHeader(line, second)
			if err != nil {
				return "", err
			}
			line = header
		case strings.HasPrefix(line, "Only in "):
			return "", malformed("it says %.200q, and lacks that file's content. Write it with diff -ruN.", strings.TrimSpace(line))
		case strings.HasPrefix(line, "Binary files "):
			return "", malformed("it says %.200q, and not how. Write it with git diff --binary.", strings.TrimSpace(line))
		case hunkOpening().MatchString(line):
			counts := hunkOpening().FindStringSubmatch(line)
			oldLeft, _ = strconv.Atoi(cmp.Or(counts[1], "1")) // gitdiff refuses a number that is too large
			newLeft, _ = strconv.Atoi(cmp.Or(counts[2], "1"))
		}
		converted.WriteString(line)
		text = rest
	}
	return converted.String(), nil
}

func cutLine(text string) (line, rest string) {
	end := cmp.Or(strings.IndexByte(text, '\n')+1, len(text))
	return text[:end], text[end:]
}

// gitHeader turns the two lines that name a file into git's form.
func gitHeader(oldLine, newLine string) (string, error) {
	oldName, newName := unifiedName(oldLine), unifiedName(newLine)
	oldTop, oldRest, _ := strings.Cut(oldName, "/")
	newTop, newRest, _ := strings.Cut(newName, "/")
	if oldName == "" || newName == "" {
		return "", malformed("the names in %.200q can't be read.", oldLine+newLine)
	}
	name := newName
	switch {
	case oldRest == newRest && oldTop != newTop && newRest != "":
		name = newRest // two copies of the tree were compared
	case newName == "/dev/null":
		name = strings.TrimPrefix(oldName, "a/")
	case oldName == "/dev/null", oldTop == "a" && newTop == "b":
		name = strings.TrimPrefix(newName, "b/")
	case strings.HasPrefix(newName, oldName), strings.HasPrefix(newName, "/"):
		name = oldName // the other is a copy, such as file.new
	}
	header := gitdiff.File{OldName: name, NewName: name, IsNew: absent().MatchString(oldLine), IsDelete: absent().MatchString(newLine)}
	switch {
	case header.IsNew:
		header.OldName, header.NewMode = "", 0o100644
	case header.IsDelete:
		header.NewName, header.OldMode = "", 0o100644
	}
	return withFileNames(header), nil
}

func unifiedName(line string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(line[len("--- "):], "\n"), "\t")
	if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		name = unquoted
	}
	return strings.TrimPrefix(name, "./")
}

// withFileNames writes a header up to its first hunk. gitdiff writes the lines that name the two files only ahead of one.
func withFileNames(header gitdiff.File) string {
	header.TextFragments = []*gitdiff.TextFragment{{}}
	text := header.String()
	return text[:lineAt(text, "@@ -")]
}
