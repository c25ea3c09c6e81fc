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
	// patience is all the time that one job spends on waits and on requests that get no clear reply.
	// gh-aw's runner ends a job after 15 minutes.
	patience = 10 * time.Minute
	// lookTime is the part of it that a write leaves over, for the looks that follow an unclear reply.
	lookTime = 20 * time.Second
	// cutOff is how long GitHub works on a request. The rest of requestTimeout is for large bodies on slow links.
	cutOff         = 10 * time.Second
	requestTimeout = time.Minute
	// writesPerMinute keeps just under GitHub's 80.
	writesPerMinute = 78
	// outageRetries take about a minute.
	outageRetries = 6
	// settlingRetries take about 15 seconds, by when a write has usually shown in GitHub's lists.
	settlingRetries = 4
)

// pause is why a job waits, and the code of the work that it leaves if the wait is too long.
type pause struct{ reason, code string }

var (
	throttling = pause{"GitHub's rate limit was reached", plan.CodeRateLimited}
	pacing     = pause{"GitHub allows 80 writes a minute", plan.CodeRateLimited}
	outage     = pause{"A request got no clear reply", plan.CodeUnavailable}
	lagging    = pause{"GitHub doesn't know yet what it has just created", plan.CodeUnavailable}
	settling   = pause{"A write was sent twice, and both may yet show", plan.CodeUnavailable}
)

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

// admit waits until a request may be sent, and gives the time that it may take.
func (g *gate) admit(ctx context.Context, write bool) (time.Duration, error) {
	g.mutex.Lock()
	until, why, limit := g.opens, throttling, patience
	if write {
		limit -= lookTime + cutOff
	}
	if write && len(g.writes) >= writesPerMinute {
		if paced := g.writes[len(g.writes)-writesPerMinute].Add(time.Minute); paced.After(until) {
			until, why = paced, pacing
		}
	}
	g.mutex.Unlock()
	if err := g.wait(ctx, until, why, limit); err != nil {
		return 0, err
	}

	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.waited > limit {
		return 0, plan.Fail(plan.CodeUnavailable,
			"It was not sent, since GitHub has used up the 10 minutes that a job waits in all. Re-run the job to finish the work.")
	}
	if write {
		g.writes = append(g.writes, g.clock.Now())
	}
	return min(limit-g.waited+cutOff, requestTimeout), nil
}

// lose counts the time since a request began that got no clear reply.
func (g *gate) lose(since time.Time) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	now := g.clock.Now()
	if more := min(now.Sub(since), now.Sub(g.countedUntil)); more > 0 {
		g.waited, g.countedUntil = g.waited+more, now
	}
}

func (g *gate) wait(ctx context.Context, until time.Time, why pause, limit time.Duration) error {
	now := g.clock.Now()
	if !until.After(now) || ctx.Err() != nil {
		return ctx.Err()
	}
	g.mutex.Lock()
	more := min(until.Sub(now), until.Sub(g.countedUntil))
	tooLong := g.waited+more > limit
	if more > 0 && !tooLong {
		g.waited, g.countedUntil = g.waited+more, until
	}
	g.mutex.Unlock()

	if tooLong {
		return plan.Fail(why.code,
			"%s, and waiting until %s would pass the limit of 10 minutes in all. Re-run the job after that to finish the work.",
			why.reason, until.UTC().Format(time.RFC3339))
	}
	if more >= time.Second {
		g.log(fmt.Sprintf("%s. Waiting %s.", why.reason, until.Sub(now).Round(time.Second)))
	}
	return g.clock.SleepUntil(ctx, until)
}

// Retry spaces the attempts at one piece of work. The attempts that fail count toward the job's limit, as the waits do.
type Retry struct {
	gate    *gate
	backOff backoff.BackOff
	left    int
	why     pause
	began   time.Time
}

// newRetry allows that many more attempts. The first comes after about a second, and each wait is twice the last.
func (g *gate) newRetry(attempts int, why pause) *Retry {
	return &Retry{gate: g, left: attempts, why: why, began: g.clock.Now(), backOff: &backoff.ExponentialBackOff{
		InitialInterval: time.Second, RandomizationFactor: 0.2, Multiplier: 2, MaxInterval: time.Minute,
	}}
}

// NewRetry is for work that the transport can't retry by itself.
func (h *Hub) NewRetry() *Retry { return h.gate.newRetry(outageRetries, outage) }

// NewWatch spaces the looks for something that GitHub has yet to show.
func (h *Hub) NewWatch() *Retry { return h.gate.newRetry(settlingRetries, outage) }

// Now is the time on the job's clock.
func (h *Hub) Now() time.Time { return h.gate.clock.Now() }

// Settle waits until a write that was sent at that time, and got no clear reply, must have shown in GitHub's lists.
func (h *Hub) Settle(ctx context.Context, sent time.Time) error {
	return h.gate.wait(ctx, sent.Add(cutOff+newFor), settling, patience)
}

// Wait pauses before the next attempt. It reports false if there is to be none.
func (r *Retry) Wait(ctx context.Context) (bool, error) {
	r.gate.lose(r.began)
	if r.left == 0 {
		return false, nil
	}
	r.left--
	err := r.gate.wait(ctx, r.gate.clock.Now().Add(r.backOff.NextBackOff()), r.why, patience)
	r.began = r.gate.clock.Now()
	return err == nil, err
}
