// Package bounded reads a whole file, up to a limit.
package bounded

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLarge is wrapped by the error for a file that is over its limit.
var ErrTooLarge = errors.New("it is over the limit")

// Read gives the bytes of a source as they are. It stops one byte past the limit.
// what names the sort of file in the error, as in "a policy".
func Read(source io.Reader, limit int, what string) (string, error) {
	tooLarge := fmt.Errorf("%w of %s for %s", ErrTooLarge, size(limit), what)
	if file, ok := source.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return "", tooLarge
		}
	}
	var content parts
	switch count, err := io.Copy(&content, io.LimitReader(source, int64(limit)+1)); {
	case err != nil:
		return "", err
	case count > int64(limit):
		return "", tooLarge
	}
	return strings.Join(content, ""), nil
}

// parts keeps what is written to it in pieces. One growing buffer would take several times the limit on its way there.
type parts []string

func (p *parts) Write(piece []byte) (int, error) {
	*p = append(*p, string(piece))
	return len(piece), nil
}

// Text is Read and then Decode.
func Text(source io.Reader, limit int, what string) (string, error) {
	content, err := Read(source, limit, what)
	if err != nil {
		return "", err
	}
	return Decode(content)
}

// Decode gives the text of a file that was saved as UTF-8, or as UTF-16 with a byte order mark, as Windows PowerShell does.
func Decode(content string) (string, error) {
	if strings.HasPrefix(content, "\xff\xfe") || strings.HasPrefix(content, "\xfe\xff") {
		content, _, _ = transform.String(unicode.BOMOverride(transform.Nop), content) // it replaces what it can't decode
	}
	// UTF-16 without a mark, and UTF-32, can pass for UTF-8, but have a zero byte in their first character.
	if !utf8.ValidString(content) || strings.Contains(content[:min(len(content), 2)], "\x00") {
		return "", errors.New("it is not UTF-8 text, or ends within a character. Save it as UTF-8")
	}
	return strings.TrimLeft(content, "\ufeff"), nil
}

func size(bytes int) string {
	switch {
	case bytes%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", bytes>>20)
	case bytes%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
