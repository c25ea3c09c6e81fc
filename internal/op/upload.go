package op

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// UploadArtifact stores some of Run.Uploads as an artifact of the run.
type UploadArtifact struct {
	Repo  plan.Repo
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
func (o UploadArtifact) Describe() plan.Description {
	files := make([]string, len(o.Files))
	for i, file := range o.Files {
		files[i] = fmt.Sprintf("%s (%d bytes, sha256:%s)", file.Path, file.Size, file.SHA256)
	}
	return plan.Description{Kind: "upload-artifact", Action: "Upload an artifact to this run of", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{OnRun: true},
		Fields: []plan.Field{
			{Name: "Name", Value: o.Name}, {Name: "Zipped", Value: strconv.FormatBool(!o.Raw)},
			{Name: "Days kept", Value: strconv.Itoa(o.RetentionDays)}, {Name: "Files", Value: strings.Join(files, "\n"), Format: plan.Code},
		}}
}
