package sanitize

import (
	"slices"
	"strings"
)

// maxNesting is far more than people write, and less than any version of the renderer stops at.
const maxNesting = 32

type containerKind int

const (
	quoteContainer containerKind = iota
	itemContainer
	footnoteContainer
)

// container is an open block that holds other blocks.
type container struct {
	kind  containerKind
	scope int
	// width is the indentation of a list item's content.
	width  int
	filled bool
}

// continues passes over the container's prefix, and reports whether the line has it.
func (c *container) continues(l *line) bool {
	switch {
	case c.kind == quoteContainer:
		if l.indent() >= codeIndent || !strings.HasPrefix(l.rest(), ">") {
			return false
		}
		l.skipMarker(1)
		l.skipColumns(1)
		return true
	case l.indent() >= c.width:
		l.skipColumns(c.width)
		return true
	case c.kind == footnoteContainer:
		return l.start == len(l.text)
	}
	return l.blank() && c.filled
}

type leafKind int

const (
	noLeaf leafKind = iota
	paragraphLeaf
	fenceLeaf
	tableLeaf
	htmlLeaf
	// rawLeaf is an HTML block that blank lines don't end.
	rawLeaf
)

// leaf is the open block that takes lines of text.
type leaf struct {
	kind    leafKind
	lines   []span
	fence   string
	suggest bool
	table   table
	// enders are the texts, in lower case, that make a line the last of a rawLeaf.
	enders []string
}

// blockReader splits the source into blocks, a line at a time.
type blockReader struct {
	*document
	containers []container
	// matched is how many of the containers the present line continues.
	matched int
	leaf    leaf
	scopes  int
	// next is where the next line starts, and lastCommentEnd where the last "-->" does.
	next, lastCommentEnd int
}

func (d *document) readBlocks() {
	r := &blockReader{document: d, lastCommentEnd: strings.LastIndex(d.source, "-->")}
	for r.next < len(d.source) {
		var l *line
		l, r.next = lineAt(d.source, r.next)
		r.readLine(l)
	}
	if len(r.containers) == 0 {
		d.closer = r.leaf.fence
		if d.foreign && r.leaf.kind == rawLeaf {
			d.closer = r.leaf.enders[0]
		}
	}
	r.endLeaf()
}

func (r *blockReader) readLine(l *line) {
	for r.matched = 0; r.matched < len(r.containers) && r.containers[r.matched].continues(l); {
		r.matched++
	}
	if r.matched == len(r.containers) && r.continueVerbatim(l) {
		return
	}
	for r.openContainer(l) {
	}
	switch {
	case l.blank():
		r.endUnmatched()
	case !l.task && r.openLeaf(l):
	case r.leaf.kind == paragraphLeaf && r.matched < len(r.containers):
		// A lazy line keeps its indentation.
		r.leaf.lines = append(r.leaf.lines, span{l.at, len(l.text)})
	case r.within(paragraphLeaf):
		r.leaf.lines = append(r.leaf.lines, l.content())
	case r.within(tableLeaf) && r.readRow(l):
	default:
		r.begin(leaf{kind: paragraphLeaf, lines: []span{l.content()}})
	}
}

// within reports whether the line reaches an open leaf of this kind.
func (r *blockReader) within(kind leafKind) bool {
	return r.leaf.kind == kind && r.matched == len(r.containers)
}

// continueVerbatim gives the line to an open block in which no other can start.
func (r *blockReader) continueVerbatim(l *line) bool {
	switch kind := r.leaf.kind; {
	case kind == fenceLeaf && l.indent() < codeIndent && closesFence(l.rest(), r.leaf.fence):
		r.endLeaf()
	case kind == fenceLeaf:
		r.assign(span{l.at, len(l.text)}, roleCode)
		if r.leaf.suggest {
			r.leaf.lines = append(r.leaf.lines, span{l.at, len(l.text)})
		}
	case kind == rawLeaf, kind == htmlLeaf && !l.blank():
		r.leaf.lines = append(r.leaf.lines, l.content())
		if r.foreign && slices.Contains(r.leaf.enders, "</pre>") {
			r.assign(l.content(), roleCode)
		}
		if slices.ContainsFunc(r.leaf.enders, func(ender string) bool { return strings.Contains(strings.ToLower(l.rest()), ender) }) {
			r.endLeaf()
		}
	default:
		return false
	}
	return true
}

