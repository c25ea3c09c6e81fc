//go:build linux

// Command bench runs the whole binary against the fake GitHub, at 0 and 100 ms a request, and prints Markdown tables.
// With -peer it runs another executor on the same work, turn by turn, and reports ratios. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/tools/internal/compile"
)

func main() {
	peer := flag.String("peer", "", "another executor's command line, split at spaces; it gets gh-aw's variables")
	runs := flag.Int("runs", 11, "runs of each case at 0 ms; a third as many are made at 100 ms")
	agentSide := flag.Bool("agent", false, "time the recorder and the MCP server, and not the writer")
	flag.Parse()
	if err := bench(strings.Fields(*peer), *runs, *agentSide); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func bench(peer []string, runs int, agentSide bool) error {
	folder, err := os.MkdirTemp("", "safe-outputs-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	ours := []string{filepath.Join(folder, "safe-outputs"), "action"}
	if err := compile.Binary(ours[0], "bench"); err != nil {
		return err
	}
	if agentSide {
		return benchAgent(folder, ours[0])
	}
	executors := [][]string{ours}
	if len(peer) > 0 {
		executors = append(executors, peer)
	}

	fmt.Println("| Workload | Latency | Wall ms | × limit | Peak MiB | Reads / writes | Peer wall ms | Peer MiB | Peer reads / writes | × peer |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, w := range workloads {
		for _, latency := range []time.Duration{0, 100 * time.Millisecond} {
			count := runs
			if latency > 0 {
				count = (runs + 2) / 3
			}
			figures, err := compare(folder, w, latency, executors, count)
			if err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			printRow(w.name, latency, figures)
		}
	}
	return scaling(folder, ours, runs)
}

// compare gives each executor's median wall time. Memory comes from one more run, since watching it takes time.
func compare(folder string, w workload, latency time.Duration, executors [][]string, runs int) ([]figures, error) {
	samples := make([][]figures, len(executors))
	for run := range runs + 1 {
		for i, command := range executors {
			sample, err := measure(folder, w, latency, command, run == 0)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]figures, len(executors))
	for i, all := range samples {
		timed := slices.SortedFunc(slices.Values(all[1:]), func(a, b figures) int { return int(a.wall - b.wall) })
		medians[i] = timed[len(timed)/2]
		medians[i].peak = all[0].peak
	}
	return medians, nil
}

func printRow(name string, latency time.Duration, all []figures) {
	ours, overLimit := all[0], ""
	if latency > 0 {
		// The limit is the serial writes, and one round of reads.
		overLimit = fmt.Sprintf("%.2f", float64(ours.wall)/float64(latency*time.Duration(ours.writes+1)))
	}
	fmt.Printf("| %s | %d | %d | %s | %d | %d / %d |", name, latency.Milliseconds(), ours.wall.Milliseconds(), overLimit, ours.peak>>20, ours.reads, ours.writes)
	if len(all) == 1 {
		fmt.Println(" | | | |")
		return
	}
	peer := all[1]
	fmt.Printf(" %d | %d | %d / %d | %.2f |\n", peer.wall.Milliseconds(), peer.peak>>20, peer.reads, peer.writes, float64(ours.wall)/float64(peer.wall))
}

func scaling(folder string, ours []string, runs int) error {
	fmt.Println("\n| Workload | Wall ms | Peak MiB |\n|---|--:|--:|")
	for _, w := range scalingWorkloads() {
		figures, err := compare(folder, w, 0, [][]string{ours}, (runs+2)/3)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		fmt.Printf("| %s | %d | %d |\n", w.name, figures[0].wall.Milliseconds(), figures[0].peak>>20)
	}
	return nil
}
