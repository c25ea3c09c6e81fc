package comment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

const (
	memoryFolder   = "comment-memory"
	maxMemoryFiles = 100
	maxMemoryFile  = 1 << 20
)

// memoryFiles gives a comment_memory proposal for each file comment-memory/ID.md among the agent's files,
// unless one of the proposals writes that memory already. gh-aw has an agent edit its memories as such files.
func memoryFiles(options memoryOptions, files fs.FS, proposals []proposal.Proposal) ([]proposal.Proposal, error) {
	proposed := map[string]bool{}
	for _, raw := range proposals {
		id, _ := raw.Fields["memory_id"].(string)
		proposed[cmp.Or(id, options.MemoryID)] = true
	}

	entries, err := fs.ReadDir(files, memoryFolder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the agent's %s folder can't be read: %w", memoryFolder, err)
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		id, isMemory := strings.CutSuffix(entry.Name(), ".md")
		return !isMemory || !entry.Type().IsRegular() || proposed[id]
	})
	if len(entries) > maxMemoryFiles {
		return nil, fmt.Errorf("the agent's %s folder holds %d memories, and the limit is %d", memoryFolder, len(entries), maxMemoryFiles)
	}
	memories := make([]proposal.Proposal, len(entries))
	for i, entry := range entries {
		name := path.Join(memoryFolder, entry.Name())
		notes, err := readMemory(files, name)
		memories[i] = proposal.Proposal{
			Type: memoryType, Fields: map[string]any{"memory_id": strings.TrimSuffix(entry.Name(), ".md"), "body": notes},
		}
		if err != nil {
			memories[i].Fault = fmt.Sprintf("The file %s can't be used: %v.", name, err)
		}
	}
	return memories, nil
}

func readMemory(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	content, err := bounded.Text(file, maxMemoryFile, "a memory")
	return strings.ReplaceAll(content, "\r\n", "\n"), errors.Join(err, file.Close())
}
