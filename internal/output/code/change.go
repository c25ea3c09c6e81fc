// Package code holds the output types that commit code: new pull requests and pushes.
package code

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// maxShownDiff bounds the diff in a preview.
const maxShownDiff = 256 << 10

// change is a proposal's patch or bundle.
type change struct {
	changeKeys
	// Patch is nil until a bundle has been opened.
	*patch.Patch
	bundle *patch.Bundle
	// file is its name among the agent's files.
	file string
	// repo holds what has been read of the repository.
	repo *patch.Repository
	// stated is the change as operations describe it.
	stated    op.Patch
	protected []string
	// mentions are the temporary IDs in it that this run creates, and undefined those that it doesn't.
	mentions  []plan.Ref
	undefined []string
}

// unbundle works out a bundle's own commits. tip gives the last commit of the base branch, which is all that they may merge.
func (ch *change) unbundle(ctx context.Context, c output.Context, tip func() (string, error)) error {
	if ch.bundle == nil {
		return nil
	}
	baseTip, err := tip()
	if err != nil {
		return err
	}
	if ch.Patch, err = ch.bundle.Patch(ctx, ch.repo, baseTip, ch.sizeBeforeExclusions()); err != nil {
		return err
	}
	ch.exclude(c)
	return nil
}

func (ch *change) exclude(c output.Context) {
	if dropped := ch.Exclude(ch.excludes); len(dropped) > 0 {
		c.Warn("The policy excludes these files, and their changes were left out: %s.", patch.Quoted(dropped))
	}
}

// judge applies the rules that need no repository. Commits that have no message take that of the proposal's field.
func (ch *change) judge(c output.Context, field, suffix string) error {
	if err := ch.check(c); err != nil {
		return err
	}
	ch.describe(c)
	if err := ch.findMentions(c); err != nil {
		return err
	}
	ch.cleanMessages(c, field, suffix)
	return nil
}

func (ch *change) tooLarge() error {
	return plan.Refuse(patch.CodeTooLarge, "The patch, or what it expands to, is over max-patch-size, which is %d KiB. "+
		"Make it smaller, or raise the limit.", ch.MaxPatchSize)
}

// check applies the file rules to every commit: what one adds and the next removes stays in the history.
func (ch *change) check(c output.Context) error {
	if ch.Size() > ch.MaxPatchSize<<10 {
		return ch.tooLarge()
	}
	var links []string
	for _, file := range ch.Files() {
		if err := cmp.Or(screen(c, file.Name(), file.To), screen(c, file.Name(), file.Added())); err != nil {
			return err
		}
		if file.MayLink() {
			// A link can take the place of a protected folder.
			links = append(links, file.To+"/")
		}
	}
	paths := ch.Paths()
	if outside := slices.DeleteFunc(slices.Clone(paths), ch.allows); len(outside) > 0 {
		return plan.Refuse("file-not-allowed", "The patch changes %s, and allowed-files is [%s]. Leave those changes out, "+
			"or add a pattern.", patch.Quoted(outside), strings.Join(ch.AllowedFiles, ", "))
	}
	protection := ch.ForRun(c.Run)
	ch.protected = protection.ProtectedAmong(paths)
	for _, link := range protection.ProtectedAmong(links) {
		link = strings.TrimSuffix(link, "/")
		if !ch.Exempts(link) {
			ch.protected = append(ch.protected, link)
		}
	}
	slices.Sort(ch.protected)
	ch.protected = slices.Compact(ch.protected)
	return nil
}

// screen refuses content that holds a secret. Taking it out would offer code that nobody wrote.
func screen(c output.Context, path, content string) error {
	if _, secrets := c.Text.Secrets.Redact(content); secrets > 0 {
		path, _ = c.Text.Secrets.Redact(path)
		return plan.Refuse("secret-in-patch", "A commit adds a secret to %q. Take it out of every commit, and revoke it.", path)
	}
	return nil
}

func (ch *change) describe(c output.Context) {
	var diff strings.Builder
	for _, file := range ch.Files() {
		ch.stated.Files = append(ch.stated.Files, file.Summary())
		if diff.Len() <= maxShownDiff {
			diff.WriteString(file.Diff(2 * maxShownDiff))
		}
	}
	// These edits are to a copy that is only shown, so they aren't reported as changes to the proposal.
	shown, _ := c.Text.Code(strings.ToValidUTF8(diff.String(), "\ufffd"))
	ch.stated.Diff = shown
	if len(shown) > maxShownDiff {
		ch.stated.Diff = strings.ToValidUTF8(shown[:maxShownDiff], "") + "\n… The rest is in the patch file.\n"
	}
}

// maxCommitMessage is far below what git takes, and above what anyone reads.
const maxCommitMessage = 16 << 10

// cleanMessages sanitizes each commit's message. A plain diff has none, and takes the text of one of the proposal's fields.
func (ch *change) cleanMessages(c output.Context, field, suffix string) {
	for i := range ch.Commits {
		message := c.CommitMessage(ch.Commits[i].Message)
		if message == "" {
			message = cmp.Or(c.CommitMessage(c.Uncleaned(field)), "Apply the agent's changes")
		}
		if len(message) > maxCommitMessage {
			// A cut within a word could turn #470 into #47.
			message = message[:max(strings.LastIndexAny(message[:maxCommitMessage], " \n"), 0)] + " …"
			c.Warn("A commit message was cut to %d bytes.", maxCommitMessage)
		}
		subject, body, _ := strings.Cut(message, "\n")
		ch.Commits[i].Message = strings.TrimSpace(strings.TrimSuffix(subject, suffix) + suffix + "\n" + body)
		ch.noteMentions(c, message)
	}
}

func (ch *change) messages() []string {
	var messages []string
	for _, commit := range ch.Commits {
		messages = append(messages, commit.Message)
	}
	return messages
}

// findMentions notes the temporary IDs in the patch's own text.
func (ch *change) findMentions(c output.Context) error {
	for _, commit := range ch.Commits {
		citesItself := ch.noteMentions(c, commit.Message)
		for _, file := range commit.Files {
			citesItself = ch.noteMentions(c, file.Added()) || citesItself
		}
		if citesItself {
			return plan.Refuse("dependency-invalid", "The patch cites #%s, the pull request itself, "+
				"which gets its number only after the commits exist. Leave it out.", c.Self.Pending)
		}
	}
	return nil
}

// maxUndefined bounds the temporary IDs that are warned of one by one.
const maxUndefined = 10

// noteMentions notes the temporary IDs in a text that this run defines, and warns of the others, which may just be code.
func (ch *change) noteMentions(c output.Context, text string) (citesItself bool) {
	for _, found := range plan.CitePattern.FindAllString(text, -1) {
		switch ref := c.Cited(found); {
		case ref.Pending == "" && len(ch.undefined) < maxUndefined && !slices.Contains(ch.undefined, found):
			ch.undefined = append(ch.undefined, found)
			c.Warn("The change holds %s, which this run doesn't create. It is committed as it is.", found)
		case ref.Pending == "":
		case ref.Pending == c.Self.Pending:
			citesItself = true
		case !slices.Contains(ch.mentions, ref):
			ch.mentions = append(ch.mentions, ref)
		}
	}
	return citesItself
}

// spanned lists names from the agent for Markdown that we post.
func spanned(c output.Context, names ...string) string {
	return patch.Listed(names, func(name string) string {
		name, _ = c.Text.Code(name)
		return sanitize.Span(name)
	})
}
