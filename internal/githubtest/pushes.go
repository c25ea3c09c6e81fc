package githubtest

import (
	"fmt"
	"slices"
	"strings"
)

// PullPushes is what a pull request keeps of its earlier heads.
type PullPushes struct {
	// Push is for seeds. It moves the head, and the threads follow their lines as they do on GitHub.
	Push *Push `json:"push"`
	// EarlierFiles are the diffs of the heads that were pushed over, by commit.
	EarlierFiles map[string][]*PullFile `json:"earlier_files"`
}

// Push is a pull request's next head, with its whole diff against the base.
type Push struct {
	Head  string      `json:"head"`
	Files []*PullFile `json:"files"`
}

func init() {
	completers = append(completers, func(s *Server) {
		for _, issue := range s.state.allPulls() {
			if issue.Pull.Push != nil {
				issue.Pull.push(s.headSHA(issue))
			}
		}
	})
}

func (p *Pull) push(oldHead string) {
	for _, comment := range p.ReviewComments {
		comment.follow(p.Files, p.Push.Files)
	}
	if p.EarlierFiles == nil {
		p.EarlierFiles = map[string][]*PullFile{}
	}
	p.EarlierFiles[oldHead], p.EarlierCommits = p.Files, append(p.EarlierCommits, oldHead)
	p.HeadSHA, p.Files, p.Push = p.Push.Head, p.Push.Files, nil
}

// filesAt is the diff that the pull request had at a commit.
func (p *Pull) filesAt(commit string) []*PullFile {
	if files, known := p.EarlierFiles[commit]; known {
		return files
	}
	return p.Files
}

// follow moves a comment from one diff to the next. It is outdated for good once one of its lines is changed, or leaves the diff.
func (c *ReviewComment) follow(from, to []*PullFile) {
	if c.Outdated || c.Line == 0 {
		return
	}
	moves := commonLines(shownLines(from, c.Anchor), shownLines(to, c.Anchor))
	first := c.Line
	if c.StartLine != 0 {
		first = c.StartLine
	}
	for line := first; line <= c.Line; line++ {
		c.Outdated = c.Outdated || moves[line] == 0
	}
	if !c.Outdated {
		c.StartLine, c.Line = moves[c.StartLine], moves[c.Line]
	}
}

// shownLine is a line on one side of a diff. hunk is the number of its hunk's first line.
type shownLine struct {
	number, hunk int
	text         string
}

// shownLines numbers the lines on an anchor's side of its file, as a reader would.
func shownLines(files []*PullFile, anchor Anchor) []shownLine {
	at := slices.IndexFunc(files, func(file *PullFile) bool { return file.Path == anchor.Path })
	if at < 0 {
		return nil
	}
	sign := map[string]string{"LEFT": "-", "RIGHT": "+"}[anchor.Side]
	var lines []shownLine
	var first, next int
	for line := range strings.Lines(files[at].Patch) {
		if strings.HasPrefix(line, "@@") {
			_, numbers, _ := strings.Cut(line, " "+sign)
			_, _ = fmt.Sscanf(numbers, "%d", &first) // a bad header leaves the lines unnumbered
			next = first
		} else if line[:1] == sign || line[:1] == " " {
			lines = append(lines, shownLine{next, first, strings.TrimSuffix(line[1:], "\n")})
			next++
		}
	}
	return lines
}

// shows reports whether one hunk of a diff holds all of the anchor's lines.
func shows(files []*PullFile, anchor Anchor) bool {
	return anchor.StartLine < anchor.Line && slices.ContainsFunc(shownLines(files, anchor), func(line shownLine) bool {
		return line.number == anchor.Line && (anchor.StartLine == 0 || anchor.StartLine >= line.hunk)
	})
}

// commonLines maps old line numbers to new ones along a longest common subsequence, as a diff of the two would.
func commonLines(before, after []shownLine) map[int]int {
	longest := make([][]int, len(before)+1)
	for i := range longest {
		longest[i] = make([]int, len(after)+1)
	}
	for i, old := range slices.Backward(before) {
		for j, line := range slices.Backward(after) {
			longest[i][j] = max(longest[i+1][j], longest[i][j+1])
			if old.text == line.text {
				longest[i][j] = longest[i+1][j+1] + 1
			}
		}
	}
	moves := map[int]int{}
	for i, j := 0, 0; i < len(before) && j < len(after); {
		switch {
		case before[i].text == after[j].text:
			moves[before[i].number] = after[j].number
			i, j = i+1, j+1
		case longest[i+1][j] >= longest[i][j+1]:
			i++
		default:
			j++
		}
	}
	return moves
}

// earlierDiff answers a comparison whose head is a commit that a pull request was pushed over.
func (q *request) earlierDiff(commit string) (reply, bool) {
	for _, issue := range q.state.allPulls() {
		if files, known := issue.Pull.EarlierFiles[commit]; known && issue.repo == q.repo {
			return ok(object{"status": "ahead", "files": each(files[:min(len(files), 300)], (*PullFile).json)}), true
		}
	}
	return reply{}, false
}
