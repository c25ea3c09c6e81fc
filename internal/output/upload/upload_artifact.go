package upload

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

type uploadArtifactOptions struct {
	MaxUploads    int             `json:"max-uploads" is:"max" default:"1" min:"1" help:"The most uploads in one run."`
	MaxSize       int64           `json:"max-size-bytes" default:"104857600" min:"1" max:"2147483647" help:"The most bytes in the files of one upload."`
	RetentionDays int             `json:"retention-days" default:"30" min:"0" max:"400" help:"How long the artifact is kept, within the repository's own limit. 0 means that limit."`
	SkipArchive   bool            `json:"skip-archive" help:"Store one file as it is, under its own name, and not in a zip."`
	AllowedPaths  []string        `json:"allowed-paths" is:"no-wildcard" help:"The files that may be uploaded. Patterns such as **/*.png work. A hidden file must be named exactly."`
	Schema        json.RawMessage `json:"schema" help:"A JSON Schema that each .json file must fit."`

	Filters struct {
		Include []string `json:"include" help:"The files that a proposal's filters pick if they have no include."`
		Exclude []string `json:"exclude" is:"guard" help:"Files that are never uploaded."`
	} `json:"filters" is:"frontmatter" help:"Patterns that narrow an upload."`
	Defaults struct {
		IfNoFiles string `json:"if-no-files" enum:"error,ignore" help:"With ignore, a proposal that picks no file is skipped, and not refused."`
	} `json:"defaults" is:"frontmatter" help:"What holds for every upload."`

	Include   []string `json:"filters-include" is:"compiled" help:"The compiled form of filters.include."`
	Exclude   []string `json:"filters-exclude" is:"guard,compiled" help:"The compiled form of filters.exclude."`
	IfNoFiles string   `json:"default-if-no-files" is:"compiled" enum:"error,ignore" help:"The compiled form of defaults.if-no-files."`

	schema *shape.Validator
}

// Braces are left out of the agent's patterns: the time to match them can double with each pair.
type fileFilters struct {
	Include []string `json:"include" items:"20" max:"256" pattern:"^[^{]*$" help:"Patterns of the files to pick, such as charts/*.png."`
	Exclude []string `json:"exclude" items:"20" max:"256" pattern:"^[^{]*$" help:"Patterns of the files to leave out."`
}

type uploadArtifactFields struct {
	Path    string       `json:"path" max:"4096" help:"A file or a folder, relative to where uploads are staged: the folder of the agent's output, or gh-aw's own. Give this or filters."`
	Filters *fileFilters `json:"filters" help:"Picks among all staged files."`
	Name    string       `json:"name" max:"200" help:"The artifact's name. The default is the last part of path."`
}

// uploadSummary is an upload's Data in the result.
type uploadSummary struct {
	Files int   `json:"file_count"`
	Size  int64 `json:"size_bytes"`
}

func init() {
	output.Register(output.Spec[uploadArtifactOptions, uploadArtifactFields]{
		Type: output.Type{
			Name: "upload_artifact", Help: "Store some of the agent's files as an artifact of the run.",
			Tokenless: true,
			Max:       1, Creates: plan.KindArtifact,
			Example: output.Example{
				Policy:   `{allowed-paths: ["reports/**"], retention-days: 7}`,
				Proposal: `{"path": "reports", "temporary_id": "aw_reports"}`,
			},
		},
		Configure: configureUploadArtifact,
		Grant:     func(uploadArtifactOptions) output.Grant { return output.Grant{OnRun: true} },
		Plan:      planUploadArtifact,
		Admit:     admitUploadArtifact,
		Outputs:   uploadOutputs,
	})
}

func configureUploadArtifact(o *uploadArtifactOptions, _ *output.Common) (err error) {
	o.Include, o.Exclude = append(o.Include, o.Filters.Include...), append(o.Exclude, o.Filters.Exclude...)
	o.IfNoFiles = cmp.Or(o.IfNoFiles, o.Defaults.IfNoFiles, "error")
	o.Filters.Include, o.Filters.Exclude, o.Defaults.IfNoFiles = nil, nil, ""
	if o.Schema != nil {
		if o.schema, err = shape.Compile(o.Schema); err != nil {
			return fmt.Errorf("schema is no valid JSON Schema: %w", err)
		}
	}
	for _, pattern := range o.Exclude {
		// Its author would believe that files are kept out.
		if strings.Contains(pattern, "{") && strings.Contains(pattern, ",") {
			return fmt.Errorf("filters.exclude has %q, and braces stand for themselves in a pattern: list each choice on its own", pattern)
		}
	}
	return nil
}

