// Package code holds the output types that commit code: new pull requests and pushes.
package code

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

const (
	// maxPatchFile bounds a patch before its excluded files are dropped.
	maxPatchFile = 64 << 20
	// maxShownDiff bounds the diff in a preview.
	maxShownDiff = 256 << 10
)

// change is a proposal's patch that has passed the rules which need no repository.
type change struct {
	changeKeys
	*patch.Patch
	// file is the patch's name among the agent's files.
	file string
	// stated is the patch as operations describe it.
	stated    op.Patch
	messages  []string
	protected []string
	mentions  []plan.Ref
}

// readChange finds and checks the patch of a branch. It has no commits if the agent changed nothing.
func readChange(c output.Context, keys changeKeys, branch, claimedBase string) (*change, error) {
	ch := &change{changeKeys: keys}
	text, err := ch.read(c, branch)
	if err != nil {
		return nil, err
	}
	if ch.Patch, err = patch.Parse(text); err != nil {
		return nil, err
	}
	if ch.Base == "" {
		ch.Base = strings.ToLower(claimedBase)
	}
	if dropped := ch.Exclude(keys.excludes); len(dropped) > 0 {
		c.Warn("The policy excludes these files, and their changes were left out: %s.", quotedPaths(dropped))
	}
	ch.stated.Hash = plan.Hash(append(ch.Paths(), ch.Base, text)...)
	if err := ch.check(c); err != nil {
		return nil, err
	}
	ch.describe(c)
	return ch, ch.findMentions(c)
}

// read is empty if there is no patch. gh-aw puts the repository in the name where a workflow has several.
func (ch *change) read(c output.Context, branch string) (string, error) {
	var found []string
	for _, name := range []string{ghaw.PatchName(string(c.Target.Repo) + "-" + branch), ghaw.PatchName(branch)} {
		ch.file = name
		bundle := strings.TrimSuffix(name, ".patch") + ".bundle"
		switch hasBundle := hasFile(c, bundle); {
		case hasBundle && !hasFile(c, name):
			return "", plan.Refuse("bundle-alone", "The change comes as the bundle %s alone, and only a patch is read. Put %s beside it.", bundle, name)
		case hasBundle && bundleHasMerge(c, bundle):
			return "", patch.ErrMerge
		case hasFile(c, name):
			found = append(found, name)
		}
	}
	if len(found) == 0 {
		return "", nil
	} else if ch.file = found[0]; len(found) > 1 {
		return "", plan.Refuse("patch-ambiguous", "Both %s and %s could be the patch. Keep one.", found[0], found[1])
	}
	limit := ch.MaxPatchSize << 10
	if len(ch.ExcludedFiles) > 0 || ch.ExcludeLockFiles {
		limit = maxPatchFile
	}
	file, err := c.Run.Files.Open(ch.file)
	if err != nil {
		return "", err
	}
	text, err := bounded.Read(file, limit, "a patch")
	switch err := errors.Join(err, file.Close()); {
	case errors.Is(err, bounded.ErrTooLarge):
		return "", ch.tooLarge()
	case err != nil:
		return "", plan.Refuse(patch.CodeMalformed, "The patch %s can't be read: %v.", ch.file, err)
	}
	return text, nil
}

func hasFile(c output.Context, name string) bool {
	if c.Run.Files == nil {
		return false
	}
	info, err := fs.Stat(c.Run.Files, name)
	return err == nil && info.Mode().IsRegular()
}

func bundleHasMerge(c output.Context, name string) bool {
	bundle, err := c.Run.Files.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = bundle.Close() }()
	return patch.HasMerge(bundle)
}

func (ch *change) tooLarge() error {
	return plan.Refuse(patch.CodeTooLarge, "The patch is over max-patch-size, which is %d KiB, counting what binary hunks expand to. Make it smaller, or raise the limit.", ch.MaxPatchSize)
}

