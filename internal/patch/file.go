package patch

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// File is what one commit does to one file.
type File struct {
	// From is empty for a new file, and To for a deleted one.
	From, To string
	// text is its part of the patch. diff is that without the hunks, which take far more room once parsed.
	text string
	diff *gitdiff.File
	// hasHunks is set for text hunks. binarySize is what a binary hunk says that it expands to.
	hasHunks   bool
	binarySize int
	// known holds the two versions, if they came from a bundle. Otherwise the hunks must be applied.
	known *edit
}

// lineReader hands gitdiff the lines of a text without copying them.
type lineReader struct {
	*strings.Reader
	rest string
}

func (r *lineReader) ReadString(end byte) (string, error) {
	at := strings.IndexByte(r.rest, end) + 1
	if at == 0 {
		line := r.rest
		r.rest = ""
		return line, io.EOF
	}
	line := r.rest[:at]
	r.rest = r.rest[at:]
	return line, nil
}

func parseDiffs(text string) ([]*gitdiff.File, error) {
	diffs, _, err := gitdiff.Parse(&lineReader{strings.NewReader(text), text})
	return diffs, err
}

// maxHeaderSpaces bounds the places at which a header could divide into two names. Each is tried.
const maxHeaderSpaces = 200

var (
	prefixedHeader = lazy.Regexp(`^diff --git "?[a-z]/`)
	signature      = lazy.Regexp(`^\n-- \n[^-+ @\\\n]`)
)

// parseFiles reads the files one at a time, so that an error can name its file.
func parseFiles(text string) ([]File, error) {
	var files []File
	for text != "" {
		end := len(text)
		if at := strings.Index(text, "\n"+diffOpening); at >= 0 {
			end = at + 1
		}
		file, err := parseFile(text[:end])
		if err != nil {
			return nil, err
		}
		files, text = append(files, file), text[end:]
	}
	return files, nil
}

func parseFile(text string) (File, error) {
	header, _, _ := strings.Cut(text, "\n")
	switch {
	case !prefixedHeader().MatchString(header):
		return File{}, malformed("the names in %.200q lack the prefixes a/ and b/. Write it without --no-prefix.", header)
	case strings.Count(header, " ") > maxHeaderSpaces:
		return File{}, malformed("the names in %.200q have more than %d spaces.", header, maxHeaderSpaces)
	case !strings.HasSuffix(text, "\n") && !strings.Contains(text, "\n-- \n"):
		return File{}, malformed("it ends in the middle of a line, under %.200q. It was cut off, or lost its last line break.", header)
	}
	diffs, err := parseDiffs(text)
	if err != nil {
		return File{}, malformed("under %.200q%s: %.200s.", header, faultyHunk(text, err), strings.TrimPrefix(err.Error(), "gitdiff: "))
	} else if len(diffs) != 1 {
		return File{}, malformed("a file after %.200q lacks such a line of its own.", header)
	}
	diff := diffs[0]
	file := File{text: text, diff: diff, hasHunks: len(diff.TextFragments) > 0}
	if !diff.IsNew {
		file.From = diff.OldName
	}
	if !diff.IsDelete {
		file.To = diff.NewName
	}
	if diff.BinaryFragment != nil {
		file.binarySize = int(min(diff.BinaryFragment.Size, maxContent+1))
	}
	switch {
	case file.From == "" && !diff.IsNew, file.To == "" && !diff.IsDelete, file.From+file.To == "",
		diff.IsCopy && (diff.IsNew || diff.IsDelete):
		return File{}, malformed("the lines under %.200q contradict each other.", header)
	case diff.IsBinary && diff.BinaryFragment == nil && !diff.IsDelete:
		return File{}, malformed("it says that the binary file %q differs, and not how. Write it with --binary.", file.Name())
	case hasStrayLines(text, diff):
		return File{}, malformed("a hunk of %q has more lines than its @@ line counts, or that line is broken.", file.Name())
	case file.From == file.To && !file.editsContent() && diff.NewMode == 0:
		return File{}, malformed("there is no hunk under %.200q. It may have been cut off.", header)
	}
	diff.TextFragments, diff.BinaryFragment, diff.ReverseBinaryFragment = nil, nil, nil
	return file, file.checkSafe()
}

// faultyHunk says which hunk holds the line that the parser's error names.
func faultyHunk(text string, fault error) string {
	var at int
	_, _ = fmt.Sscanf(fault.Error(), "gitdiff: line %d:", &at) // without a line, no hunk is named
	hunk, number := 0, 0
	for line := range strings.Lines(text) {
		number++
		if number <= at && strings.HasPrefix(line, "@@ ") {
			hunk++
		}
	}
	if hunk == 0 {
		return ""
	}
	return fmt.Sprintf(", in hunk %d", hunk)
}

