package graphql

import (
	"encoding/json"
	"slices"
	"strconv"
)

// Connection is a list that GraphQL pages. A local one is made only if it is selected, and always comes as a single page.
type Connection func() []Object

// Select gives what the field asks for of a local value: an Object, a Connection, a list of objects, a scalar or nil.
func (f Field) Select(value any) any {
	switch value := value.(type) {
	case Object:
		typeName, _ := value["__typename"].(string)
		selected := Object{}
		for _, field := range f.Fields(typeName) {
			selected[field.Key] = field.Select(value[field.Name])
		}
		return selected
	case []Object:
		list := make([]any, len(value))
		for i, member := range value {
			list[i] = f.Select(member)
		}
		return list
	case Connection:
		all := value()
		nodes := lastOf(f, all)
		return f.Select(Object{
			"nodes": nodes, "edges": edges(nodes), "totalCount": len(all),
			"pageInfo": Object{"hasNextPage": false, "hasPreviousPage": false},
		})
	case nil:
		if f.Selects("nodes") || f.Selects("edges") || f.Selects("totalCount") {
			return f.Select(Connection(func() []Object { return nil }))
		}
	}
	return value
}

func edges(nodes []Object) []Object {
	list := make([]Object, len(nodes))
	for i, node := range nodes {
		list[i] = Object{"node": node}
	}
	return list
}

func (f Field) integer(name string) int {
	value, _ := strconv.Atoi(f.Text(name))
	return value
}

// lastOf applies the argument last.
func lastOf[S ~[]E, E any](f Field, list S) S {
	if last := f.integer("last"); last > 0 && last < len(list) {
		return list[len(list)-last:]
	}
	return list
}

// Page is a page of one of GitHub's connections, in a reply that is being changed.
type Page struct {
	Field
	Reply Object
}

// Member is the value in an object of a reply that is the field of that name, whatever its alias, or nil.
func (f Field) Member(reply Object, name string) any {
	for _, field := range f.Fields("") {
		if value, has := reply[field.Key]; has && field.Name == name {
			return value
		}
	}
	return nil
}

// rewrite changes each list of the page. It is given a way to the node of a member, and to the member for a local node.
func (p Page) rewrite(change func(list []any, open func(member any) (Field, Object), wrap func([]Object) []any) []any) {
	for _, field := range p.Fields("") {
		list, isList := p.Reply[field.Key].([]any)
		if !isList {
			continue
		}
		open := func(member any) (Field, Object) {
			object, _ := member.(Object)
			for _, inner := range field.Fields("") {
				if field.Name == "edges" && inner.Name == "node" {
					node, _ := object[inner.Key].(Object)
					return inner, node
				}
			}
			return field, object
		}
		p.Reply[field.Key] = change(list, open, func(nodes []Object) []any {
			if field.Name == "edges" {
				nodes = edges(nodes)
			}
			selected, _ := field.Select(nodes).([]any)
			return selected
		})
	}
}

// Keep calls keep with each node, which it may change, and takes out those for which it returns false.
func (p Page) Keep(keep func(Field, Object) bool) {
	removed := 0
	p.rewrite(func(list []any, open func(any) (Field, Object), _ func([]Object) []any) []any {
		before := len(list)
		list = slices.DeleteFunc(list, func(member any) bool {
			field, node := open(member)
			return node != nil && !keep(field, node)
		})
		removed = before - len(list)
		return list
	})
	p.count(-removed)
}

// Append adds local nodes at the end of the connection, so they show only on its last page.
func (p Page) Append(nodes []Object) {
	p.count(len(nodes))
	if p.Argument("before") != nil {
		return
	}
	hasNext, told := p.hasNextPage()
	p.rewrite(func(list []any, _ func(any) (Field, Object), wrap func([]Object) []any) []any {
		if first := p.integer("first"); hasNext || !told && first > 0 && len(list) >= first {
			return list
		}
		return lastOf(p.Field, append(list, wrap(nodes)...))
	})
}

// Prepend adds local nodes at the start of the connection, so they show only on its first page.
func (p Page) Prepend(nodes []Object) {
	p.count(len(nodes))
	if p.Argument("after") != nil {
		return
	}
	p.rewrite(func(list []any, _ func(any) (Field, Object), wrap func([]Object) []any) []any {
		return lastOf(p.Field, append(wrap(nodes), list...))
	})
}

func (p Page) hasNextPage() (has, told bool) {
	for _, field := range p.Fields("") {
		if info, isObject := p.Reply[field.Key].(Object); isObject && field.Name == "pageInfo" {
			has, told = field.Member(info, "hasNextPage").(bool)
		}
	}
	return has, told
}

func (p Page) count(more int) {
	for _, field := range p.Fields("") {
		if total, isNumber := p.Reply[field.Key].(json.Number); isNumber && field.Name == "totalCount" {
			p.Reply[field.Key] = Plus(total, more)
		}
	}
}

// Plus adds to a count in a reply.
func Plus(count json.Number, more int) json.Number {
	value, _ := count.Int64() // GitHub's counts are integers
	return json.Number(strconv.FormatInt(value+int64(more), 10))
}
