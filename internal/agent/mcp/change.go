package mcp

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// change is a patch that isn't accepted yet. As a file system it is the output's folder, with the patch in its place.
type change struct {
	folder, scratch, name string
	// owner is the index of the earlier proposal whose patch has the same name, or -1.
	owner int
	files []string
}

func textField(p proposal.Proposal, name string) string {
	text, _ := p.Fields[name].(string)
	return strings.TrimSpace(text)
}

func patchName(p proposal.Proposal) string { return ghaw.PatchName(textField(p, "branch")) }

// namePatch fills in the branch where a type can do without. The pull request's own isn't known offline, and the patch needs a name.
func namePatch(rule *policy.Rule, proposed proposal.Proposal) {
	optional := slices.ContainsFunc(rule.Fields().Keys, func(key shape.Key) bool { return key.Name == "branch" && !key.Is("required") })
	if optional && textField(proposed, "branch") == "" {
		proposed.Fields["branch"] = "work-tree"
	}
}

// takeChange makes a patch of the work tree for the proposal.
func (s *server) takeChange(ctx context.Context, proposed proposal.Proposal, earlier []proposal.Proposal) (*change, error) {
	folder := filepath.Dir(s.Output)
	c := &change{folder: folder, name: patchName(proposed), owner: -1}
	ours := []string{s.Output}
	for index, other := range slices.Backward(earlier) {
		if rule := s.Input.Policy.Rule(other.Type); rule != nil && rule.Delivers {
			ours = append(ours, filepath.Join(folder, patchName(other)))
			if patchName(other) == c.name {
				c.owner = index
			}
		}
	}
	var err error
	if c.scratch, err = os.MkdirTemp("", "safe-outputs-"); err != nil {
		return nil, err
	}
	message, _ := s.Input.Secrets.Redact(cmp.Or(textField(proposed, "title"), textField(proposed, "message"), "Apply the agent's changes"))
	message = strings.ReplaceAll(message, "\x00", "") // no argument of a program can hold one
	if c.files, err = s.tree.writePatch(ctx, c.draft(), c.scratch, message, append(ours, filepath.Join(folder, c.name))); err != nil {
		c.discard()
		return nil, err
	}
	return c, nil
}

// summary lets the agent see a stray file, or an earlier change, that has come along.
func (c *change) summary() string {
	const most = 30
	text := "It changes: " + strings.Join(c.files[:min(len(c.files), most)], ", ")
	if len(c.files) > most {
		text += fmt.Sprintf(" and %d more", len(c.files)-most)
	}
	return text
}

func (c *change) draft() string { return filepath.Join(c.scratch, "draft.patch") }

// Open implements fs.FS.
func (c *change) Open(name string) (fs.File, error) {
	if name == c.name {
		return os.Open(c.draft())
	}
	return os.DirFS(c.folder).Open(name)
}

func (c *change) keep() error {
	content, err := os.ReadFile(c.draft())
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(c.folder, c.name), content)
}

func (c *change) discard() {
	_ = os.RemoveAll(c.scratch) // it is in the system's temporary folder
}
