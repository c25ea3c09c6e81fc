//go:build linux

// Command bench runs the whole binary against the fake GitHub, at 0 and 100 ms a request, and prints Markdown tables.
// With -peer it runs another executor on the small workloads, turn by turn, and reports ratios. See docs/performance.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/tools/internal/compile"
)

const latency = 100 * time.Millisecond

type bench struct {
	folder, binary string
	peer           []string
	runs           int
	only           *regexp.Regexp
}

func main() {
	b := bench{only: new(regexp.Regexp)}
	flag.StringVar(&b.binary, "binary", "", "the absolute path of the program to time; by default it is built as for a release")
	flag.IntVar(&b.runs, "runs", 11, "runs of each small case at 0 ms; the other cases get a third as many")
	flag.TextVar(b.only, "only", regexp.MustCompile(""), "a regular expression for the workloads to run")
	peer := flag.String("peer", "", "another executor's command line, split at spaces; it gets gh-aw's variables")
	agentSide := flag.Bool("agent", false, "time calls to the recorder and the MCP server, in place of the workloads")
	flag.Parse()
	b.peer = strings.Fields(*peer)
	if err := b.run(*agentSide); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(agentSide bool) (err error) {
	if b.runs < 1 {
		return errors.New("-runs must be 1 or more")
	}
	if b.folder, err = os.MkdirTemp("", "safe-outputs-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.folder) }()
	if b.binary == "" {
		b.binary = filepath.Join(b.folder, "safe-outputs")
		if err := compile.Binary(b.binary, "bench"); err != nil {
			return err
		}
	}
	if agentSide {
		return benchAgent(b.folder, b.binary)
	}
	const shared = "Latency | Wall ms | × limit | Peak MiB | Reads / writes | Rounds | Peer ms | Peer MiB | Peer reads / writes | × peer"
	const alone = "Reads / writes | Rounds | Wall ms | CPU ms | Wall ms at 100 | Peak MiB"
	return errors.Join(
		b.table(shared, sharedWorkloads, b.sharedRows),
		b.table(alone, slices.Concat(largeRepositories(), largePatches(), largeProposals()), b.row),
		b.table(alone, slices.Concat(features(), otherCommands()), b.row))
}

// table goes on after a workload that fails, so that one fault doesn't cost a whole series.
func (b *bench) table(columns string, workloads []workload, printRows func(workload) error) error {
	fmt.Printf("\n| Workload | %s |\n|---|%s\n", columns, strings.Repeat("--:|", strings.Count(columns, "|")+1))
	var faults []error
	for _, w := range workloads {
		if !b.only.MatchString(w.name) {
			continue
		}
		if err := printRows(w); err != nil {
			fmt.Fprintln(os.Stderr, err)
			faults = append(faults, fmt.Errorf("%s failed", w.name))
		}
	}
	return errors.Join(faults...)
}

func (b *bench) fewerRuns() int { return (b.runs + 2) / 3 }

func (b *bench) sharedRows(w workload) error {
	executors := []*series{b.newSeries(w, b.binary, "action")}
	if len(b.peer) > 0 {
		executors = append(executors, b.newSeries(w, b.peer...))
	}
	if err := takeTurns(executors, b.runs, b.fewerRuns()); err != nil {
		return err
	}
	for _, delay := range []time.Duration{0, latency} {
		ours, overLimit, rounds := executors[0].median(delay), "", ""
		if delay > 0 {
			// The limit is the serial writes, and one round of reads.
			overLimit = fmt.Sprintf("%.2f", float64(ours.wall)/float64(delay*time.Duration(ours.writes+1)))
			rounds = fmt.Sprint(ours.rounds)
		}
		fmt.Printf("| %s | %.0f | %.0f | %s | %d | %d / %d | %s |",
			w.name, ms(delay), ms(ours.wall), overLimit, executors[0].peak>>20, ours.reads, ours.writes, rounds)
		if len(executors) == 1 {
			fmt.Println(" | | | |")
			continue
		}
		peer := executors[1].median(delay)
		fmt.Printf(" %.0f | %d | %d / %d | %.2f |\n",
			ms(peer.wall), executors[1].peak>>20, peer.reads, peer.writes, float64(ours.wall)/float64(peer.wall))
	}
	return nil
}

func (b *bench) row(w workload) error {
	if w.args == nil {
		w.args = []string{"action"}
	}
	s := b.newSeries(w, append([]string{b.binary}, w.args...)...)
	if err := takeTurns([]*series{s}, b.fewerRuns(), 1); err != nil {
		return err
	}
	quick, slow := s.median(0), s.median(latency)
	fmt.Printf("| %s | %d / %d | %d | %.0f | %.0f | %.0f | %d |\n",
		w.name, slow.reads, slow.writes, slow.rounds, ms(quick.wall), ms(quick.cpu), ms(slow.wall), s.peak>>20)
	return nil
}
