package plan

import (
	"regexp"
	"strings"
)

const keyTrailer, workflowTrailer = "Safe-Outputs-Key: ", "Safe-Outputs-Workflow: "

func (k Key) trailer() string { return keyTrailer + k.String() }

// Sign ends a commit message with the key. It joins the message's own trailers, since git reads only the last paragraph for those.
// workflow, unless it is empty, is named on the line before.
func (k Key) Sign(message, workflow string) string {
	trailers := k.trailer()
	if workflow != "" {
		trailers = workflowTrailer + workflow + "\n" + trailers
	}
	if at := strings.LastIndex(message, "\n\n"); at >= 0 && isTrailerBlock(message[at+2:]) {
		return message + "\n" + trailers
	}
	return Paragraphs(message, trailers)
}

// InCommit reports whether a commit message ends in this key. That proves nothing unless our own login is its author.
func (k Key) InCommit(message string) bool {
	return strings.HasSuffix(strings.TrimSpace(message), "\n"+k.trailer())
}

// PushOf gives the key in a commit message that Sign has marked as the workflow's, or is empty. The commits of one push share it.
func PushOf(message, workflow string) string {
	_, key, _ := strings.Cut(strings.TrimSpace(message), "\n"+workflowTrailer+workflow+"\n"+keyTrailer)
	return key
}

var trailerLine = regexp.MustCompile(`^[A-Za-z0-9-]+[ \t]*:`)

// isTrailerBlock follows git: every line is a trailer, or a quarter are and one of those is of a kind that git writes itself.
func isTrailerBlock(paragraph string) bool {
	trailers, others, byGit := 0, 0, false
	for line := range strings.Lines(paragraph) {
		switch {
		case strings.HasPrefix(line, "Signed-off-by: "), strings.HasPrefix(line, "(cherry picked from commit "):
			trailers, byGit = trailers+1, true
		case trailerLine.MatchString(line):
			trailers++
		case line[0] == '#', trailers > 0 && (line[0] == ' ' || line[0] == '\t'):
			// A comment doesn't count, and neither does the rest of a folded trailer.
		default:
			others++
		}
	}
	return trailers > 0 && (others == 0 || byGit && trailers*3 >= others)
}
