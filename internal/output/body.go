package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Layout says what goes around the agent's text. None of it is cleaned, so none of it may come from the agent.
type Layout struct {
	// Notice stands above the text and Suffix below it.
	Notice, Suffix string
	Expires        Hours
	Markers        []string
	// Standalone marks the body of an issue, a pull request or a discussion, as opposed to a comment.
	Standalone bool
	// Bare leaves out the line that names the workflow, whatever the policy says.
	Bare bool
	// Part tells apart the keys of several bodies of one proposal.
	Part string
	// Limit is the room for the whole body, where that is less than plan.MaxBody.
	Limit int
	// comment is set by Context.Comment.
	comment bool
}

const (
	// citeRoom is kept free for what each temporary ID turns into, which may be a URL.
	citeRoom = 160
	// MaxCites bounds the temporary IDs that are filled into one text.
	MaxCites = 250
)

// Body frames cleaned text with the header, footer and markers, and fits the whole to GitHub's limit.
// If that would cost a suggestion, the proposal is refused, whatever its type goes on to plan.
func (c Context) Body(markdown Markdown, layout Layout) plan.Body {
	text := markdown.text
	body := plan.Body{
		Header: plan.Paragraphs(c.header(), layout.Notice),
		Footer: plan.Paragraphs(layout.Suffix, c.footer(layout)),
		Key:    c.Key.Derive("body", layout.Part),
	}
	if sanitize.NeedsSeparator(text) {
		body.Header = plan.Paragraphs(body.Header, sanitize.Separator)
	}
	frame := sanitize.Length(plan.Paragraphs(plan.UndeliveredNotice, body.Draft())) + len("\n\n")
	room := cmp.Or(layout.Limit, plan.MaxBody) - frame - citeRoom*len(cites(text))
	fitted, cut := c.Text.Fit(text, room)
	if cut {
		c.reportCut(text, fitted, room)
	}
	c.texts.add(shape.Markdown, fitted)
	body.Text, body.Cites = fitted, cites(fitted)
	return body
}

func (c Context) reportCut(whole, fitted string, room int) {
	c.item.Text = whole
	if slices.Equal(sanitize.Suggestions(whole), sanitize.Suggestions(fitted)) {
		c.Warn("The text was cut to fit GitHub's size limit. The result holds all of it.")
		return
	}
	c.item.Conclude(plan.Refuse("suggestion-too-long",
		"The text has %d characters where %d fit, and a suggestion is never cut. Shorten it, or split it into several comments.",
		sanitize.Length(whole), room))
}

func cites(text string) []plan.Cite {
	var found []plan.Cite
	for _, at := range sanitize.FindInProse(text, plan.CitePattern) {
		found = append(found, plan.Cite{Start: at[0], End: at[1], ID: plan.TempID(strings.ToLower(text[at[0]+1 : at[1]]))})
	}
	return slices.Clip(found[:min(len(found), MaxCites)])
}

// Cited is the item that a match of plan.CitePattern names, or the zero Ref if this run creates none.
// To cite an item is not to write to it, so its repository need not be one that the type may use.
func (c Context) Cited(cite string) plan.Ref {
	ref, _ := c.Resolve(ItemRef(strings.ToLower(cite[1:])))
	return ref
}

// maxTitle is GitHub's limit, in characters.
const maxTitle = 256

// Title puts the policy's prefix before a cleaned title, once, and fits the whole to GitHub's limit.
func (c Context) Title(prefix string, cleaned Title) string {
	title := strings.TrimSpace(cleaned.text)
	if bare := strings.TrimSpace(prefix); bare != "" {
		if rest, repeated := strings.CutPrefix(title, bare); repeated &&
			(bare == prefix || rest == "" || rest[0] == ' ' || strings.HasSuffix(bare, "]")) {
			title = strings.TrimLeft(rest, " ")
		}
		if strings.HasSuffix(prefix, "]") || strings.HasSuffix(prefix, "-") {
			prefix += " "
		}
		title = strings.TrimSpace(prefix + title)
	}
	fitted, cut := c.Text.FitTitle(title, maxTitle)
	if cut {
		c.Warn("The title was cut to GitHub's limit of %d characters.", maxTitle)
	}
	if cite := plan.CitePattern.FindString(fitted); cite != "" {
		c.Warn("The title holds %s, and a temporary ID is not filled in there. Cite it in the body.", cite)
	}
	c.texts.add(shape.Title, fitted)
	return fitted
}

// Comment is the operation that posts cleaned text on the target.
func (c Context) Comment(text Markdown, layout Layout) op.PostComment {
	layout.comment = true
	return op.PostComment{On: c.Target, OnDiscussion: c.Subject.Kind == plan.KindDiscussion, Body: c.Body(text, layout)}
}
