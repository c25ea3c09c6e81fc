package adopt

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// gh-aw enforces these keys in the agent's own job, or not at all, so its compiler leaves them out of the step's policy.
var (
	droppedSettings = []string{referencesKey, "max-bot-mentions", "data"}
	droppedTypeKeys = []string{"item-schema"}
	droppedSwitches = []string{"issues", "pull-requests", "discussions"}
)

const referencesKey = "allowed-github-references"

// object is a level of the compiled policy.
type object map[string]json.RawMessage

// carryLimits adds to the compiled policy what the compiler dropped. A key that it has already stays.
func (a *adoption) carryLimits(text string) (string, error) {
	var config object
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		return "", err
	}
	policies, err := a.sourcePolicies()
	if err != nil {
		return "", err
	}
	changes := len(a.Changes)
	failure := a.carry(config, referencesKey, a.ingestReferences())
	// Newer compilers pass on data, to each type that takes it.
	seen := map[string]bool{"data": strings.Contains(text, `"data_enabled":`) || strings.Contains(text, `"data_schema":`)}
	for _, source := range policies {
		for _, declared := range source.Entries() {
			// The workflow's own word on a type or key outranks that of an import.
			name := shape.Snake(declared.Key.Value)
			if seen[name] {
				continue
			}
			seen[name] = true
			if slices.Contains(droppedSettings, declared.Key.Value) {
				failure = errors.Join(failure, a.carry(config, declared.Key.Value, declared))
			} else {
				failure = errors.Join(failure, a.carryTypeLimits(config, declared))
			}
		}
	}
	if failure != nil || len(a.Changes) == changes {
		return text, failure
	}
	encoded, err := encode(config)
	return string(encoded), err
}

func (a *adoption) carryTypeLimits(config object, declared entry) error {
	name := shape.Snake(declared.Key.Value)
	var rule object
	if json.Unmarshal(config[name], &rule) != nil || rule == nil {
		return nil // it is not a type of the compiled policy
	}
	for _, limit := range declared.Entries() {
		key := limit.Key.Value
		if slices.Contains(droppedTypeKeys, key) || slices.Contains(droppedSwitches, key) && limit.Text() != "true" {
			if err := a.carry(rule, declared.Key.Value+"."+key, limit); err != nil {
				return err
			}
		}
	}
	var err error
	config[name], err = encode(rule)
	return err
}

// carry adds the key that ends the dotted path.
func (a *adoption) carry(into object, path string, limit entry) error {
	key := shape.Snake(path[strings.LastIndex(path, ".")+1:])
	if !limit.Exists() || into[key] != nil || into[shape.Kebab(key)] != nil {
		return nil
	}
	var value any
	err := limit.Value.Decode(&value)
	if err == nil {
		into[key], err = encode(value)
	}
	if err != nil {
		return fmt.Errorf("%s in its .md file is no JSON value: %w", path, err)
	}
	a.carried = append(a.carried, path)
	a.changed("The policy has %s, which the compiler drops.", path)
	return nil
}

func encode(value any) (json.RawMessage, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(encoded.Bytes()), err
}

// ingestReferences is allowed-github-references as the lock file gives it to the agent's job, with imports merged in.
func (a *adoption) ingestReferences() entry {
	for _, step := range a.root.At("jobs", "agent", "steps").Items() {
		if list := step.At("env", ghaw.EnvAllowedReferences); list.Exists() && list.Text() == "" {
			return entry{Value: &yaml.Node{Kind: yaml.SequenceNode}}
		} else if list.Exists() {
			return list
		}
	}
	return entry{}
}

// sourcePolicies reads safe-outputs: from the workflow's .md file, and then from its imports, nearest first.
func (a *adoption) sourcePolicies() ([]entry, error) {
	var policies []entry
	files := []string{filepath.Clean(strings.TrimSuffix(a.path, lockSuffix) + ".md")}
	for i := 0; i < len(files); i++ {
		content, err := a.ReadFile(files[i])
		if errors.Is(err, fs.ErrNotExist) {
			a.note("There is no %s, so limits that only it holds, such as item-schema, are not enforced.", files[i])
			continue
		} else if err != nil {
			return nil, err
		}
		text, err := bounded.Decode(string(content))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", files[i], err)
		}
		header, found := yamlnode.Frontmatter(text)
		if !found && i == 0 {
			return nil, fmt.Errorf("%s has no frontmatter between lines of ---, so the limits that only it holds can't be read", files[i])
		}
		source, err := yamlnode.Parse([]byte(header))
		if err != nil {
			return nil, fmt.Errorf("the frontmatter of %s is not valid YAML: %w", files[i], err)
		}
		policies = append(policies, source.At("safe-outputs"))
		for _, imported := range slices.Concat(source.At("imports").Items(), source.At("imports", "aw").Items()) {
			name, _, _ := strings.Cut(cmp.Or(imported.Text(), imported.At("path").Text(), imported.At("uses").Text()), "#")
			if file := a.importPath(files[i], name); strings.Contains(name, "@") {
				a.note("The import %s is in another repository, so limits that only it holds, such as item-schema, are not enforced.", name)
			} else if strings.HasSuffix(file, ".md") && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return policies, nil
}

// importPath finds a local import as gh-aw does: from the repository's root, the importing file or the workflows folder.
func (a *adoption) importPath(importer, name string) string {
	switch {
	case strings.HasPrefix(name, "/"), strings.HasPrefix(name, ".github/"):
		return filepath.Join(filepath.Dir(a.path), "../..", name)
	case strings.HasPrefix(name, "./"), !strings.Contains(name, "/"):
		return filepath.Join(filepath.Dir(importer), name)
	}
	return filepath.Join(filepath.Dir(a.path), name)
}