var (
	notInArtifactName = regexp.MustCompile(`[^A-Za-z0-9._-]`)
	// Other jobs trust the artifacts of these names. In a reusable workflow, gh-aw puts a hash before its own.
	reservedArtifact = regexp.MustCompile(`(?i)^([0-9a-f]{8}-)?(agent|agent-output-fallback|activation|detection|usage|` +
		`github-pages|code-scanning-sarif|(repo|cache)-memory.*|safe-outputs?-.*)$`)
)

func planUploadArtifact(_ context.Context, c output.Context, o uploadArtifactOptions, f uploadArtifactFields) (output.Steps, error) {
	if (f.Path == "") == (f.Filters == nil) {
		return nil, plan.Refuse("invalid-proposal", "The proposal must give exactly one of path and filters.")
	}
	picked, err := o.pick(c, f)
	switch {
	case err != nil:
		return nil, err
	case o.SkipArchive && len(picked) > 1:
		return nil, plan.Refuse("too-many-files", "The proposal picks %d files, and skip-archive takes one.", len(picked))
	case o.SkipArchive:
		f.Name = path.Base(picked[0])
	case f.Name == "" && strings.Trim(f.Path, "./") != "":
		f.Name = path.Base(f.Path)
	}
	if f.Name == "" && c.Earlier == nil {
		return nil, output.ErrNeedsEarlier
	}
	f.Name = cmp.Or(f.Name, "artifact-slot-"+strconv.Itoa(len(c.Earlier)))
	operation := op.UploadArtifact{
		Repo: c.Run.Repo, Name: notInArtifactName.ReplaceAllString(f.Name, "-"), Raw: o.SkipArchive, RetentionDays: o.retention(c.Run),
	}
	if reservedArtifact.MatchString(operation.Name) {
		return nil, plan.Refuse("name-reserved", "The artifact would be named %s, which other jobs rely on. Choose another name.",
			operation.Name)
	}

	summary := uploadSummary{Files: len(picked)}
	for _, name := range picked {
		file, err := o.inspect(c, name, o.MaxSize-summary.Size)
		if err != nil {
			return nil, err
		}
		operation.Files, summary.Size = append(operation.Files, file), summary.Size+file.Size
	}
	var steps output.Steps
	steps.Create(c.Self, operation)
	data, err := json.Marshal(summary)
	c.RecordData("", data)
	return steps, err
}

// retention lets the repository's variable override the policy, as gh-aw does, and keeps within what GitHub allows.
func (o uploadArtifactOptions) retention(run *plan.Run) int {
	days := o.RetentionDays
	if override, err := strconv.Atoi(run.Retention); err == nil && override > 0 {
		days = override
	}
	if most, err := strconv.Atoi(run.MaxRetention); err == nil && most > 0 {
		days = min(cmp.Or(days, most), most)
	}
	const gitHubDefault = 90
	return cmp.Or(days, gitHubDefault)
}

func admitUploadArtifact(c *output.Draft, _ uploadArtifactOptions, earlier []*output.Draft) error {
	o, _ := c.Steps[0].Op.(op.UploadArtifact)
	for _, other := range earlier {
		if taken, _ := other.Steps[0].Op.(op.UploadArtifact); strings.EqualFold(taken.Name, o.Name) {
			return plan.Refuse("name-taken", "Proposal %d uploads an artifact named %s too. Give each its own name.", other.Index, o.Name)
		}
	}
	return nil
}

// uploadOutputs counts a previewed upload too, as gh-aw does, but gives it no ID and no URL.
func uploadOutputs(_ uploadArtifactOptions, _ *plan.Run, items []plan.Item) map[string]string {
	values, count := map[string]string{}, 0
	for _, item := range items {
		var summary uploadSummary
		if json.Unmarshal(item.Data, &summary) != nil {
			continue // it came to nothing
		}
		slot := "slot_" + strconv.Itoa(count)
		id := cmp.Or(string(item.TemporaryID), "aw_"+slot)
		values[slot+"_tmp_id"], values[slot+"_file_count"], values[slot+"_size_bytes"] = id, strconv.Itoa(summary.Files),
			strconv.FormatInt(summary.Size, 10)
		if receipt := item.Receipt(); receipt != nil {
			values[slot+"_artifact_id"], values[slot+"_artifact_url"] = strconv.FormatInt(receipt.ID, 10), receipt.URL
			values["upload_artifact_tmp_id"] = cmp.Or(values["upload_artifact_tmp_id"], id)
			values["upload_artifact_url"] = cmp.Or(values["upload_artifact_url"], receipt.URL)
		}
		count++
	}
	values["upload_artifact_count"] = strconv.Itoa(count)
	return values
}
