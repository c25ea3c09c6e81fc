package runner

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SetOutputs sets step outputs. Outside the runner it does nothing.
func (e Env) SetOutputs(outputs map[string]string) error {
	return appendPairs(e["GITHUB_OUTPUT"], outputs)
}

// Export sets variables for the job's later steps.
func (e Env) Export(variables map[string]string) error {
	return appendPairs(e["GITHUB_ENV"], variables)
}

// SaveState leaves values for this action's post step, which gets each as the variable STATE_name.
func (e Env) SaveState(state map[string]string) error { return appendPairs(e["GITHUB_STATE"], state) }

// AddPath puts a folder first on the PATH of the job's later steps.
func (e Env) AddPath(folder string) error { return appendTo(e["GITHUB_PATH"], folder+"\n") }

func appendPairs(path string, pairs map[string]string) error {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		if value := pairs[name]; strings.ContainsAny(value, "\r\n") || strings.Contains(value, "<<") {
			// No text that was written before this moment can hold the delimiter.
			delimiter := rand.Text()
			fmt.Fprintf(&text, "%s<<%s\n%s\n%s\n", name, delimiter, value, delimiter)
		} else {
			fmt.Fprintf(&text, "%s=%s\n", name, value)
		}
	}
	return appendTo(path, text.String())
}

// AddSummary adds Markdown to the step summary. Outside the runner it does nothing.
func (e Env) AddSummary(markdown string) error { return appendTo(e["GITHUB_STEP_SUMMARY"], markdown) }

// In a container we are root, and later steps are not: they must be able to read what we leave.
const (
	fileMode   = 0o644
	folderMode = 0o755
)

func appendTo(path, text string) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY|os.O_CREATE, fileMode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// WriteFile leaves a file for later steps. It and any new folder get the owner of the folder that they are made in.
func WriteFile(path string, content []byte) error {
	folder := filepath.Dir(path)
	if err := makeFolder(folder); err != nil {
		return err
	}
	// A checkout may have put a link there, which must not be followed.
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := os.WriteFile(path, content, fileMode); err != nil {
		return err
	}
	inheritOwner(path)
	return nil
}

func makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) || filepath.Dir(path) == path {
		return err
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, folderMode); err != nil {
		return err
	}
	inheritOwner(path)
	return nil
}
