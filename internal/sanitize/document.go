package sanitize

import "slices"

// role is what a byte of the source is to a reader.
type role byte

const (
	roleSyntax role = iota
	roleProse
	roleCode
	roleDestination
)

type blockKind int

const (
	markdownBlock blockKind = iota
	// htmlBlock is passed to the browser as it is: Markdown means nothing in it.
	htmlBlock
	// titleBlock has code spans, and no other markup.
	titleBlock
)

// block is a run of text within which spans, links and tags are read: a paragraph, a heading or a table's cell.
type block struct {
	kind  blockKind
	lines []span
	// scope tells apart the quotes, list items and cells that a tag can't reach out of. The top level is 0.
	scope int
}

// document is one reading of a text, and what it found to mend.
type document struct {
	Rules
	source string
	roles  []role
	// lenient takes every URL as allowed.
	lenient bool
	// foreign is set for text that is read as it stands, and never edited.
	foreign bool

	blocks      []block
	suggestions []suggestion
	definitions []*definition
	defined     map[string]*definition
	footnotes   []footnote
	cited       map[string]bool
	nesting     map[int]*openTags
	// closer is the line that ends the block that the text ends within, if that would take in what follows.
	closer string

	// notifiable holds the logins that may be notified, and whether each has been.
	notifiable map[string]bool
	notified   int
	closings   int
	// visible counts the stretches between tags that show something.
	visible int

	removals, edits []edit
}

func (r Rules) newDocument(source string) *document {
	return &document{
		Rules: r, source: source, roles: make([]role, len(source)),
		defined: map[string]*definition{}, cited: map[string]bool{}, nesting: map[int]*openTags{},
	}
}

// cleanedDocument is for text that was cleaned by rules unknown, so every URL left in it is taken as allowed.
func cleanedDocument(source string) *document {
	d := Rules{}.newDocument(source)
	d.lenient = true
	return d
}

func (r Rules) readMarkdown(source string) *document { return r.newDocument(source).read() }

func (r Rules) readTitle(source string) *document {
	d := r.newDocument(source)
	(&inline{document: d}).read(block{kind: titleBlock, lines: []span{{0, len(source)}}})
	return d
}

func (d *document) read() *document {
	d.readBlocks()
	reader := &inline{document: d}
	for _, b := range d.blocks {
		reader.read(b)
	}
	d.checkDefinitions()
	d.closeAll()
	return d
}

// due lists the edits to make now. Removals go first, or an edit could wrap hidden content in code, where it would stay.
func (d *document) due() []edit {
	hidden := slices.DeleteFunc(invisibles(d.source), func(e edit) bool { return d.roles[e.start] == roleCode })
	if removals := slices.Concat(hidden, d.removals); len(removals) > 0 {
		return removals
	}
	return d.edits
}

func (d *document) assign(at span, r role) {
	for i := at.start; i < at.end; i++ {
		d.roles[i] = r
	}
}

func (d *document) change(at span, text, rule, detail string) {
	d.edits = append(d.edits, edit{at, text, rule, detail})
}

func (d *document) remove(at span) {
	d.removals = append(d.removals, edit{span: at, rule: RuleHidden})
}

// escape makes the punctuation at a position of the source stand for itself.
func (d *document) escape(at int, rule, detail string) {
	text := `\` + d.source[at:at+1]
	if d.source[at] == '<' {
		text = "&lt;" // which holds in an HTML block too
	}
	d.change(span{at, at + 1}, text, rule, detail)
}

// closeAll ends what is still open, so that a footer stands outside it.
func (d *document) closeAll() {
	closers, end := d.closeTags(), len(d.source)
	gap := "\n"
	if isOneOf(byteAt(d.source, end-1), "\r\n") {
		gap = ""
	}
	switch {
	case d.closer != "":
		d.change(span{end, end}, gap+d.closer, RuleUnclosed, "code block")
	case closers != "":
		d.change(span{end, end}, gap+"\n"+closers, RuleUnclosed, "tag")
	}
}
