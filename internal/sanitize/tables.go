package sanitize

import "strings"

// maxPadding is half the empty cells after which the renderer gives up on a table.
const maxPadding = 1 << 18

type table struct {
	columns, padding int
	// tried marks a paragraph in which a row of dashes didn't fit the line above. Not every renderer tries again.
	tried bool
}

// cellsOf splits a row at its bars, which count even within a code span.
func cellsOf(source string, row span) []span {
	var cells []span
	text := strings.TrimRight(source[:row.end], blanks)
	start := row.start
	if byteAt(text, start) == '|' {
		start++
	}
	for at := start; at < len(text); at++ {
		if text[at] == '|' && text[at-1] != '\\' {
			cells, start = append(cells, span{start, at}), at+1
		}
	}
	if start < len(text) {
		cells = append(cells, span{start, len(text)})
	}
	return cells
}

// delimiterColumns counts the cells of a row of dashes. It is 0 for any other line.
func delimiterColumns(l *line) int {
	if skip(l.text, l.first, "|:-"+blanks) < len(l.text) {
		return 0
	}
	cells := cellsOf(l.text, l.content())
	for _, cell := range cells {
		dashes := strings.TrimSuffix(strings.TrimPrefix(strings.Trim(cell.of(l.text), blanks), ":"), ":")
		if dashes == "" || strings.Trim(dashes, "-") != "" {
			return 0
		}
	}
	return len(cells)
}

// openTable makes the paragraph's last line a header, if this line is a row of dashes to match.
func (r *blockReader) openTable(l *line) bool {
	columns, last := delimiterColumns(l), len(r.leaf.lines)-1
	if columns == 0 || last < 0 {
		return false
	}
	header := cellsOf(r.source, r.leaf.lines[last])
	switch {
	case len(header) != columns:
		r.leaf.table.tried = true
		return false
	case r.leaf.table.tried:
		r.escape(l.first, RuleAmbiguous, "table")
		return false
	}
	r.addBlock(markdownBlock, r.leaf.lines[:last])
	r.addCells(header)
	r.leaf = leaf{kind: tableLeaf, table: table{columns: columns}}
	return true
}

func (r *blockReader) readRow(l *line) bool {
	cells, t := cellsOf(r.source, l.content()), &r.leaf.table
	if len(cells) == 0 {
		return false
	}
	t.padding += max(t.columns-len(cells), 0)
	if t.padding > maxPadding {
		r.change(span{l.start, l.start}, "\n", RuleAmbiguous, "table")
		return false
	}
	if last := len(cells) - 1; last >= t.columns {
		// Cells past the last column aren't shown. They join the last one that is.
		if surplus := (span{cells[t.columns].start, cells[last].end}); strings.Trim(surplus.of(r.source), "|"+blanks) != "" {
			for _, cell := range cells[t.columns-1 : last] {
				r.escape(cell.end, RuleHidden, "surplus table cell")
			}
			cells[t.columns-1].end = surplus.end
		}
		cells = cells[:t.columns]
	}
	r.addCells(cells)
	return true
}

func (r *blockReader) addCells(cells []span) {
	for i, cell := range cells {
		if cell.start < cell.end {
			r.blocks = append(r.blocks, block{lines: cells[i : i+1], scope: r.newScope()})
		}
	}
}
