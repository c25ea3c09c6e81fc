package adopt

import (
	"regexp"
	"strings"
)

// editor collects edits to the lines of a YAML file in block style. Positions always refer to the original.
type editor struct {
	// lines keep their endings. A removed one is empty.
	lines, original []string
	// added holds new text by the index of the line that it precedes.
	added   map[int]string
	newline string
}

// yamlLine ends where the parser counts a line break.
var yamlLine = regexp.MustCompile(`[^\r\n\x{85}\x{2028}\x{2029}]*(\r\n|(?s:.))?`)

func newEditor(content []byte) *editor {
	lines := yamlLine.FindAllString(string(content), -1)
	e := &editor{lines: lines, original: append([]string{}, lines...), added: map[int]string{}, newline: "\n"}
	if strings.HasSuffix(lines[0], "\r\n") {
		e.newline = "\r\n"
	}
	return e
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// extent gives an entry's lines, from first up to end, and the column of its key or dash.
func (e *editor) extent(at entry) (first, end, column int) {
	if at.Key != nil {
		first, column = at.Key.Line-1, at.Key.Column-1
	} else {
		// The dash may stand on a line above the item's first key.
		for first = at.Value.Line - 1; first > 0 && !strings.HasPrefix(strings.TrimSpace(e.original[first]), "-"); {
			first--
		}
		column = indentation(e.original[first])
	}
	end = first + 1
	for i := end; i < len(e.original); i++ {
		line := strings.TrimSpace(e.original[i])
		if line != "" && indentation(e.original[i]) > column {
			end = i + 1
		} else if line != "" && line[0] != '#' {
			break
		}
	}
	return first, end, column
}

func (e *editor) add(index, column int, lines []string) {
	for _, line := range lines {
		e.added[index] += strings.Repeat(" ", column) + line + e.newline
	}
}

// before puts lines above an entry, at its depth.
func (e *editor) before(at entry, lines ...string) {
	first, _, column := e.extent(at)
	e.add(first, column, lines)
}

func (e *editor) remove(at entry) {
	first, end, _ := e.extent(at)
	clear(e.lines[first:end])
}

// replace puts lines in the place of a key. What precedes the key on its line, such as a list's dash, stays.
func (e *editor) replace(at entry, lines ...string) {
	first, _, column := e.extent(at)
	e.remove(at)
	e.lines[first] = e.original[first][:column] + strings.Join(lines, e.newline+strings.Repeat(" ", column)) + e.newline
}

func (e *editor) apply() []byte {
	var content []byte
	for i, line := range e.lines {
		content = append(append(content, e.added[i]...), line...)
	}
	return content
}
