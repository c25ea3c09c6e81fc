// Package upload holds the output types that upload files.
package upload

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

const maxUploadFiles = 10_000

func fitsPath(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return plan.MatchesPath([]string{strings.TrimPrefix(pattern, "./")}, name)
	})
}

// within reports whether name is the folder or lies in it.
func within(folder, name string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}

// stagedPath also takes the staging folder's full path, which is how the agent knows it.
func stagedPath(given string) (string, error) {
	name := given
	if _, rest, staged := strings.Cut(given, "/safeoutputs/upload-artifacts"); staged && path.IsAbs(given) &&
		(rest == "" || rest[0] == '/') {
		name = "." + rest
	}
	name = path.Clean(name)
	if !fs.ValidPath(name) {
		return "", plan.Refuse("invalid-path",
			"The path %q leaves the folder where uploads are staged. Copy the file there, and give a relative path.", given)
	}
	return name, nil
}

// allows keeps out hidden files, among which are a checkout's credentials, and the proposals, which a re-run must not find twice.
func (o uploadArtifactOptions) allows(name string) bool {
	switch {
	case name == "agent_output.json", fitsPath(o.Exclude, name):
		return false
	case strings.Contains("/"+name, "/."):
		return slices.Contains(o.AllowedPaths, name)
	}
	return o.AllowedPaths == nil || fitsPath(o.AllowedPaths, name)
}

func (o uploadArtifactOptions) wanted(filters *fileFilters, name string) bool {
	if filters == nil {
		return true
	}
	include := filters.Include
	if len(include) == 0 {
		include = o.Include
	}
	return (len(include) == 0 || fitsPath(include, name)) && !fitsPath(filters.Exclude, name)
}

// pick lists the files that a proposal asks for and the policy allows, in order. It follows no link.
func (o uploadArtifactOptions) pick(c output.Context, f uploadArtifactFields) ([]string, error) {
	root, err := stagedPath(f.Path)
	if err != nil {
		return nil, err
	}
	var picked, barred []string
	err = fs.WalkDir(c.Run.Uploads, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !within(root, name) && !within(name, root):
			return fs.SkipDir
		case entry.IsDir(), !within(root, name), !o.wanted(f.Filters, name):
		case !o.allows(name):
			barred = append(barred, name)
		case !entry.Type().IsRegular():
			return plan.Refuse("invalid-path", "%q is a link or a device. Only plain files are uploaded.", name)
		case len(picked) == maxUploadFiles:
			return plan.Refuse("too-many-files", "The proposal picks more than %d files, which is the limit for one upload.",
				maxUploadFiles)
		default:
			picked = append(picked, name)
		}
		return nil
	})
	leftOut := strings.Join(barred[:min(len(barred), 5)], ", ")
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case len(picked) > 0 && len(barred) > 0:
		c.Warn("Files that are hidden, or that the policy doesn't allow, were left out (%d in all): %.500s.", len(barred), leftOut)
	case len(picked) > 0:
	case o.IfNoFiles == "ignore":
		return nil, plan.Skip("no-files", "No staged file that the policy allows fits the proposal, and if-no-files is ignore.")
	case len(barred) > 0:
		return nil, plan.Refuse("file-not-allowed",
			"The proposal picks only files that are hidden, or that the policy doesn't allow: %s. To allow one, name it in allowed-paths.",
			leftOut)
	default:
		return nil, plan.Refuse("no-files",
			"No staged file fits %s. The files must lie beside the agent's output, or be in gh-aw's staging artifact.",
			cmp.Or(f.Path, "the filters"))
	}
	return picked, nil
}

// inspect reads a file once: for its size and hash, for secrets, and against the schema.
func (o uploadArtifactOptions) inspect(c output.Context, name string, room int64) (op.StagedFile, error) {
	if !utf8.ValidString(name) || strings.ContainsAny(name, `":<>|*?\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return op.StagedFile{}, plan.Refuse("invalid-path",
			`The file %q has a control character, or one of " : < > | * ? \, in its name, which an artifact can't hold.`, name)
	}
	if redacted, secrets := c.Text.Secrets.Redact(name); secrets > 0 {
		return op.StagedFile{}, plan.Refuse("file-holds-secret", "The name of the file %q holds a secret.", redacted)
	}
	file, err := c.Run.Uploads.Open(name)
	if err != nil {
		return op.StagedFile{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	tooLarge := plan.Refuse("too-large", "With %q the files come to more than %d bytes, which is max-size-bytes.", name, o.MaxSize)
	if info, err := file.Stat(); err == nil && info.Size() > room {
		return op.StagedFile{}, tooLarge
	}

	sum, scan := sha256.New(), &secretScan{secrets: c.Text.Secrets}
	var document bytes.Buffer
	content, schema := io.TeeReader(io.LimitReader(file, room+1), io.MultiWriter(sum, scan)), o.schemaOf(name)
	if schema != nil {
		_, err = document.ReadFrom(io.LimitReader(content, proposal.MaxFileSize+1))
	}
	rest, restErr := io.Copy(io.Discard, content)
	staged := op.StagedFile{Path: name, Size: int64(document.Len()) + rest, SHA256: hex.EncodeToString(sum.Sum(nil))}
	switch err := errors.Join(err, restErr); {
	case err != nil:
		return staged, err
	case staged.Size > room:
		return staged, tooLarge
	case scan.found():
		return staged, plan.Refuse("file-holds-secret",
			"The file %q holds a secret, or text in the form of one. Whoever can read the run could download it, so take that out.", name)
	case schema != nil:
		return staged, checkDocument(name, document.Bytes(), schema)
	}
	return staged, nil
}

func (o uploadArtifactOptions) schemaOf(name string) *shape.Validator {
	if strings.EqualFold(path.Ext(name), ".json") {
		return o.schema
	}
	return nil
}

func checkDocument(name string, content []byte, schema *shape.Validator) error {
	tree, err := proposal.Decode(content)
	if err != nil {
		return plan.Refuse("file-schema", "The file %q can't be read as JSON: %v.", name, err)
	}
	if err := schema.Validate(tree); err != nil {
		return plan.Refuse("file-schema", "The file %q doesn't fit the policy's schema: %v.", name, err)
	}
	return nil
}

// secretScan looks for secrets in what is written to it, in windows that overlap by more than any secret's length.
type secretScan struct {
	secrets sanitize.Secrets
	window  []byte
	count   int
}

func (s *secretScan) Write(content []byte) (int, error) {
	const size, overlap = 2 << 20, 64 << 10
	s.window = append(s.window, content...)
	if len(s.window) >= size {
		s.found()
		s.window = append(s.window[:0], s.window[len(s.window)-overlap:]...)
	}
	return len(content), nil
}

// found looks through the present window, and reports on all that was written.
func (s *secretScan) found() bool {
	if s.count == 0 {
		_, s.count = s.secrets.Redact(string(s.window))
	}
	return s.count > 0
}
