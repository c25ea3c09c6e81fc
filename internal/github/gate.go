package github

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/safeoutputs/safe-outputs/internal/clock"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const (
	// patience is all the waiting that one job does. gh-aw's runner ends a job after 15 minutes.
	patience = 10 * time.Minute
	// writesPerMinute keeps just under GitHub's 80.
	writesPerMinute = 78
	maxRetries      = 3
	// settlingRetries take about 15 seconds, which is how long a write can take to show in GitHub's lists.
	settlingRetries = 4
)

// CodeRateLimited is the code of work that was left because the wait would be too long.
const CodeRateLimited = "rate-limited"

// gate holds every request back while GitHub wants a pause, and accounts for the waiting.
type gate struct {
	clock    clock.Clock
	log      func(string)
	inFlight chan struct{}

	mutex sync.Mutex
	opens time.Time
	// waited counts time up to countedUntil once, however many requests spent it waiting.
	waited       time.Duration
	countedUntil time.Time
	writes       []time.Time
}

func newGate(clock clock.Clock, log func(string)) *gate {
	return &gate{clock: clock, log: log, inFlight: make(chan struct{}, maxInFlight)}
}

// occupy takes one of the places for a request, and returns the function that frees it.
func (g *gate) occupy() func() {
	g.inFlight <- struct{}{}
	return func() { <-g.inFlight }
}

func (g *gate) closeUntil(until time.Time) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if until.After(g.opens) {
		g.opens = until
	}
}

// admit waits until a request may be sent.
func (g *gate) admit(ctx context.Context, write bool) error {
	g.mutex.Lock()
	until, reason := g.opens, "GitHub's rate limit was reached"
	if write && len(g.writes) >= writesPerMinute {
		if paced := g.writes[len(g.writes)-writesPerMinute].Add(time.Minute); paced.After(until) {
			until, reason = paced, "GitHub allows 80 writes a minute"
		}
	}
	g.mutex.Unlock()

	if err := g.wait(ctx, until, reason); err != nil || !write {
		return err
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.writes = append(g.writes, g.clock.Now())
	return nil
}

func (g *gate) wait(ctx context.Context, until time.Time, reason string) error {
	now := g.clock.Now()
	if !until.After(now) || ctx.Err() != nil {
		return ctx.Err()
	}
	g.mutex.Lock()
	more := min(until.Sub(now), until.Sub(g.countedUntil))
	tooLong := g.waited+more > patience
	if more > 0 && !tooLong {
		g.waited, g.countedUntil = g.waited+more, until
	}
	g.mutex.Unlock()

	if tooLong {
		return plan.Fail(CodeRateLimited, "%s, and waiting until %s would pass the limit of 10 minutes in all. Re-run the job after that to finish the work.",
			reason, until.UTC().Format(time.RFC3339))
	}
	if more >= time.Second {
		g.log(fmt.Sprintf("%s. Waiting %s.", reason, until.Sub(now).Round(time.Second)))
	}
	return g.clock.SleepUntil(ctx, until)
}

// Retry spaces the attempts at one piece of work.
type Retry struct {
	gate    *gate
	backOff backoff.BackOff
	left    int
	reason  string
}

const noClearReply = "A request got no clear reply"

// newRetry allows that many more attempts, about 1, 2, 4 and 8 seconds apart.
func (g *gate) newRetry(attempts int, reason string) *Retry {
	return &Retry{gate: g, left: attempts, reason: reason, backOff: &backoff.ExponentialBackOff{
		InitialInterval: time.Second, RandomizationFactor: 0.2, Multiplier: 2, MaxInterval: time.Minute,
	}}
}

// NewRetry is for work that the transport can't retry by itself. Its waits count toward the job's limit.
func (h *Hub) NewRetry() *Retry { return h.gate.newRetry(maxRetries, noClearReply) }

// NewWatch spaces the looks for a write that got no clear reply.
func (h *Hub) NewWatch() *Retry { return h.gate.newRetry(settlingRetries, noClearReply) }

// Wait pauses before the next attempt. It reports false if there is to be none.
func (r *Retry) Wait(ctx context.Context) (bool, error) {
	if r.left == 0 {
		return false, nil
	}
	r.left--
	err := r.gate.wait(ctx, r.gate.clock.Now().Add(r.backOff.NextBackOff()), r.reason)
	return err == nil, err
}
