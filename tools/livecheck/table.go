package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
)

const (
	held   = "held"
	broken = "DID NOT HOLD"
	notRun = "not run"
)

type row struct{ Claim, Result, Seen string }

// unavailable says why a claim can't be tried in this repository.
type unavailable string

func (u unavailable) Error() string { return string(u) }

const (
	noPulls       unavailable = `Turn on "Allow GitHub Actions to create and approve pull requests" in the settings`
	noDiscussions unavailable = "Turn on Discussions in the settings"
)

// note adds a row. The claim held if there is no error.
func (c *check) note(claim, seen string, err error) {
	added := row{Claim: claim, Result: held, Seen: seen}
	if reason, skipped := errors.AsType[unavailable](err); skipped {
		added.Result, added.Seen = notRun, string(reason)
	} else if err != nil {
		added.Result, added.Seen = broken, words(err)
	}
	c.Rows = append(c.Rows, added)
}

// words prefers GitHub's own to those around them.
func words(err error) string {
	if failure := github.AsError(err); failure != nil {
		return failure.Error()
	}
	return err.Error()
}

// expect gives the error, or else one that tells what was seen if the condition is false.
func expect(err error, condition bool, format string, args ...any) error {
	if err != nil || condition {
		return err
	}
	return fmt.Errorf(format, args...)
}

// report prints the table, and fails if a claim did not hold.
func (c *check) report() error {
	table, counts := "| Claim | Result | Seen |\n|---|---|---|\n", map[string]int{}
	cell := strings.NewReplacer("|", `\|`, "\n", " ", "\r", " ", "<", "&lt;")
	for _, r := range c.Rows {
		table += fmt.Sprintf("| %s | %s | %s |\n", r.Claim, r.Result, cell.Replace(r.Seen))
		counts[r.Result]++
	}
	table += fmt.Sprintf("\nAgainst %s: %d held, %d did not hold, %d not run.\n",
		c.env["GITHUB_API_URL"], counts[held], counts[broken], counts[notRun])
	fmt.Print(table)
	return expect(c.env.AddSummary(table), counts[broken] == 0, "some claims did not hold")
}
