// Package catalogue links every built-in output type into a program that imports it.
package catalogue

import (
	// Each package registers its types as it starts.
	_ "github.com/safeoutputs/safe-outputs/internal/output/code"
	_ "github.com/safeoutputs/safe-outputs/internal/output/comment"
	_ "github.com/safeoutputs/safe-outputs/internal/output/discussion"
	_ "github.com/safeoutputs/safe-outputs/internal/output/issue"
	_ "github.com/safeoutputs/safe-outputs/internal/output/label"
	_ "github.com/safeoutputs/safe-outputs/internal/output/merge"
	_ "github.com/safeoutputs/safe-outputs/internal/output/project"
	_ "github.com/safeoutputs/safe-outputs/internal/output/pull"
	_ "github.com/safeoutputs/safe-outputs/internal/output/release"
	_ "github.com/safeoutputs/safe-outputs/internal/output/report"
	_ "github.com/safeoutputs/safe-outputs/internal/output/review"
	_ "github.com/safeoutputs/safe-outputs/internal/output/upload"
	_ "github.com/safeoutputs/safe-outputs/internal/output/workflow"
)
