package e2e

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// descend follows a dotted path through a tree of JSON values. A last part of # gives the length.
func descend(tree any, path string) (any, error) {
	for part := range strings.SplitSeq(strings.Trim(path, "."), ".") {
		list, _ := tree.([]any)
		fields, _ := tree.(map[string]any)
		index, err := strconv.Atoi(part)
		value, has := fields[part]
		switch {
		case part == "":
		case part == "#":
			tree = float64(len(list) + len(fields))
		case has:
			tree = value
		case err == nil && index >= -len(list) && index < len(list):
			tree = list[(index+len(list))%len(list)]
		default:
			return nil, fmt.Errorf("%s: there is no %q in %s", path, part, show(tree))
		}
	}
	return tree, nil
}

// match compares a value with a pattern. A map needs only the keys that it names, and a list must be as long.
// Text that starts with ~ is a regular expression, and with !~ one that must not match. Absent equals empty.
func match(value, pattern any, path string) error {
	mismatch := fmt.Errorf("%s is %s, want %s", path, show(value), show(pattern))
	switch pattern := pattern.(type) {
	case map[string]any:
		fields, isMap := value.(map[string]any)
		if !isMap {
			return mismatch
		}
		for key, inner := range pattern {
			if err := match(fields[key], inner, path+"."+key); err != nil {
				return err
			}
		}
		return nil
	case []any:
		list, isList := value.([]any)
		if len(list) != len(pattern) || !isList && value != nil {
			return mismatch
		}
		for i, inner := range pattern {
			if err := match(list[i], inner, path+"."+strconv.Itoa(i)); err != nil {
				return err
			}
		}
		return nil
	case string:
		if expression, isRegexp := strings.CutPrefix(strings.TrimPrefix(pattern, "!"), "~"); isRegexp {
			text, isText := value.(string)
			if !isText {
				text = show(value)
			}
			if regexp.MustCompile("(?s)"+expression).MatchString(text) == strings.HasPrefix(pattern, "!") {
				return mismatch
			}
			return nil
		}
	}
	if show(value) != show(pattern) && (value != nil || !reflect.ValueOf(pattern).IsZero()) {
		return mismatch
	}
	return nil
}

func show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}

func TestMatchNoticesDifferences(t *testing.T) {
	value := map[string]any{"labels": []any{"bug"}, "number": 7.0, "body": "Hello"}
	for _, pattern := range []map[string]any{
		{"labels": []any{}}, {"labels": []any{"ui"}}, {"number": 8}, {"body": "~^ello"}, {"body": "!~Hello"}, {"closed": true},
		{"body": ""},
	} {
		if match(value, pattern, "") == nil {
			t.Errorf("%v matched", pattern)
		}
	}
	if err := match(value, map[string]any{"labels": []any{"~^b"}, "number": 7, "closed": false}, ""); err != nil {
		t.Error(err)
	}
}
