// Package patch reads what git format-patch and git diff write, and applies it in memory to the few
// folders and blobs that it touches. Its input is hostile. Its errors are plan.Verdicts.
package patch

import (
	"cmp"
	"mime"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// The codes of this package's verdicts.
const (
	CodeMalformed = "patch-malformed"
	CodeUnsafe    = "patch-unsafe"
	CodeTooLarge  = "patch-too-large"
	CodeMerge     = "patch-has-merge"
	CodeMisfit    = "patch-does-not-apply"
)

// BaseHeader names the commit that the patch was made on. It is a header of the first mail, or the first line of a plain diff.
const BaseHeader = "X-GH-AW-Base-Commit"

// MaxCommits is the most in one patch. Each costs two writes.
const MaxCommits = 100

// Patch is a series of commits.
type Patch struct {
	// Base is only the author's claim. It is empty if there is none.
	Base    string
	Commits []Commit
}

// Commit is one mail, or all of a plain diff, which has no message.
type Commit struct {
	Subject, Body string
	Files         []File
}

const diffOpening = "diff --git "

var (
	mailOpening   = regexp.MustCompile(`From [0-9a-f]{40} Mon Sep 17 00:00:00 2001\n`)
	diffstat      = regexp.MustCompile(`\n---\n(?: .*\n)+\n` + diffOpening)
	subjectPrefix = regexp.MustCompile(`^\[[^\]]*PATCH[^\]]*\] ?`)
	commitID      = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
)

func malformed(format string, args ...any) error {
	return plan.Refuse(CodeMalformed, "The patch is malformed: "+format, args...)
}

// Parse reads a mailbox or a plain diff. Commits that change nothing are left out.
func Parse(text string) (*Patch, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	first, rest, _ := strings.Cut(text, "\n")
	switch {
	case strings.TrimSpace(text) == "":
		return &Patch{}, nil
	case strings.HasSuffix(first, "\r"):
		return nil, malformed("its line ends were changed to CRLF, which hides those of the files. Have git write it, with --output.")
	case strings.Contains(text, "\ndiff --cc "), strings.Contains(text, "\ndiff --combined "), strings.HasPrefix(text, "diff --cc "):
		return nil, ErrMerge
	case mailOpening.MatchString(first + "\n"):
		return parseMailbox(text)
	}
	p := &Patch{}
	if name, value, _ := strings.Cut(first, ":"); strings.EqualFold(name, BaseHeader) {
		if p.Base, text = baseClaim(value), strings.TrimLeft(rest, "\n"); text == "" {
			return p, nil
		}
	}
	if !strings.HasPrefix(text, diffOpening) {
		return nil, malformed("it starts with %.80q, which neither git format-patch nor git diff writes. Have git write it, with --output and --no-color.", first)
	}
	files, err := parseFiles(text)
	p.Commits = []Commit{{Files: files}}
	return p, err
}

func baseClaim(value string) string {
	return commitID.FindString(strings.ToLower(strings.TrimSpace(value)))
}

func parseMailbox(text string) (*Patch, error) {
	var mails []string
	start := 0
	for at := 0; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		next := min(at+len(line)+1, len(text))
		if strings.HasPrefix(line, "From ") && mailOpening.FindString(text[at:next]) == text[at:next] {
			mails, start = append(mails, text[start:at]), next
		}
		if at = next; len(mails) > MaxCommits {
			return nil, plan.Refuse(CodeTooLarge, "The patch has more than %d commits. Squash some.", MaxCommits)
		}
	}
	if len(mails) == 0 {
		return nil, malformed("its first line is not that of a mail from git format-patch.")
	}
	p := &Patch{}
	for i, text := range append(mails[1:], text[start:]) {
		head, _, _ := strings.Cut(text, "\n\n")
		message, err := mail.ReadMessage(strings.NewReader(head + "\n\n"))
		if err != nil {
			return nil, malformed("the headers of commit %d can't be read.", i+1)
		}
		if i == 0 {
			p.Base = baseClaim(message.Header.Get(BaseHeader))
		}
		commit, err := parseMail(message.Header, text[len(head):])
		if err != nil {
			return nil, err
		}
		if len(commit.Files) > 0 {
			p.Commits = append(p.Commits, commit)
		}
	}
	return p, nil
}

func parseMail(header mail.Header, content string) (Commit, error) {
	// The diffstat marks the end of the message best: a message may itself quote a diff, or have a line of dashes.
	body, diff := content, ""
	if at := diffstat.FindStringIndex(content); at != nil {
		body, diff = content[:at[0]], content[at[1]-len(diffOpening):]
	} else if at := strings.Index(content, "\n"+diffOpening); at >= 0 {
		body, diff = strings.TrimSuffix(strings.TrimRight(content[:at], "\n"), "\n---"), content[at+1:]
	} else if strings.Contains(content, "\n---\n ") || strings.Contains(content, "\n@@ -") {
		return Commit{}, malformed("the commit %.80q has no line that starts with %q. It may have been cut off.", header.Get("Subject"), diffOpening)
	}
	subject, _ := new(mime.WordDecoder).DecodeHeader(header.Get("Subject")) // in a charset that Go lacks, it stays encoded
	subject = subjectPrefix.ReplaceAllString(cmp.Or(subject, header.Get("Subject")), "")
	files, err := parseFiles(diff)
	return Commit{Subject: strings.ToValidUTF8(subject, "\ufffd"), Body: strings.ToValidUTF8(strings.Trim(body, "\n"), "\ufffd"), Files: files}, err
}

// Files lists the changes of all commits, in order.
func (p *Patch) Files() []File {
	var files []File
	for _, commit := range p.Commits {
		files = append(files, commit.Files...)
	}
	return files
}

// Paths lists what any commit writes or deletes, sorted.
func (p *Patch) Paths() []string {
	var paths []string
	for _, file := range p.Files() {
		paths = append(paths, file.Paths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Exclude drops the changes that involve an excluded path, and the commits that this leaves empty. It lists what they would have changed.
func (p *Patch) Exclude(excluded func(path string) bool) []string {
	var dropped []string
	for i := range p.Commits {
		p.Commits[i].Files = slices.DeleteFunc(p.Commits[i].Files, func(file File) bool {
			drop := file.From != "" && excluded(file.From) || file.To != "" && excluded(file.To)
			if drop {
				dropped = append(dropped, file.Paths()...)
			}
			return drop
		})
	}
	p.Commits = slices.DeleteFunc(p.Commits, func(commit Commit) bool { return len(commit.Files) == 0 })
	slices.Sort(dropped)
	return slices.Compact(dropped)
}
