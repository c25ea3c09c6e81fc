package sanitize

import (
	"slices"
	"strings"
)

// openTags are the tags of one scope that await their closing tags.
type openTags struct {
	stack  []tag
	byName map[string]int
}

// nest pairs each closing tag with its opening one. A tag without its other half is shown as text.
func (d *document) nest(t tag, scope int) {
	open := d.nesting[scope]
	if open == nil {
		open = &openTags{byName: map[string]int{}}
		d.nesting[scope] = open
	}
	switch known, _ := elementOf(t.name); {
	case known.void:
	case !t.closes:
		open.stack = append(open.stack, t)
		open.byName[t.name]++
	case open.byName[t.name] == 0:
		d.escape(t.at, RuleHTML, t.name)
	default:
		for {
			inner := open.stack[len(open.stack)-1]
			open.stack = open.stack[:len(open.stack)-1]
			open.byName[inner.name]--
			if inner.name != t.name {
				d.leaveUnclosed(inner)
				continue
			}
			if t.name == "a" && inner.visible == t.visible {
				d.remove(span{inner.at, inner.end})
				d.remove(span{t.at, t.end})
			}
			return
		}
	}
}

func (d *document) leaveUnclosed(t tag) {
	if known, _ := elementOf(t.name); !known.optionalEnd {
		d.escape(t.at, RuleHTML, t.name)
	}
}

// closeTags returns the closing tags for the blocks that the text ends within.
func (d *document) closeTags() string {
	var closers strings.Builder
	for scope, open := range d.nesting {
		for _, t := range slices.Backward(open.stack) {
			switch known, _ := elementOf(t.name); {
			case !t.inBlock:
				d.escape(t.at, RuleHTML, t.name)
			case scope == 0 && !known.optionalEnd && (known.startsBlock || t.name == "pre"):
				closers.WriteString("</" + t.name + ">")
			default:
				d.leaveUnclosed(t)
			}
		}
	}
	return closers.String()
}
