package report

import (
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
)

// ResultFiles are the files of the results folder, by name: result.json, and those that gh-aw's later jobs and its audit read.
func (j Job) ResultFiles() (map[string][]byte, error) {
	files, ghawErr := j.forGhAw().Files(JSON)
	result, err := ResultJSON(j.Result)
	files["result.json"] = result
	return files, errors.Join(ghawErr, err)
}

func (j Job) forGhAw() ghaw.Results {
	return ghaw.Results{Result: j.Result, Run: j.Run, Delegated: func(name string) bool { return j.Policy.Rule(name).Delegated }}
}
