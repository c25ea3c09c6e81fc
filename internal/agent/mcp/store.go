package mcp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// outputFile makes the output's folder, and gives the file's path without links, which a save would replace.
func outputFile(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir(), path != "" && os.IsPathSeparator(path[len(path)-1]):
		return outputFile(filepath.Join(path, "agent_output.json"))
	case err == nil && !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file, so proposals can't be saved there", path)
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	} else if file, err := filepath.EvalSymlinks(path); err == nil {
		return file, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", fmt.Errorf("the output's folder can't be made: %w", err)
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(folder, filepath.Base(path)), err
}

func (s *server) ensureOutput() error {
	defer lockFolder(filepath.Dir(s.Output))()
	if earlier, err := s.saved(); err != nil || len(earlier) > 0 {
		return err
	}
	return s.save(nil)
}

// isBlank knows a file that a shell has made empty: white space, also in UTF-16 or after a byte order mark.
func isBlank(content []byte) bool {
	return !slices.ContainsFunc(content, func(b byte) bool { return strings.IndexByte(" \t\r\n\x00\xef\xbb\xbf\xfe\xff", b) < 0 })
}

// saved reads the proposals so far. The file is the server's only memory, so a restart loses nothing.
func (s *server) saved() ([]proposal.Proposal, error) {
	content, err := os.ReadFile(s.Output)
	if errors.Is(err, fs.ErrNotExist) || err == nil && isBlank(content) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	proposals, err := proposal.Read(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("%s holds something other than proposals, and is left as it is: %w", s.Output, err)
	}
	return proposals, nil
}

func (s *server) save(proposals []proposal.Proposal) error {
	envelope := struct {
		Items  []any    `json:"items"`
		Errors []string `json:"errors,omitempty"`
	}{Items: []any{}}
	for _, p := range proposals {
		if p.Fault != "" {
			envelope.Errors = append(envelope.Errors, p.Fault)
			continue
		}
		item := map[string]any{}
		maps.Copy(item, p.Fields)
		item["type"] = p.Type
		envelope.Items = append(envelope.Items, item)
	}
	content, err := json.MarshalIndent(envelope, "", "  ")
	if err != nil {
		return err
	}
	// One call past a limit on the whole file would cost all the others.
	if _, err := proposal.Read(bytes.NewReader(content)); err != nil {
		return err
	}
	return replaceFile(s.Output, append(content, '\n'))
}

// withoutSecrets keeps them out of the file, which becomes an artifact that every reader of the repository can download.
func (s *server) withoutSecrets(p proposal.Proposal) proposal.Proposal {
	anything := &shape.Shape{Kind: shape.JSON}
	p.Fields, _ = anything.MapText(p.Fields, "", func(text string, _ shape.Text, _ string) string {
		text, _ = s.Input.Secrets.Redact(text)
		return text
	}).(map[string]any)
	return p
}

// replaceFile leaves the old content or the new, whenever the process is killed.
func replaceFile(path string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".safe-outputs-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
