package artifact

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
)

// Archive is a downloaded artifact. Members are expanded only as far as they are read, so each reader sets its own cap.
type Archive struct {
	spool *os.File
	zip   *zip.Reader
	// rawName is the one file of an artifact that isn't a zip.
	rawName string
}

func (a *Archive) index(name string, size int64, isZip bool) error {
	if !isZip {
		a.rawName = name
		return a.spool.Truncate(size)
	}
	var err error
	a.zip, err = openZip(a.spool, size)
	return err
}

// maxDirectory bounds the list of members, which is held in memory. It has room for about 100,000.
const maxDirectory = 16 << 20

// meteredReader fails once it has read its allowance.
type meteredReader struct {
	io.ReaderAt
	left int64
}

func (m *meteredReader) ReadAt(into []byte, offset int64) (int, error) {
	if m.left != math.MaxInt64 {
		m.left -= int64(len(into))
	}
	if m.left < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	return m.ReaderAt.ReadAt(into, offset)
}

func openZip(content io.ReaderAt, size int64) (*zip.Reader, error) {
	metered := &meteredReader{ReaderAt: content, left: maxDirectory}
	archive, err := zip.NewReader(metered, size)
	if metered.left < 0 {
		return nil, errors.New("its list of members is over the limit of 16 MiB")
	}
	metered.left = math.MaxInt64
	if err != nil {
		return nil, fmt.Errorf("it is not a valid zip file: %w", err)
	}
	seen := map[string]bool{}
	for _, member := range archive.File {
		name := strings.TrimSuffix(member.Name, "/")
		switch {
		case !fs.ValidPath(strings.ToValidUTF8(name, "?")) || strings.Contains(name, `\`):
			return nil, fmt.Errorf("the name of its member %.200q leaves the archive", member.Name)
		case seen[name]:
			return nil, fmt.Errorf("it has two members named %.200q", member.Name)
		}
		seen[name] = true
	}
	return archive, nil
}

// Open implements fs.FS.
func (a *Archive) Open(name string) (fs.File, error) {
	switch {
	case a.zip != nil:
		return a.zip.Open(name)
	case name == a.rawName:
		return os.Open(a.spool.Name())
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// Close removes the temporary file.
func (a *Archive) Close() error { return errors.Join(a.spool.Close(), os.Remove(a.spool.Name())) }
