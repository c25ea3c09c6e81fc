//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

const smallPolicy = "{add-labels: {allowed: [bug]}, add-comment: }"

// longPolicy has three lists of 1,000 entries, numbered on from start. Half of them are patterns.
func longPolicy(start int) string {
	list := func(format string) string {
		return strings.Join(numbered(1000, func(n int) string { return fmt.Sprintf(format, start+n, strings.Repeat("*", n%2)) }), ", ")
	}
	return fmt.Sprintf("add-labels: {allowed: [%s], blocked: [%s]}\ncreate-pull-request: {allowed-files: [%s]}\n",
		list(`"area-%d/a%s"`), list(`"team-%d/a%s"`), list(`"src/%d/a%s"`))
}

func otherCommands() []workload {
	check := func(name, policy string) workload {
		return workload{name: name, args: []string{"check", "../a.yml"}, files: map[string]string{"a.yml": policy}, prints: "labels"}
	}
	diff := func(name, before, after string) workload {
		files := map[string]string{"a.yml": before, "b.yml": after}
		return workload{name: name, args: []string{"diff", "../a.yml", "../b.yml"}, files: files, prints: "add-labels", status: 1}
	}
	return []workload{
		{name: "`version`, which is start-up alone", args: []string{"version"}},
		check("`check` of a small policy", smallPolicy),
		check("`check` of three lists of 1,000", longPolicy(0)),
		diff("`diff` of small policies", "add-comment:", smallPolicy),
		diff("`diff` of three lists of 1,000, a tenth of them changed", longPolicy(0), longPolicy(100)),
		{name: "`setup start`", args: []string{"setup", "start"}, before: prepareSetup, prints: "are recorded"},
		finishSetup("`setup finish`", 0),
		finishSetup("`setup finish`, with 50 MB to upload", 50),
		outcomes("`outcomes` of one run", 1),
		outcomes("`outcomes` of 300 runs", 300),
	}
}

func prepareSetup(r *rig) error {
	r.env["INPUT_POLICY-FILE"], r.env["GITHUB_WORKFLOW_SHA"] = "policy.yml", githubtest.FirstCommit
	delete(r.env, "INPUT_AGENT-OUTPUT")
	r.afterRun = func() {
		// A recorder outlives the step that started it.
		if r.restoreState() == nil {
			_ = r.runEarlier("setup", "finish") // it fails if the workload was that step
		}
	}
	return r.commit(map[string]string{"policy.yml": smallPolicy})
}

// restoreState hands the post step what the main step saved, as the runner does.
func (r *rig) restoreState() error {
	saved, err := os.ReadFile(r.path("state"))
	for line := range strings.Lines(string(saved)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		r.env["STATE_"+name] = value
	}
	return err
}

func finishSetup(name string, megabytes int64) workload {
	before := func(r *rig) error {
		if err := errors.Join(prepareSetup(r), r.runEarlier("setup", "start"), r.restoreState()); err != nil {
			return err
		}
		asset, err := os.Create(filepath.Join(r.env["STATE_folder"], "proposals", "asset.bin"))
		if err != nil {
			return err
		}
		_, err = io.CopyN(asset, rand.Reader, megabytes*1e6)
		return errors.Join(err, asset.Close())
	}
	return workload{name: name, args: []string{"setup", "finish"}, before: before, prints: "Uploaded the proposals"}
}

// outcomes looks back on runs that each labelled an issue of their own, and commented on it.
func outcomes(name string, runs int) workload {
	return workload{
		name: name, args: []string{"outcomes", "--repo", githubtest.Home, "--format", "json"}, policy: smallPolicy, items: triage.items,
		seed: fmt.Sprintf("issues: {1001-%d: {title: Report}}", 1000+runs), prints: fmt.Sprintf(`"pending": %d`, 2*runs),
		env: map[string]string{"INPUT_KEEP-RESULT": "true", "GH_TOKEN": githubtest.JobToken},
		before: func(r *rig) error {
			for i := range runs {
				r.env["GITHUB_RUN_ID"], r.env["INPUT_TARGET"] = strconv.Itoa(5000+i), strconv.Itoa(1001+i)
				// The fake's clock skips ahead, to keep these runs within its limit on writes.
				later := r.github.Clock.Now().Add(2 * time.Second)
				if err := errors.Join(r.runEarlier("action"), r.github.Clock.SleepUntil(context.Background(), later)); err != nil {
					return err
				}
			}
			return nil
		},
	}
}
