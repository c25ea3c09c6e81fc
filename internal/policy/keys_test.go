package policy_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// eachKey walks every key that frontmatter can have, at any depth. with gives a policy in which the key has a value.
func eachKey(visit func(key shape.Key, with func(value string) string)) {
	seen := map[string]bool{}
	var walk func(keys []shape.Key, before, after string)
	walk = func(keys []shape.Key, before, after string) {
		for _, key := range keys {
			identity := fmt.Sprint(key.Name, key.Help, key.Flags) // types share many
			if key.Is("compiled") || key.Is(policy.FlagUnsupported) || seen[identity] {
				continue
			}
			seen[identity] = true
			start := before + key.Name + ": "
			visit(key, func(value string) string { return start + value + after })
			switch key.Kind {
			case shape.List:
				walk(key.Elem.Keys, start+"[{", "}]"+after)
			case shape.Map:
				walk(key.Elem.Keys, start+"{name: {", "}}"+after)
			default:
				walk(key.Keys, start+"{", "}"+after)
			}
		}
	}
	walk(policy.SettingKeys(), "{", "}")
	for _, definition := range output.All() {
		if !definition.Internal {
			walk(slices.Concat(policy.TypeKeys(definition)), "{"+definition.Key()+": {", "}}")
		}
	}
}

// faultOf loads a policy as hand-written or as gh-aw's, and gives the text of its faults.
func faultOf(text string, fromGhAw bool) string {
	name := "policy.yml"
	if fromGhAw {
		name, text = "workflow.md", "---\nsafe-outputs: "+text+"\n---\n"
	}
	if _, err := load(policy.Loader{Env: map[string]string{}}, name, text); err != nil {
		return err.Error()
	}
	return ""
}

func TestKeysOfOtherJobsLoadOnlyInGhAwPolicies(t *testing.T) {
	eachKey(func(key shape.Key, with func(string) string) {
		if !key.Is(policy.FlagElsewhere) {
			return
		}
		idle := `"` + key.Name + `" would do nothing`
		if fault := faultOf(with("true"), false); !strings.Contains(fault, idle) {
			t.Errorf("%s, hand-written: %q", with("true"), fault)
		}
		if fault := faultOf(with("true"), true); strings.Contains(fault, idle) {
			t.Errorf("%s, for gh-aw: %q", with("true"), fault)
		}
	})
}

func TestKeysThatNeedAnotherDontLoadAlone(t *testing.T) {
	eachKey(func(key shape.Key, with func(string) string) {
		value := map[shape.Kind]string{shape.Bool: "true", shape.Map: "{a: 1}", shape.Int: "1"}[key.Kind]
		if value == "" {
			value = "a"
		}
		if fault := faultOf(with(value), false); len(key.Needs) > 0 && !strings.Contains(fault, "would do nothing without") {
			t.Errorf("%s: %q", with(value), fault)
		}
	})
}

func TestNoGuardLoadsEmpty(t *testing.T) {
	inEveryPolicy := regexp.MustCompile(`^(allowed.*|blocked|(.*-)?required-.*|stop-labels|stop-commands)$`)
	ifHandWritten := regexp.MustCompile(`^(staged|target|target-repo|.*github-token)$`)
	eachKey(func(key shape.Key, with func(string) string) {
		always := inEveryPolicy.MatchString(shape.Kebab(key.Name)) && key.Kind != shape.Bool
		if key.Is(policy.FlagElsewhere) || !always && !ifHandWritten.MatchString(key.Name) {
			return
		}
		for _, empty := range []string{"null", `" "`, `"${{ inputs.unset }}"`} {
			if key.Kind == shape.Map && empty != "null" {
				continue // text is no map, which is a fault of its own
			}
			for fromGhAw, want := range map[bool]bool{false: true, true: always} {
				if fault := faultOf(with(empty), fromGhAw); strings.Contains(fault, key.Name+": it is empty") != want {
					t.Errorf("%s, for gh-aw %v: %q", with(empty), fromGhAw, fault)
				}
			}
		}
	})
}

// TestEveryKeyIsRead finds a key that is decoded and documented, and that no code looks at. It goes by the names of fields.
func TestEveryKeyIsRead(t *testing.T) {
	keys, used := map[string]bool{}, map[string]bool{}
	eachKey(func(key shape.Key, _ func(string) string) { keys[key.Help] = !key.Is(policy.FlagElsewhere) })
	fields := map[string]string{}
	inspect := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.TypeSpec:
			return node.Name.Name != "inherited" // the loader hands these down by name
		case *ast.SelectorExpr:
			used[node.Sel.Name] = true
		case *ast.Field:
			if node.Tag != nil && len(node.Names) > 0 {
				tag := reflect.StructTag(strings.Trim(node.Tag.Value, "`"))
				if help := tag.Get("help"); help != "" && keys[help] {
					fields[node.Names[0].Name] = tag.Get("json")
				}
			}
		}
		return true
	}
	for _, root := range []string{"..", "../../pkg"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "githubtest") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err == nil {
				ast.Inspect(file, inspect)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for field, key := range fields {
		if !used[field] && !slices.ContainsFunc(output.All(), func(d *output.Definition) bool { return d.MaxKey() == key }) {
			t.Errorf("nothing reads the key %s", key)
		}
	}
	if len(fields) < 100 {
		t.Errorf("only %d keys were found", len(fields))
	}
}
