package plan

import (
	"fmt"
	"strconv"
	"strings"
)

// UploadArtifact stores some of Run.Uploads as an artifact of the run.
type UploadArtifact struct {
	Repo  Repo
	Name  string
	Files []StagedFile
	// Raw stores the one file as it is, and not in a zip.
	Raw           bool
	RetentionDays int
}

// StagedFile is a file as it was when it was checked.
type StagedFile struct {
	Path   string
	Size   int64
	SHA256 string
}

// Describe implements Op.
func (op UploadArtifact) Describe() Description {
	files := make([]string, len(op.Files))
	for i, file := range op.Files {
		files[i] = fmt.Sprintf("%s (%d bytes, sha256:%s)", file.Path, file.Size, file.SHA256)
	}
	return Description{Kind: "upload-artifact", Action: "Upload an artifact to this run of", Target: Ref{Repo: op.Repo}, Fields: []Field{
		{Name: "Name", Value: op.Name}, {Name: "Zipped", Value: strconv.FormatBool(!op.Raw)},
		{Name: "Days kept", Value: strconv.Itoa(op.RetentionDays)}, {Name: "Files", Value: strings.Join(files, "\n"), Format: Code},
	}}
}
