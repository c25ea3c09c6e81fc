package handwritten

import (
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

const inlineTool = "mcp__github_inline_comment"

// hint is a sign that a job makes one type of write.
type hint struct {
	// output is the type as a policy spells it, and shows is the sign as a message puts it.
	output, shows string
	pattern       func() *regexp.Regexp
	// options are what the policy must say for this use.
	options []string
	// list is a key of the policy that takes what the pattern's group finds, if all of it is literal.
	list string
}

func sign(output, shows, pattern string, options ...string) hint {
	return hint{output: output, shows: shows, pattern: lazy.Regexp(pattern), options: options}
}

// listed is the hint for a flag whose values the policy can list.
func listed(output, flag string) hint {
	h := sign(output, flag, flag+`(?:[ =]("[^"\n]*"|'[^'\n]*'|\S+))?`)
	h.list = "allowed"
	return h
}

// api matches a call of gh api or curl that writes to a path.
func api(path string) string {
	const writing = `((-X|--method|--request)[ =]?(POST|PUT|PATCH|DELETE)\b|\s(-f|-F|-d|--field|--raw-field|--input|--data)\b)`
	return `(gh api|curl)\b.*(` + writing + `.*` + path + `|` + path + `.*` + writing + `)`
}

const (
	addComment    = "add-comment"
	openPull      = "create-pull-request"
	push          = "push-to-pull-request-branch"
	review        = "submit-pull-request-review"
	inline        = "create-pull-request-review-comment"
	dispatch      = "dispatch-workflow"
	reply         = "reply-to-pull-request-review-comment"
	resolveThread = "resolve-pull-request-review-thread"
	openIssue     = "create-issue"
	closeIssue    = "close-issue"
	// gh sends a whole new text when it edits one.
	replaces = "operation: replace"
	number   = `/[^/\n]+/`
)

// commands are found in any source.
var commands = []hint{
	sign(addComment, "gh issue comment", `\bgh issue comment\b`),
	sign(addComment, "gh pr comment", `\bgh pr comment\b`),
	sign(addComment, "--edit-last", `\bgh (issue|pr) comment\b.* --edit-last\b`, "replace-older-comments: true"),
	sign(addComment, "a call that comments", api(`issues`+number+`comments`)+`|\bissues\.(create|update)Comment\b`),
	listed("add-labels", "--add-label"),
	sign("add-labels", "a call that adds labels", api(`issues`+number+`labels([^/]|$)`)+`|\bissues\.addLabels\b`),
	listed("remove-labels", "--remove-label"),
	sign("remove-labels", "a call that removes a label", api(`issues`+number+`labels/`)+`|\bissues\.removeLabel\b`),
	listed("assign-to-user", "--add-assignee"),
	listed("unassign-from-user", "--remove-assignee"),
	sign("add-reviewer", "--add-reviewer", `--add-reviewer\b`),
	sign(openIssue, "a call that opens an issue", `\bgh issue create\b|\bissues\.create\(`),
	sign(closeIssue, "gh issue close", `\bgh issue close\b`),
	sign("update-issue", "gh issue edit --title", `\bgh issue edit\b.* (--title|-t)\b`, "title: true"),
	sign("update-issue", "gh issue edit --body", `\bgh issue edit\b.* (--body|-b|-F)\b`, "body: true", replaces),
	sign("update-pull-request", "gh pr edit", `\bgh pr edit\b.* (--title|-t)\b`),
	sign("update-pull-request", "gh pr edit --body", `\bgh pr edit\b.* (--body|-b|-F)\b`, replaces),
	sign("close-pull-request", "gh pr close", `\bgh pr close\b`),
	sign("mark-pull-request-as-ready-for-review", "gh pr ready", `\bgh pr ready\b`),
	sign(openPull, "a call that opens a pull request", `\bgh pr create\b|\bpulls\.create\(`),
	sign(push, "git push", `\bgit push\b`),
	sign(review, "a call that reviews", `\bgh pr review\b|\bpulls\.createReview\(|`+api(`pulls`+number+`reviews([^/]|$)`)),
	sign(inline, "the tool for inline comments", inlineTool),
	sign(inline, "a call that comments on lines", `\bpulls\.createReview(Comment)?\(|`+api(`pulls`+number+`(comments|reviews)([^/]|$)`)),
	sign(reply, "a call that replies", api(`/replies\b`)+`|\bcreateReplyForReviewComment\b`),
	sign(resolveThread, "resolveReviewThread", `\bresolveReviewThread\b`),
	sign("update-release", "gh release edit", `\bgh release edit\b`, replaces),
	{output: dispatch, shows: "gh workflow run", pattern: workflowRun, list: "workflows"},
}

// wishes are found in a prompt. They count only if the agent's tools could carry them out.
var wishes = []struct {
	hint
	tool func() *regexp.Regexp
}{
	{sign(addComment, "words that ask for a comment", `(?i)\b(post|leave|add|write)\b[\w ]{0,30}\bcomment\b`), anyGh},
	{sign(addComment, "words that ask for a comment", `(?i)\b(comment on|communicate with)\b`), anyGh},
	{sign("add-labels", "words that ask for labels", `(?i)\b(add|apply|assign) .{0,50}\blabels?\b|\blabel (it|the|this)\b`), ghEdit},
	{sign(openIssue, "words that ask for an issue", `(?i)\b(open|create|file) (an|a new) issue\b`), anyGh},
	{sign(openPull, "words that ask for a pull request", `(?i)\b(open|create|submit|raise) an? (new |draft )?(PR|pull request)\b`), anyGh},
	{sign(push, "words that ask for a push", `(?i)\b(commit and push|push (to )?(the|your|this) )`), anyGit},
}

const (
	anyShell             = `\bBash([,"'\s]|\(\*\)|$)`
	anyGhPattern         = anyShell + `|\(gh( api| issue| pr)?[: ]\*`
	unmovablePathPattern = `(/reactions|/statuses/|https://api\.github\.com)`
)

var (
	anyGh         = lazy.Regexp(anyGhPattern)
	anyGit        = lazy.Regexp(anyShell + `|\(git[: ]\*`)
	ghEdit        = lazy.Regexp(anyGhPattern + `|\(gh (issue|pr) edit`)
	workflowRun   = lazy.Regexp(`\bgh workflow run ["']?([\w-]+)\.ya?ml\b`)
	unmovablePath = lazy.Regexp(unmovablePathPattern)
	// unmovable are writes that no type stands for, that adopt never grants by itself, or that go past the recorder.
	unmovable = lazy.Regexp(`\bgh (label (create|edit|delete|clone)|run (rerun|cancel)|release (create|upload|delete)|` +
		`gist create|issue (develop|lock|pin|transfer|delete)|pr merge|secret set|variable set)\b|` +
		`\breactions\.(create|delete)\w+|\bcreateCommitStatus\b|` + api(unmovablePathPattern))
	// literal is a value with no variable or placeholder in it.
	literal = lazy.Regexp(`^[\w:/ .,-]*[a-z][\w:/ .,-]*$`)
)

// writes reports whether the source holds a command that writes.
func (s source) writes() bool {
	return slices.ContainsFunc(commands, func(h hint) bool { return h.pattern().MatchString(s.text) })
}

// values gives what the hint's group finds in a source. It reports false if any of it may vary, as all in a prompt may.
func (h hint) values(s source) ([]string, bool) {
	var values []string
	for _, match := range h.pattern().FindAllStringSubmatch(s.text, -1) {
		if h.list == "" || s.kind != script && h.output != dispatch {
			return nil, false
		}
		value := strings.Trim(match[1], `"'`)
		if !literal().MatchString(value) {
			return nil, false
		}
		values = append(values, strings.Split(value, ",")...)
	}
	return values, true
}
