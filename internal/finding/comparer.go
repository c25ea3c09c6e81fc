package finding

import "strings"

// Comparer compares findings by their words, and reads each text and each piece of code only once.
type Comparer struct {
	wordings map[string]wording
	code     map[site]code
}

type site struct {
	diff  *Diff
	lines Lines
}

// NewComparer makes one for a single goroutine.
func NewComparer() *Comparer { return &Comparer{wordings: map[string]wording{}, code: map[site]code{}} }

// MayRepeat reports whether f may say what p does, wherever in the file it is. In doubt it says yes, so that p is not taken for fixed.
func (c *Comparer) MayRepeat(p Posted, f Finding, diff *Diff) bool {
	return c.resemblance(p, f, diff) >= closeEnough/2
}

// resemblance is the similarity of the texts, unless the findings' IDs settle the matter.
func (c *Comparer) resemblance(p Posted, f Finding, diff *Diff) float64 {
	const sameID, sameText = 4, 3 // above any similarity
	switch {
	case f.ID == p.Handle():
		return sameID
	case strings.TrimSpace(f.Text) == p.Text:
		return sameText
	case f.ID != "" && p.ID != "":
		return 0
	}
	at := site{diff, f.Lines}
	if _, read := c.code[at]; !read {
		c.code[at] = codeAt(diff, f.Lines)
	}
	return pair{c.wordingOf(f.Text), c.wordingOf(p.Text), c.code[at]}.similarity()
}

func (c *Comparer) wordingOf(text string) wording {
	if _, read := c.wordings[text]; !read {
		c.wordings[text] = wordingOf(text)
	}
	return c.wordings[text]
}
