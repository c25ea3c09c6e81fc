package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

// file is the output. It is the store's only lasting memory, so a restart loses nothing.
type file struct {
	path    string
	entries []Entry
	// info is that of the file as it was last read or written, and nil if it is missing or blank.
	info fs.FileInfo
	// extensible is set if the file ends in listEnd, after a proposal.
	extensible bool
	// values counts the JSON values of the entries.
	values int
	// session is nil until a call needs it, and again whenever the entries change but for an addition that it has judged.
	session *session
}

const (
	entryIndent = "    "
	listEnd     = "\n  ]\n}\n"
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

// isBlank knows a file that a shell has made empty: white space, also in UTF-16 or after a byte order mark.
func isBlank(content []byte) bool {
	return !slices.ContainsFunc(content, func(b byte) bool { return strings.IndexByte(" \t\r\n\x00\xef\xbb\xbf\xfe\xff", b) < 0 })
}

// load reads the file, if another process has changed it.
func (f *file) load() error {
	info, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		*f = file{path: f.path}
		return nil
	} else if err != nil {
		return err
	}
	if f.info != nil && os.SameFile(info, f.info) && info.Size() == f.info.Size() && info.ModTime().Equal(f.info.ModTime()) {
		return nil
	}
	*f = file{path: f.path}
	content, err := os.ReadFile(f.path)
	if err != nil || isBlank(content) {
		return err
	}
	proposals, err := proposal.Read(bytes.NewReader(content))
	if err != nil {
		return fmt.Errorf("%s holds something other than proposals, and is left as it is: %w", f.path, err)
	}
	for _, p := range proposals {
		f.entries = append(f.entries, newEntry(p))
	}
	f.info = info
	return nil
}

// add writes only the new entries where it can, so that the cost of a call doesn't grow with the calls before it.
func (f *file) add(entries []Entry) error {
	if !f.extensible || slices.ContainsFunc(entries, isLost) {
		return f.replace(slices.Concat(f.entries, entries))
	}
	var more []byte
	values := f.values
	for _, entry := range entries {
		more = append(append(more, ",\n"+entryIndent...), entry.encoded...)
		values += entry.values
	}
	if err := checkLimits(int(f.info.Size())+len(more), len(f.entries)+len(entries), values); err != nil {
		return err
	}
	out, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	at := f.info.Size() - int64(len(listEnd))
	if _, err := out.WriteAt(append(more, listEnd...), at); err != nil {
		// A full disk must not cost the earlier proposals.
		_, restoreErr := out.WriteAt([]byte(listEnd), at)
		return errors.Join(err, restoreErr, out.Truncate(f.info.Size()), out.Close())
	}
	f.entries, f.values = append(f.entries, entries...), values
	f.info, err = out.Stat()
	return errors.Join(err, out.Close())
}

func isLost(entry Entry) bool { return entry.Fault != "" }

// replace writes the whole file.
func (f *file) replace(entries []Entry) error {
	var items, lost [][]byte
	values := 0
	for _, entry := range entries {
		if isLost(entry) {
			lost = append(lost, entry.encoded)
		} else {
			items = append(items, entry.encoded)
		}
		values += entry.values
	}
	content := "{\n  \"items\": " + encodeList(items)
	if len(lost) > 0 {
		content += ",\n  \"errors\": " + encodeList(lost)
	}
	content += "\n}\n"
	if err := checkLimits(len(content), len(entries), values); err != nil {
		return err
	}
	if err := replaceFile(f.path, []byte(content)); err != nil {
		return err
	}
	info, err := os.Stat(f.path)
	*f = file{path: f.path, entries: entries, info: info, extensible: len(items) > 0 && len(lost) == 0, values: values}
	return err
}

func encodeList(members [][]byte) string {
	if len(members) == 0 {
		return "[]"
	}
	return "[\n" + entryIndent + string(bytes.Join(members, []byte(",\n"+entryIndent))) + "\n  ]"
}

// checkLimits keeps out the one call that would make the writer refuse the whole file.
func checkLimits(size, entries, values int) error {
	const ofEnvelope = 3
	if size > proposal.MaxFileSize || entries > proposal.MaxProposals || values+ofEnvelope > proposal.MaxValues {
		return fmt.Errorf("the file is full. It can hold %d MiB, %d proposals and %d JSON values",
			proposal.MaxFileSize>>20, proposal.MaxProposals, proposal.MaxValues)
	}
	return nil
}

// replaceFile leaves the old content or the new, whenever the process is killed.
func replaceFile(path string, content []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".safe-outputs-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
