package upload

import (
	"context"
	"path"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type uploadAssetOptions struct {
	AllowedExts []string `json:"allowed-exts" is:"empty-is-none" default:"[\".png\", \".jpg\", \".jpeg\"]" help:"The extensions that a file may have."`
	MaxSize     int64    `json:"max-size" default:"10240" min:"1" help:"The largest file, in KiB."`
}

type uploadAssetFields struct {
	Path string `json:"path" is:"required" min:"1" help:"The file to publish."`

	// gh-aw's tool adds these when it copies the file.
	FileName       string `json:"fileName" is:"internal"`
	TargetFileName string `json:"targetFileName" is:"internal"`
	SHA            string `json:"sha" is:"internal"`
	Size           int64  `json:"size" is:"internal"`
	URL            string `json:"url" is:"internal"`
}

func init() {
	output.Register(output.Spec[uploadAssetOptions, uploadAssetFields]{
		Type: output.Type{
			Name: "upload_asset", Aliases: []string{"upload_assets"}, Help: "Have gh-aw's upload_assets job publish a file on a branch.",
			Tokenless: true,
			Max:       10, Delegated: true, OtherJobs: []string{"branch"},
			Example: output.Example{Policy: `{allowed-exts: [.png]}`, Proposal: `{"path": "chart.png"}`},
		},
		Plan: func(_ context.Context, c output.Context, o uploadAssetOptions, f uploadAssetFields) (output.Steps, error) {
			for _, name := range []string{f.Path, f.TargetFileName} {
				if name != "" && !plan.HasName(o.AllowedExts, path.Ext(name)) {
					return nil, plan.Refuse("file-not-allowed", "The file is %q, and allowed-exts has only %s.",
						name, strings.Join(o.AllowedExts, ", "))
				}
			}
			if f.Size > o.MaxSize<<10 {
				return nil, plan.Refuse("too-large", "The file has %d bytes, and max-size is %d KiB.", f.Size, o.MaxSize)
			}
			c.Record("Left to the job upload_assets: " + f.Path)
			return nil, nil
		},
	})
}
