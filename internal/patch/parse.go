package patch

import (
	"cmp"
	"mime"
	"net/mail"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const diffOpening = "diff --git "

var (
	mailOpening   = lazy.Regexp(`From [0-9a-f]{40} Mon Sep 17 00:00:00 2001\n`)
	diffstat      = lazy.Regexp(`\n---\n(?: .*\n)+\n` + diffOpening)
	subjectPrefix = lazy.Regexp(`^\[[^\]]*PATCH[^\]]*\] ?`)
	commitID      = lazy.Regexp(`^[0-9a-f]{7,40}$`)
)

var errMergeInPatch = plan.Refuse(CodeMerge, "The change has a merge commit, which a patch can't carry. "+
	"Save it with git bundle create, under the patch's name with .bundle in place of .patch.")

// Parse reads what git format-patch, git log -p, git show, git diff or diff -u wrote. Commits that change nothing are left out.
func Parse(text string) (*Patch, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	base := ""
	first, rest, _ := strings.Cut(text, "\n")
	if strings.HasSuffix(first, "\r") && strings.TrimSpace(text) != "" {
		return nil, malformed("its line ends were changed to CRLF, which hides those of the files. Have git write it, with --output.")
	}
	if name, value, _ := strings.Cut(first, ":"); strings.EqualFold(name, BaseHeader) {
		base, text = baseClaim(value), rest
	}
	p, err := parseForm(strings.TrimLeft(text, "\n"))
	if err != nil {
		return nil, err
	}
	p.Base = cmp.Or(base, p.Base)
	return p, nil
}

func parseForm(text string) (*Patch, error) {
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case strings.TrimSpace(text) == "":
		return &Patch{}, nil
	case lineAt(text, "diff --cc ") >= 0, lineAt(text, "diff --combined ") >= 0:
		return nil, errMergeInPatch
	case mailOpening().MatchString(first + "\n"):
		return parseMailbox(text)
	case logOpening().MatchString(first):
		return parseLog(text)
	}
	if lineAt(text, diffOpening) < 0 {
		var err error
		if text, err = fromUnified(text); err != nil {
			return nil, err
		}
	}
	// As git apply does, this passes over what comes first, such as a diffstat.
	at := lineAt(text, diffOpening)
	switch {
	case at < 0:
		return nil, malformed("it starts with %.80q, and holds no diff. Have git write it, with --output and --no-color.", first)
	case lineAt(text[:at], "@@ -") >= 0:
		return nil, malformed("a hunk comes before the first line that starts with %q. Its start may have been cut off.", diffOpening)
	}
	files, err := parseFiles(text[at:])
	return &Patch{Commits: []Commit{{Files: files}}}, err
}

// lineAt is the offset of the first line that starts with prefix, or -1.
func lineAt(text, prefix string) int {
	if strings.HasPrefix(text, prefix) {
		return 0
	}
	if at := strings.Index(text, "\n"+prefix); at >= 0 {
		return at + 1
	}
	return -1
}

func joinMessage(subject, body string) string {
	return strings.Clone(strings.ToValidUTF8(plan.Paragraphs(subject, strings.Trim(body, "\n")), "\ufffd"))
}

func baseClaim(value string) string {
	return commitID().FindString(strings.ToLower(strings.TrimSpace(value)))
}

func parseMailbox(text string) (*Patch, error) {
	var mails, ids []string
	start := 0
	for at := 0; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		next := min(at+len(line)+1, len(text))
		if strings.HasPrefix(line, "From ") && mailOpening().FindString(text[at:next]) == text[at:next] {
			mails, ids = append(mails, text[start:at]), append(ids, strings.Fields(line)[1])
			start = next
		}
		if len(mails) > MaxCommits {
			return nil, tooManyCommits()
		}
		at = next
	}
	if len(mails) == 0 {
		return nil, malformed("its first line is not that of a mail from git format-patch.")
	}
	p := &Patch{IsMailbox: true}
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
		commit.ID = ids[i]
		if !commit.empty() {
			p.Commits = append(p.Commits, commit)
		}
	}
	return p, nil
}

func parseMail(header mail.Header, content string) (Commit, error) {
	// The diffstat marks the end of the message best: a message may itself quote a diff, or have a line of dashes.
	body, diff := content, ""
	if at := diffstat().FindStringIndex(content); at != nil {
		body, diff = content[:at[0]], content[at[1]-len(diffOpening):]
	} else if at := strings.Index(content, "\n"+diffOpening); at >= 0 {
		body, diff = strings.TrimSuffix(strings.TrimRight(content[:at], "\n"), "\n---"), content[at+1:]
	} else if strings.Contains(content, "\n---\n ") || strings.Contains(content, "\n@@ -") {
		return Commit{}, malformed("the commit %.80q has no line that starts with %q. It may have been cut off.", header.Get("Subject"),
			diffOpening)
	}
	subject, _ := new(mime.WordDecoder).DecodeHeader(header.Get("Subject")) // in a charset that Go lacks, it stays encoded
	subject = subjectPrefix().ReplaceAllString(cmp.Or(subject, header.Get("Subject")), "")
	files, err := parseFiles(diff)
	return Commit{Message: joinMessage(subject, body), Files: files}, err
}
