// Package search finds the results that runs have kept as artifacts.
// Any workflow can upload under any name, so it takes none from a fork's code, and none that speaks for another repository.
package search

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

const (
	atOnce = 8
	// maxStored is the limit on an artifact as it is stored. What the action keeps takes a few kilobytes.
	maxStored = 64 << 20
	// spareRequests are left of the hour's, for the reads that follow and for the workflows that share the token's limit.
	spareRequests = 100
)

// The reasons for leaving an artifact out that don't make a search incomplete.
var (
	errFork     = errors.New("it is from a run of a fork's code, which can upload anything")
	errForeign  = errors.New("it claims to be from another repository")
	errExpired  = errors.New("it has expired")
	errNoResult = errors.New("it holds no " + history.FileName)
)

// Finder looks for results with one token, which needs actions: read.
type Finder struct {
	Hub    *github.Hub
	Client *read.Client
	// Progress is told how far each stage has come.
	Progress func(stage string, done, of int)
}

// Found is what a search came to.
type Found struct {
	Results []plan.Result
	Gaps    []Gap
}

// Gap is a part of a search that gave no result.
type Gap struct {
	// Where names the repository, or the artifact and its run.
	Where string
	Err   error
}

// Harmless reports whether there was nothing there to trust, as opposed to something that couldn't be read.
func (g Gap) Harmless() bool {
	return slices.Contains([]error{errFork, errForeign, errExpired, errNoResult}, g.Err)
}

// candidate is an artifact with one of our names.
type candidate struct {
	artifact.Artifact
	repo   plan.Repo
	result plan.Result
	err    error
}

// InRepos finds the results that were kept since a time. If the rate limit has no room for all, it takes the newest.
func (f Finder) InRepos(ctx context.Context, repos []plan.Repo, since time.Time) Found {
	lists, errs := make([][]artifact.Artifact, len(repos)), make([]error, len(repos))
	f.each("Listing the artifacts of repositories", len(repos), func(i int) {
		lists[i], errs[i] = artifact.Since(ctx, f.Client.Client, repos[i], since, history.MayHoldResult)
	})
	var gaps []Gap
	var candidates []*candidate
	for i, repo := range repos {
		if errs[i] != nil {
			gaps = append(gaps, Gap{Where: "the artifacts of " + string(repo), Err: errs[i]})
		}
		for _, listed := range lists[i] {
			candidates = append(candidates, &candidate{Artifact: listed, repo: repo})
		}
	}
	f.vet(ctx, candidates)
	f.ration(ctx, candidates)
	found := f.download(ctx, candidates)
	found.Gaps = append(gaps, found.Gaps...)
	return found
}

// OfRun finds the results of every job and attempt of a run.
func (f Finder) OfRun(ctx context.Context, repo plan.Repo, id string) (Found, error) {
	all, err := artifact.OtherRun{Client: f.Client.Client, Repo: repo, RunID: id}.List(ctx)
	var candidates []*candidate
	for _, listed := range all {
		if history.MayHoldResult(listed.Name) {
			listed.Run = id
			candidates = append(candidates, &candidate{Artifact: listed, repo: repo})
		}
	}
	f.vet(ctx, candidates)
	return f.download(ctx, candidates), err
}

// vet rules out what isn't worth a download.
func (f Finder) vet(ctx context.Context, candidates []*candidate) {
	f.each("Checking runs", len(candidates), func(i int) {
		switch c := candidates[i]; {
		case c.Expired:
			c.err = errExpired
		case !c.OwnHead:
			c.err = f.ranOwnCode(ctx, c)
		}
		if c := candidates[i]; c.err == nil && c.Size > maxStored {
			c.err = errors.New("it is over the limit of 64 MiB for a result's artifact")
		}
	})
}

// ranOwnCode is for a run whose head may be a fork's. Under two events, the workflow is the repository's own all the same.
func (f Finder) ranOwnCode(ctx context.Context, c *candidate) error {
	run, err := f.Client.SourceRun(ctx, c.repo, c.Run)
	if err != nil || run.HeadRepo.Name.Is(run.Repo.Name) || run.Event == "pull_request_target" || run.Event == "workflow_run" {
		return err
	}
	return errFork
}

// ration sorts the candidates, newest first, and rules out those for which the hour has no request left.
func (f Finder) ration(ctx context.Context, candidates []*candidate) {
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return b.CreatedAt.Compare(a.CreatedAt) })
	if len(candidates) == 0 {
		return
	}
	left, reset, err := f.Client.RequestsLeft(ctx)
	if err != nil {
		return // the downloads will tell what is wrong
	}
	spent := fmt.Errorf("the token's rate limit has room only for the newer results. Shorten --since, or try again after %s",
		reset.UTC().Format("15:04 UTC"))
	for _, c := range candidates {
		if c.err != nil {
			continue
		}
		left--
		if left < spareRequests {
			c.err = spent
		}
	}
}

func (f Finder) download(ctx context.Context, candidates []*candidate) Found {
	f.each("Downloading results", len(candidates), func(i int) {
		if c := candidates[i]; c.err == nil {
			c.result, c.err = f.open(ctx, c)
		}
	})
	var found Found
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.CreatedAt.Compare(b.CreatedAt) })
	for _, c := range candidates {
		if c.err != nil {
			found.Gaps = append(found.Gaps, Gap{Where: fmt.Sprintf("the artifact %s of run %s in %s", c.Name, c.Run, c.repo), Err: c.err})
		} else {
			found.Results = append(found.Results, c.result)
		}
	}
	return found
}

func (f Finder) open(ctx context.Context, c *candidate) (plan.Result, error) {
	archive, err := artifact.Download(ctx, f.Hub, artifact.OtherRun{Client: f.Client.Client, Repo: c.repo}, c.Artifact)
	if err != nil {
		return plan.Result{}, err
	}
	defer func() { _ = archive.Close() }() // it was only read
	file, err := archive.Open(history.FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return plan.Result{}, errNoResult
	} else if err != nil {
		return plan.Result{}, err
	}
	defer func() { _ = file.Close() }()
	result, err := history.ReadResult(file)
	if err != nil {
		return plan.Result{}, err
	}
	// A job that stopped on bad input may not have come to know its repository.
	if result.Repo == "" && len(result.Items) == 0 {
		result.Repo = c.repo
	}
	return history.WithoutText(result), f.isOf(ctx, c.repo, result.Repo)
}

// isOf checks that a result names the repository that it was found in, by its present name or by an earlier one.
func (f Finder) isOf(ctx context.Context, repo, claimed plan.Repo) error {
	if claimed.Is(repo) {
		return nil
	}
	if _, err := plan.ParseRepo(string(claimed)); err != nil {
		return errForeign
	}
	here, hereErr := f.Client.Repository(ctx, repo)
	there, err := f.Client.Repository(ctx, claimed)
	if errors.Is(err, plan.ErrNotFound) || err == nil && hereErr == nil && here.ID != there.ID {
		return errForeign
	}
	return errors.Join(hereErr, err)
}

// each does count pieces of work, some side by side, and reports the progress.
func (f Finder) each(stage string, count int, work func(index int)) {
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(atOnce)
	done := 0
	for index := range count {
		group.Go(func() error {
			work(index)
			mutex.Lock()
			defer mutex.Unlock()
			done++
			f.Progress(stage, done, count)
			return nil
		})
	}
	_ = group.Wait() // each piece keeps its own failure
}
