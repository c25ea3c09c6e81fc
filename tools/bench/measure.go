//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

type figures struct {
	wall, cpu time.Duration
	traffic
}

// series is one executor's runs of one workload.
type series struct {
	*bench
	workload workload
	command  []string
	// rig is kept for as long as no run has written to it.
	rig *rig
	// samples are by latency.
	samples map[time.Duration][]figures
	peak    int64
}

func (b *bench) newSeries(w workload, command ...string) *series {
	return &series{bench: b, workload: w, command: command, samples: map[time.Duration][]figures{}}
}

// takeTurns gives each executor the same share of a noisy machine. The first run is for memory alone, since watching it takes time.
func takeTurns(executors []*series, quickRuns, slowRuns int) error {
	for _, s := range executors {
		defer s.dropRig()
	}
	for run, delay := range append(make([]time.Duration, 1+quickRuns), slices.Repeat([]time.Duration{latency}, slowRuns)...) {
		for _, s := range executors {
			if err := s.measure(delay, run == 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *series) median(delay time.Duration) figures {
	sorted := slices.SortedFunc(slices.Values(s.samples[delay]), func(a, b figures) int { return cmp.Compare(a.wall, b.wall) })
	return sorted[len(sorted)/2]
}

func (s *series) dropRig() {
	if s.rig != nil {
		s.rig.close()
		s.rig = nil
	}
}

// measure runs the executor once. Only its process is timed.
func (s *series) measure(delay time.Duration, watchMemory bool) (err error) {
	if s.rig == nil {
		if s.rig, err = newRig(s.folder, s.binary, s.workload); err != nil {
			return err
		}
	}
	var log bytes.Buffer
	command := s.rig.command(s.command...)
	command.Stdout, command.Stderr = &log, &log
	s.rig.front.latency.Store(int64(delay))
	s.rig.front.take()
	started := time.Now()
	if watchMemory {
		s.peak = githubtest.RunForPeakMemory(command)
	} else {
		_ = command.Run() // the exit status is checked below
	}
	sample := figures{wall: time.Since(started), traffic: s.rig.front.take()}
	if command.ProcessState.ExitCode() != s.workload.status || !strings.Contains(log.String(), s.workload.prints) || !s.done() {
		end := log.Bytes()[max(log.Len()-1500, 0):]
		return fmt.Errorf("%s didn't do the job: %s %v\n%s", s.command[0], command.ProcessState, s.rig.github.Complaints(), end)
	}
	sample.cpu = cpuTime(command)
	if !watchMemory {
		s.samples[delay] = append(s.samples[delay], sample)
	}
	if sample.writes > 0 || s.rig.afterRun != nil {
		s.dropRig()
	}
	return nil
}

func (s *series) done() bool {
	done := true
	if s.workload.done != nil {
		s.rig.github.Inspect(func(state *githubtest.State) { done = s.workload.done(state.Repos[githubtest.Home]) })
	}
	return done
}