// hasStrayLines finds added or removed lines that no hunk took. The parser would pass over them in silence.
func hasStrayLines(text string, diff *gitdiff.File) bool {
	changed := int64(strings.Count(text, "\n+") + strings.Count(text, "\n-"))
	for _, hunk := range diff.TextFragments {
		changed -= hunk.LinesAdded + hunk.LinesDeleted
	}
	if len(diff.TextFragments) > 0 {
		head, _, _ := strings.Cut(text, "\n@@ ")
		changed -= int64(strings.Count(head, "\n--- ") + strings.Count(head, "\n+++ "))
	}
	if strings.Contains(text, "\n-- \n") {
		changed-- // the mail's signature
	}
	return changed > 0
}

// Name is the path that messages call the file by.
func (f File) Name() string { return cmp.Or(f.To, f.From) }

// Paths lists what is written or deleted: both names of a rename, and the new name of a copy.
func (f File) Paths() []string {
	if f.From == "" || f.To == "" || f.From == f.To || f.diff.IsCopy {
		return []string{f.Name()}
	}
	return []string{f.From, f.To}
}

// statedMode is the mode of the result as far as the patch tells, or 0.
func (f File) statedMode() view.FileMode {
	return view.FileMode(cmp.Or(f.diff.NewMode, f.diff.OldMode))
}

// MayLink reports whether the result can be a symbolic link. A bare rename or copy doesn't say.
func (f File) MayLink() bool {
	return f.To != "" && (f.statedMode() == view.ModeSymlink || f.statedMode() == 0 && !f.editsContent())
}

func (f File) editsContent() bool { return f.diff.IsBinary || f.hasHunks }

func (f File) expandedSize() int {
	if f.diff.IsBinary {
		return f.binarySize
	}
	return len(f.text)
}

// hunks is the text of the text hunks, without a mail's signature.
func (f File) hunks() string {
	if !f.hasHunks {
		return ""
	}
	hunks := f.text[lineAt(f.text, "@@ -"):]
	if at := strings.LastIndex(hunks, "\n-- \n"); at >= 0 && signature().MatchString(hunks[at:]) {
		return hunks[:at+1]
	}
	return hunks
}

// Added is the text of the added lines.
func (f File) Added() string {
	var added strings.Builder
	for line := range strings.Lines(f.hunks()) {
		if line[0] == '+' {
			added.WriteString(line[1:])
		}
	}
	return added.String()
}

// Summary says in one line what happens to the file.
func (f File) Summary() string {
	var summary string
	switch {
	case f.From == "":
		summary = fmt.Sprintf("add %q", f.To)
	case f.To == "":
		return fmt.Sprintf("delete %q", f.From)
	case f.diff.IsCopy:
		summary = fmt.Sprintf("copy %q to %q", f.From, f.To)
	case f.From != f.To:
		summary = fmt.Sprintf("rename %q to %q", f.From, f.To)
	default:
		summary = fmt.Sprintf("change %q", f.To)
	}
	notes := map[view.FileMode]string{view.ModeExecutable: " (executable)", view.ModeSymlink: " (symbolic link)"}
	return summary + notes[view.FileMode(f.diff.NewMode)]
}

// Diff is the change as it was understood, without binary data. It stops soon after limit bytes.
func (f File) Diff(limit int) string {
	hunks := f.hunks()
	if hunks == "" {
		return f.diff.String()
	}
	return withFileNames(*f.diff) + hunks[:min(len(hunks), limit+1)]
}

func (f File) checkSafe() error {
	for _, path := range []string{f.From, f.To} {
		if fault := pathFault(path); path != "" && fault != "" {
			return plan.Refuse(CodeUnsafe, "The patch names the path %.200q, which %s.", path, fault)
		}
	}
	for _, mode := range []view.FileMode{view.FileMode(f.diff.OldMode), view.FileMode(f.diff.NewMode)} {
		if mode == view.ModeSubmodule {
			return submoduleChange(f.Name())
		} else if !slices.Contains([]view.FileMode{0, view.ModeFile, view.ModeExecutable, view.ModeSymlink}, mode) {
			return malformed("%q has the mode %o, which git doesn't write.", f.Name(), mode)
		}
	}
	if f.From == "" && f.statedMode() == view.ModeSymlink {
		if err := checkLink(f.To, strings.TrimSuffix(f.Added(), "\n")); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(f.Paths(), func(path string) bool { return protect.OnDisk(path) == ".gitmodules" }) {
		return submoduleChange(".gitmodules")
	}
	return nil
}

func submoduleChange(path string) error {
	return plan.Refuse(CodeUnsafe, "The patch changes a submodule, at %q. That brings in code which no diff shows: "+
		"a person must make that change.", path)
}
