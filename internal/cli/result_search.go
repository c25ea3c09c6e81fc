package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/history/search"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

var (
	// runURL also takes the address of one of the run's jobs or attempts.
	runURL = lazy.Regexp(`^(?:https?://)?([^/]+)/([^/]+/[^/]+)/actions/runs/([1-9][0-9]{0,17})(?:[/?#].*)?$`)
	period = regexp.MustCompile(`^([1-9][0-9]{0,3})([hdw])$`)
)

func (j *job) finder() search.Finder {
	return search.Finder{Hub: j.hub, Client: read.With(j.hub.Reader(j.token)), Progress: progressOn(j.Stderr)}
}

// progressOn keeps one line up to date on a terminal, and clears it at the end of each stage. Elsewhere it writes nothing.
func progressOn(out io.Writer) func(stage string, done, of int) {
	terminal := false
	if file, isFile := out.(*os.File); isFile {
		info, err := file.Stat()
		terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return func(stage string, done, of int) {
		line := fmt.Sprintf("%s: %d of %d", stage, done, of)
		if done == of {
			line = strings.Repeat(" ", len(line))
		}
		if terminal {
			_, _ = io.WriteString(out, line+"\r") // the report doesn't depend on it
		}
	}
}

// resultsOfRun takes all of a run's results or none, since a part would pass for the whole.
func (j *job) resultsOfRun(ctx context.Context, address string) ([]plan.Result, error) {
	parts := runURL().FindStringSubmatch(strings.TrimSpace(address))
	if parts == nil {
		return nil, fmt.Errorf("--run is %q. Use the address of a run, such as https://github.com/acme/app/actions/runs/4242", address)
	}
	if host := runner.HostOf(j.Env.ServerURL()); strings.TrimPrefix(strings.ToLower(parts[1]), "www.") != host {
		return nil, fmt.Errorf("the run is on %q, and not on %s. Set GH_HOST to the host that your token is for", parts[1], host)
	}
	repo, err := plan.ParseRepo(parts[2])
	if err != nil {
		return nil, err
	}
	found, err := j.finder().OfRun(ctx, repo, parts[3])
	if err != nil {
		return nil, fmt.Errorf("the artifacts of run %s in %s can't be listed: %w", parts[3], repo, err)
	}
	for _, gap := range found.Gaps {
		if !gap.Harmless() {
			return nil, fmt.Errorf("%s can't be used: %w", gap.Where, gap.Err)
		}
	}
	for _, note := range gapNotes(found.Gaps) {
		j.log.Print(note)
	}
	if len(found.Results) == 0 {
		return nil, fmt.Errorf("run %s in %s has no result that can be used. Name the run whose job wrote, "+
			"and check that keep-result was on", parts[3], repo)
	}
	return found.Results, nil
}

// searchResults looks through repositories, or through all of an organisation's.
func (j *job) searchResults(ctx context.Context, from resultSources) (search.Found, error) {
	since, err := parseSince(from.since, j.Clock.Now())
	if err != nil {
		return search.Found{}, err
	}
	var repos []plan.Repo
	for _, name := range from.repos {
		repo, err := plan.ParseRepo(name)
		if err != nil {
			return search.Found{}, err
		}
		if !slices.ContainsFunc(repos, repo.Is) {
			repos = append(repos, repo)
		}
	}
	finder := j.finder()
	if from.org != "" {
		if repos, err = finder.Client.OrgRepos(ctx, from.org); errors.Is(err, plan.ErrNotFound) {
			return search.Found{}, fmt.Errorf("there is no organisation named %q. For a person's repositories, repeat --repo", from.org)
		} else if err != nil {
			return search.Found{}, fmt.Errorf("the repositories of %s can't be listed: %w", from.org, err)
		}
	}
	return finder.InRepos(ctx, repos, since), nil
}

func parseSince(text string, now time.Time) (time.Time, error) {
	if parts := period.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); parts != nil {
		count, _ := strconv.Atoi(parts[1]) // the pattern allows only a small number
		hours := map[string]int{"h": 1, "d": 24, "w": 7 * 24}[parts[2]]
		return now.Add(-time.Duration(count*hours) * time.Hour), nil
	}
	day, err := time.Parse(time.DateOnly, strings.TrimSpace(text))
	if err != nil || day.After(now) {
		return day, fmt.Errorf("--since is %q. Use a period such as 12h, 7d or 4w, or a past date such as 2026-01-31", text)
	}
	return day, nil
}

// gapNotes has one sentence for each reason, which names its first case.
func gapNotes(gaps []search.Gap) []string {
	var notes, reasons []string
	cases := map[string][]string{}
	for _, gap := range gaps {
		reason := explain(gap.Err)
		if verdict, ok := errors.AsType[*plan.Verdict](gap.Err); ok {
			reason = verdict.Message
		}
		if cases[reason] == nil {
			reasons = append(reasons, reason)
		}
		cases[reason] = append(cases[reason], gap.Where)
	}
	for _, reason := range reasons {
		note := fmt.Sprintf("Not read: %s (%s).", cases[reason][0], strings.TrimSuffix(reason, "."))
		if more := len(cases[reason]) - 1; more > 0 {
			note += fmt.Sprintf(" The same goes for %d more.", more)
		}
		notes = append(notes, note)
	}
	return notes
}
