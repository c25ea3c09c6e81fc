package sanitize

import (
	"slices"
	"strings"
)

// This file reads the blocks of Markdown that is on GitHub already. We don't edit that, so any HTML can start a block in it.

// otherBlockTags start an HTML block, beside those that elementOf knows.
var otherBlockTags = strings.Fields(`address article aside base basefont body caption center col colgroup dialog dir fieldset figcaption
	figure footer form frame frameset head header html iframe legend link main menu menuitem nav noframes optgroup option param section
	source title track`)

// rawTags start an HTML block that only a closing tag ends, which may be that of any of them.
var rawTags = []string{"pre", "script", "style", "textarea"}

func readForeign(markdown string) *document {
	d := cleanedDocument(markdown)
	d.foreign = true
	d.readBlocks()
	return d
}

// Closer is the line that ends the code fence or HTML block that markdown leaves open. It is empty if there is none,
// so that whatever follows a blank line is read afresh.
func Closer(markdown string) string { return readForeign(markdown).closer }

// openForeignHTML starts an HTML block if the line does, by the seven conditions of the GFM specification.
func (r *blockReader) openForeignHTML(l *line) bool {
	rest := l.rest()
	name, ends := tagName(rest)
	known, _ := elementOf(name)
	t, complete := parseTag(rest)
	switch enders := endersOf(rest); {
	case enders != nil:
		r.begin(leaf{kind: rawLeaf, enders: enders})
	case ends && (known.startsBlock || slices.Contains(otherBlockTags, name)),
		complete && skip(rest, t.length, blanks) == len(rest) && !r.within(paragraphLeaf):
		r.begin(leaf{kind: htmlLeaf})
	default:
		return false
	}
	return r.continueVerbatim(l)
}

// endersOf lists what ends the HTML block that text starts, the fitting one first. It is nil if a blank line does.
func endersOf(text string) []string {
	name, ends := tagName(text)
	switch {
	case ends && slices.Contains(rawTags, name) && text[1] != '/' && byteAt(text, len("<")+len(name)) != '/':
		enders := []string{"</" + name + ">"}
		for _, other := range rawTags {
			enders = append(enders, "</"+other+">")
		}
		return enders
	case strings.HasPrefix(text, commentStart):
		return []string{"-->"}
	case strings.HasPrefix(text, "<?"):
		return []string{"?>"}
	case hasPrefixFold(text, "<![CDATA["):
		return []string{"]]>"}
	case strings.HasPrefix(text, "<!") && 'A' <= byteAt(text, 2) && byteAt(text, 2) <= 'Z':
		return []string{">"}
	}
	return nil
}