// check applies the file rules to every commit: what one adds and the next removes stays in the history.
func (ch *change) check(c output.Context) error {
	size := 0
	var links []string
	for _, file := range ch.Files() {
		if size += file.Size; size > ch.MaxPatchSize<<10 {
			return ch.tooLarge()
		}
		if err := screen(c, file.Name(), file.To+"\n"+file.Added()); err != nil {
			return err
		}
		if file.MayLink() {
			// A link can take the place of a protected folder.
			links = append(links, file.To+"/")
		}
	}
	paths := ch.Paths()
	if outside := slices.DeleteFunc(slices.Clone(paths), ch.allows); len(outside) > 0 {
		return plan.Refuse("file-not-allowed", "The patch changes %s, and allowed-files is [%s]. Leave those changes out, or add a pattern.", quotedPaths(outside), strings.Join(ch.AllowedFiles, ", "))
	}
	protection := ch.ForRun(c.Run)
	ch.protected = protection.ProtectedAmong(paths)
	for _, link := range protection.ProtectedAmong(links) {
		if link = strings.TrimSuffix(link, "/"); !ch.Exempts(link) {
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
		if ch.stated.Files = append(ch.stated.Files, file.Summary()); diff.Len() <= maxShownDiff {
			diff.WriteString(file.Diff())
		}
	}
	// These edits are to a copy that is only shown, so they aren't reported as changes to the proposal.
	shown, _ := c.Text.Code(strings.ToValidUTF8(diff.String(), "\ufffd"))
	if ch.stated.Diff = shown; len(shown) > maxShownDiff {
		ch.stated.Diff = strings.ToValidUTF8(shown[:maxShownDiff], "") + "\n… The rest is in the patch file.\n"
	}
}

// maxCommitMessage is far below what git takes, and above what anyone reads.
const maxCommitMessage = 16 << 10

// cleanMessages sanitizes each commit's message. A plain diff has none, and takes the proposal's, which is clean already.
func (ch *change) cleanMessages(c output.Context, proposed, suffix string) {
	for _, commit := range ch.Commits {
		subject, body := c.Clean(commit.Subject, shape.Title, "commit subject"), c.Clean(commit.Body, shape.Markdown, "commit message")
		if subject == "" && body == "" {
			subject, body, _ = strings.Cut(proposed, "\n")
		}
		message := plan.Paragraphs(strings.TrimSuffix(subject, suffix)+suffix, strings.Trim(body, "\n"))
		message, cut := c.Text.Fit(strings.TrimSpace(message), maxCommitMessage)
		if cut {
			c.Warn("A commit message was cut to %d characters.", maxCommitMessage)
		}
		ch.messages = append(ch.messages, message)
	}
}

// findMentions notes the temporary IDs that the patch uses and this run defines. Other text of that form is just code.
func (ch *change) findMentions(c output.Context) error {
	var texts []string
	for _, commit := range ch.Commits {
		texts = append(texts, commit.Subject, commit.Body)
		for _, file := range commit.Files {
			texts = append(texts, file.Added())
		}
	}
	for _, text := range texts {
		for _, found := range plan.CitePattern.FindAllString(text, -1) {
			switch ref := c.Cited(found); {
			case ref.Pending == "":
			case ref.Pending == c.Self.Pending:
				return plan.Refuse("dependency-invalid", "The patch cites %s, the pull request itself, which gets its number only after the commits exist. Leave it out.", found)
			case !slices.Contains(ch.mentions, ref):
				ch.mentions = append(ch.mentions, ref)
			}
		}
	}
	return nil
}

// nothingChanged is the verdict on a proposal without a change.
func (ch *change) nothingChanged(c output.Context) error {
	seen := "The patch " + ch.file + " changes nothing."
	if !hasFile(c, ch.file) {
		seen = "There is no change: no file " + ch.file + " lies beside the agent's output."
		if c.Run.Files != nil {
			if others, _ := fs.Glob(c.Run.Files, "*.patch"); len(others) > 0 {
				seen += " The name follows from the proposal's branch. There is: " + quotedPaths(others) + "."
			}
		}
	}
	switch ch.IfNoChanges {
	case "error":
		return plan.Refuse("no-changes", "%s The policy sets if-no-changes: error.", seen)
	case "ignore":
		c.RecordData(seen, nil)
		return nil
	}
	return plan.Skip("no-changes", "%s", seen)
}

// maxListed bounds the paths that a message or a notice names.
const maxListed = 20

func listed(paths []string, show func(string) string) string {
	var shown []string
	for _, path := range paths[:min(len(paths), maxListed)] {
		shown = append(shown, show(fmt.Sprintf("%.150s", path)))
	}
	if len(paths) > maxListed {
		shown = append(shown, fmt.Sprintf("and %d more", len(paths)-maxListed))
	}
	return strings.Join(shown, ", ")
}

func quotedPaths(paths []string) string {
	return listed(paths, func(path string) string { return fmt.Sprintf("%q", path) })
}

// spanned lists names from the agent for Markdown that we post.
func spanned(c output.Context, names ...string) string {
	return listed(names, func(name string) string {
		name, _ = c.Text.Code(name)
		return sanitize.Span(name)
	})
}
