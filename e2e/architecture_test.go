package e2e

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestPackagesKeepToTheirJobs(t *testing.T) {
	const module = "github.com/safeoutputs/safe-outputs/"
	const network, files = `net|net/http|internal/(github|read|write|artifact)|.*/go-github/.*`, `os|os/exec|internal/runner`
	const engine = `internal/(policy|report|cli)|pkg/.*`
	forbidden := map[string]string{
		`internal/(plan|op|view|sanitize|shape|proposal)`: network + "|" + files + "|" + engine + `|internal/output.*`,
		`internal/output.*`:                           network + "|" + files + "|" + engine,
		`internal/policy`:                             network + "|" + files + `|internal/report|pkg/.*`,
		`pkg/validate`:                                network + "|" + files + `|pkg/apply|internal/report`,
		`pkg/apply|internal/(write|read)`:             `os/exec|pkg/validate|internal/(policy|report|output.*)`,
		`internal/(github|artifact)`:                  engine + `|internal/(write|output.*)`,
		`internal/(schema|agent/(mcp|store)|adopt.*)`: network + `|pkg/apply`,
		`internal/agent/record.*`:                     `pkg/apply|internal/(write|github)`,
		`internal/report`:                             network + `|pkg/(validate|apply)`,
		`(cmd|pkg|internal)/.*`:                       `internal/githubtest`,
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for from, banned := range forbidden {
		found := false
		for line := range strings.Lines(strings.ReplaceAll(string(listing), module, "")) {
			paths := strings.Fields(line)
			if !regexp.MustCompile("^(" + from + ")$").MatchString(paths[0]) {
				continue
			}
			found = true
			for _, imported := range paths[1:] {
				if regexp.MustCompile("^(" + banned + ")$").MatchString(imported) {
					t.Errorf("%s imports %s", paths[0], imported)
				}
			}
		}
		if !found {
			t.Errorf("no package is named %s", from)
		}
	}
}
