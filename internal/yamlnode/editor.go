package yamlnode

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Editor collects edits to the lines of a YAML file, and leaves every other byte as it was.
// Entries must come from the same content: positions always refer to the original.
type Editor struct {
	// lines keep their endings. A removed one is empty.
	lines, original []string
	// added holds new text by the index of the line that it precedes.
	added map[int]string
	// splices holds the edits within a line, by its index.
	splices      map[int][]splice
	newline, bom string
}

// splice puts text in the place of the bytes from start up to end.
type splice struct {
	start, end int
	text       string
}

// yamlLine ends where the parser counts a line break.
var yamlLine = regexp.MustCompile(`[^\r\n\x{85}\x{2028}\x{2029}]*(\r\n|(?s:.))?`)

// NewEditor starts from UTF-8 content.
func NewEditor(content []byte) *Editor {
	const bom = "\uFEFF"
	text, marked := strings.CutPrefix(string(content), bom)
	lines := yamlLine.FindAllString(text, -1)
	e := &Editor{lines: lines, original: slices.Clone(lines), added: map[int]string{}, splices: map[int][]splice{}, newline: "\n"}
	if strings.HasSuffix(lines[0], "\r\n") {
		e.newline = "\r\n"
	}
	if marked {
		e.bom = bom
	}
	return e
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// extent gives an entry's lines, from first up to end, and the column of its key or dash.
func (e *Editor) extent(at Entry) (first, end, column int) {
	if at.Key != nil {
		first, column = at.Key.Line-1, at.Key.Column-1
	} else {
		// The dash may stand on a line above the item's first key.
		for first = at.Value.Line - 1; first > 0 && !strings.HasPrefix(strings.TrimSpace(e.original[first]), "-"); {
			first--
		}
		column = indentation(e.original[first])
	}
	// A list may stand at the depth of its key.
	isList := at.Key != nil && at.Value.Kind == yaml.SequenceNode
	end = first + 1
	for i := end; i < len(e.original); i++ {
		line, depth := strings.TrimSpace(e.original[i]), indentation(e.original[i])
		if line != "" && (depth > column || isList && depth == column && line[0] == '-') {
			end = i + 1
		} else if line != "" && line[0] != '#' {
			break
		}
	}
	return first, end, column
}

func (e *Editor) add(index, column int, lines []string) {
	for _, line := range lines {
		if line != "" {
			e.added[index] += strings.Repeat(" ", column) + line
		}
		e.added[index] += e.newline
	}
}

// Lines gives the text of an entry, without its own depth.
func (e *Editor) Lines(at Entry) []string {
	first, end, column := e.extent(at)
	var lines []string
	for _, line := range e.original[first:end] {
		lines = append(lines, strings.TrimRight(line[min(column, indentation(line)):], "\r\n"))
	}
	return lines
}

// Before puts lines directly above an entry, at its depth.
func (e *Editor) Before(at Entry, lines ...string) {
	first, _, column := e.extent(at)
	e.add(first, column, lines)
}

// BeforeComments puts lines above an entry and the comments that introduce it, at its depth.
// If an empty line stands there, one follows the new lines too.
func (e *Editor) BeforeComments(at Entry, lines ...string) {
	first, _, column := e.extent(at)
	for first > 0 && strings.HasPrefix(e.original[first-1], strings.Repeat(" ", column)+"#") {
		first--
	}
	e.add(first, column, lines)
	if first > 0 && strings.TrimSpace(e.original[first-1]) == "" {
		e.added[first] += e.newline
	}
}

// After puts lines below an entry, at its depth.
func (e *Editor) After(at Entry, lines ...string) {
	_, end, column := e.extent(at)
	e.add(end, column, lines)
}

// Remove takes an entry's lines out.
func (e *Editor) Remove(at Entry) {
	first, end, _ := e.extent(at)
	clear(e.lines[first:end])
}

// Replace puts lines in the place of a key. What precedes the key on its line, such as a list's dash, stays.
func (e *Editor) Replace(at Entry, lines ...string) {
	first, _, column := e.extent(at)
	e.Remove(at)
	e.lines[first] = e.original[first][:column] + strings.Join(lines, e.newline+strings.Repeat(" ", column)) + e.newline
}

// position gives the index of a node's line, and the byte of that line at which the node starts.
func (e *Editor) position(node *yaml.Node) (line, start int) {
	characters := []rune(e.original[node.Line-1])
	return node.Line - 1, len(string(characters[:min(node.Column-1, len(characters))]))
}

// Set changes the scalar of a key. One that stands on one line keeps its quotes and its comment, so the text must need no escapes.
func (e *Editor) Set(at Entry, text string) {
	line, start := e.position(at.Value)
	quote := map[yaml.Style]string{yaml.SingleQuotedStyle: `'`, yaml.DoubleQuotedStyle: `"`}[at.Value.Style]
	old := quote + at.Value.Value + quote
	if old == "" || !strings.HasPrefix(e.original[line][start:], old) {
		e.Replace(at, at.Key.Value+": "+text)
		return
	}
	e.splices[line] = append(e.splices[line], splice{start, start + len(old), quote + text + quote})
}

// Add puts a key first in a map, in block style or in {…} style.
func (e *Editor) Add(to Entry, key, text string) {
	if to.Value.Style&yaml.FlowStyle == 0 {
		e.BeforeComments(to.Entries()[0], key+": "+text)
		return
	}
	if strings.ContainsAny(text, "{}[],") {
		text = `"` + text + `"`
	}
	line, start := e.position(to.Value)
	e.splices[line] = append(e.splices[line], splice{start + 1, start + 1, key + ": " + text + ", "})
}

// Apply gives the edited content.
func (e *Editor) Apply() []byte {
	content := []byte(e.bom)
	for i, line := range e.lines {
		if line == e.original[i] {
			// From the right, so that the positions of the others hold.
			for _, s := range slices.SortedStableFunc(slices.Values(e.splices[i]), func(a, b splice) int { return b.start - a.start }) {
				line = line[:s.start] + s.text + line[s.end:]
			}
		}
		content = append(append(content, e.added[i]...), line...)
	}
	last := e.added[len(e.lines)]
	if last != "" && !strings.ContainsRune("\r\n", rune(content[len(content)-1])) {
		content = append(content, e.newline...)
	}
	return append(content, last...)
}