func (r *blockReader) openContainer(l *line) bool {
	rest, indent := l.rest(), l.indent()
	if indent >= codeIndent {
		return false
	}
	opened, marker := container{kind: itemContainer}, 0
	switch label := footnoteLabel(rest); {
	case strings.HasPrefix(rest, ">"):
		opened.kind, marker = quoteContainer, 1
	case label != "":
		opened.kind, opened.width, marker = footnoteContainer, codeIndent, len("[^]:")+len(label)
		r.footnotes = append(r.footnotes, footnote{at: l.first, label: label})
	case !isThematicBreak(rest):
		marker = listMarker(rest, r.within(paragraphLeaf))
	}
	if marker == 0 {
		return false
	}
	if r.matched == maxNesting {
		r.escape(l.first+marker-1, RuleAmbiguous, "deep nesting")
		return false
	}
	leads := skip(l.text, l.start, blanks) == l.first
	l.skipMarker(marker)
	gap := l.indent()
	if opened.kind == quoteContainer || opened.kind == itemContainer && (gap > codeIndent || l.blank()) {
		gap = 1
	}
	l.skipColumns(gap)
	r.begin(leaf{})
	if opened.kind == itemContainer {
		opened.width = indent + marker + gap
	}
	opened.scope = r.newScope()
	r.containers = append(r.containers, opened)
	r.matched++
	if opened.kind == itemContainer && leads && l.indent() == 0 && isTaskBox(l.rest()) {
		l.skipMarker(len("[ ]"))
		l.task = true
	}
	return !l.task
}

// openLeaf starts any block but a paragraph, and reports whether that took the line.
func (r *blockReader) openLeaf(l *line) bool {
	rest := l.rest()
	switch fence, heading := fenceOf(rest), headingMarker(rest); {
	case l.indent() >= codeIndent:
		if r.leaf.kind == paragraphLeaf {
			return false
		}
		r.begin(leaf{})
		r.assign(l.content(), roleCode)
	case heading > 0:
		r.begin(leaf{})
		r.addBlock(markdownBlock, []span{{l.first + heading, len(l.text)}})
	case fence != "":
		r.begin(leaf{kind: fenceLeaf, fence: fence, suggest: isSuggestion(rest[len(fence):])})
	case rest[0] == '<' && r.foreign:
		return r.openForeignHTML(l)
	case rest[0] == '<':
		return r.openHTML(l)
	case r.within(paragraphLeaf) && isUnderline(rest):
		// Under nothing but definitions, the line is text.
		r.leaf.lines = r.readDefinitions(r.leaf.lines)
		if len(r.leaf.lines) == 0 {
			return false
		}
		r.addBlock(markdownBlock, r.leaf.lines)
		r.leaf = leaf{}
	case isThematicBreak(rest):
		r.begin(leaf{})
	default:
		return r.within(paragraphLeaf) && r.openTable(l)
	}
	return true
}

// openHTML judges a line that starts with "<". Only an accepted tag is left to start an HTML block.
func (r *blockReader) openHTML(l *line) bool {
	rest := l.rest()
	if strings.HasPrefix(rest, commentStart) && l.first+len("<!") <= r.lastCommentEnd {
		r.removeComments(l.first)
		return true
	}
	name, ends := tagName(rest)
	known, accepted := elementOf(name)
	t, complete := parseTag(rest)
	switch alone := complete && skip(rest, t.length, blanks) == len(rest); {
	case !accepted:
		if ends || isOneOf(byteAt(rest, 1), "!?") {
			r.escape(l.first, RuleHTML, name)
		}
		return false
	case !ends:
		return false
	case name == "pre" && rest[1] != '/' && byteAt(rest, len("<pre")) != '/':
		r.begin(leaf{kind: rawLeaf, enders: []string{"</pre>"}})
	case known.startsBlock, alone && r.leaf.kind != paragraphLeaf:
		r.begin(leaf{kind: htmlLeaf})
	case alone && !r.within(paragraphLeaf):
		r.change(span{l.start, l.start}, "\n", RuleAmbiguous, "tag under a list or quote")
		return false
	default:
		return false
	}
	return r.continueVerbatim(l)
}

// removeComments takes out the comments that follow each other from at, and leaves the rest of their line for the next reading.
func (r *blockReader) removeComments(at int) {
	for strings.HasPrefix(r.source[at:], commentStart) && at+len("<!") <= r.lastCommentEnd {
		end := skip(r.source, commentEnd(r.source, at), blanks)
		r.remove(span{at, end})
		at = end
	}
	r.begin(leaf{})
	_, r.next = lineAt(r.source, at)
}

// begin starts a block in the last container that the line reaches.
func (r *blockReader) begin(next leaf) {
	r.endUnmatched()
	r.leaf = next
	if r.matched > 0 {
		r.containers[r.matched-1].filled = true
	}
}

func (r *blockReader) endUnmatched() {
	r.endLeaf()
	r.containers = r.containers[:r.matched]
}

func (r *blockReader) endLeaf() {
	switch ended := r.leaf; {
	case ended.kind == paragraphLeaf:
		r.addBlock(markdownBlock, r.readDefinitions(ended.lines))
	case ended.kind == htmlLeaf, ended.kind == rawLeaf:
		r.addBlock(htmlBlock, ended.lines)
	case ended.suggest:
		r.suggestions = append(r.suggestions, ended.lines)
	}
	r.leaf = leaf{}
}

func (r *blockReader) addBlock(kind blockKind, lines []span) {
	b := block{kind: kind, lines: lines}
	if len(r.containers) > 0 {
		b.scope = r.containers[len(r.containers)-1].scope
	}
	if len(lines) > 0 {
		r.blocks = append(r.blocks, b)
	}
}

func (r *blockReader) newScope() int {
	r.scopes++
	return r.scopes
}
