// Package apply runs a plan's operations in order, each exactly once. It knows kinds of operation, and no output type.
package apply

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/vault"
	"github.com/safeoutputs/safe-outputs/internal/write"
	connect "github.com/safeoutputs/safe-outputs/pkg/github"
)

// Preview gives the result of a plan without writing anything: what would be written is listed as previewed.
func Preview(connection *connect.Connection, p *plan.Plan) plan.Result {
	result := resultOf(connection, p, nil)
	result.Staged = true
	return result
}

// Apply runs the plan's live steps, and previews the others. It returns early, with the rest marked as not done, when ctx ends.
// progress, unless it is nil, gets a line for each step as it ends.
func Apply(ctx context.Context, connection *connect.Connection, p *plan.Plan, progress func(line string)) plan.Result {
	if !p.Live() {
		return resultOf(connection, p, nil)
	}
	return resultOf(connection, p, runSteps(ctx, connection, p, progress))
}

func resultOf(connection *connect.Connection, p *plan.Plan, results map[*plan.Step]plan.StepResult) plan.Result {
	result := plan.Result{Version: plan.ResultVersion, Staged: p.Staged, Digest: p.Digest, Repo: p.Run.Repo, RunID: p.Run.Origin}
	result.Items = p.Settle(p.Run.ReadOnly.Explain(results))
	connection.Vault.Redact(&result)
	return result
}

// session is one run of a plan.
type session struct {
	*write.State
	// writers are the only clients that can write. Only writeOnce hands one out.
	writers   map[plan.Credential]*github.Client
	fallbacks map[*plan.Step]*plan.Step
	// outages counts the steps that met an outage since the last write that worked.
	outages int
	doubts  map[*plan.Step]doubt
}

// maxOutages is how many steps in a row may meet an outage before the rest are left for a re-run.
const maxOutages = 3

func runSteps(ctx context.Context, connection *connect.Connection, p *plan.Plan, progress func(string)) map[*plan.Step]plan.StepResult {
	s := &session{State: write.NewState(p, p.Run, connection.Hub), fallbacks: map[*plan.Step]*plan.Step{}, doubts: map[*plan.Step]doubt{}}
	token, _ := connection.Vault.Token(plan.DefaultToken)
	s.Artifacts, s.Reader = connection.Artifacts, connection.Hub.Reader(token)
	for _, step := range p.Steps {
		for _, primary := range step.InsteadOf {
			s.fallbacks[primary] = step
		}
	}
	live := slices.DeleteFunc(slices.Clone(p.Steps), func(step *plan.Step) bool { return step.Staged })
	s.connect(live, connection.Vault)
	defer s.lookAhead(ctx, live)()
	for i, step := range live {
		if i+1 < len(live) {
			s.ReadAhead(ctx, step, live[i+1])
		}
		s.Results[step] = s.run(ctx, step)
		s.settleAtOnce(ctx, step)
		if result := s.Results[step]; !result.Omitted && progress != nil {
			progress(step.Progress(result))
		}
	}
	s.settleTwins(ctx, live)
	return s.Results
}

// connect gives each credential a client that writes only where the policy lets it, whatever the steps say.
func (s *session) connect(steps []*plan.Step, tokens *vault.Vault) {
	readable := slices.Concat(slices.Collect(maps.Values(s.Plan.Grants))...)
	s.writers, s.Readers = map[plan.Credential]*github.Client{}, map[plan.Credential]*read.Client{}
	for _, step := range steps {
		if credential := step.Credential; s.writers[credential] == nil {
			token, _ := tokens.Token(credential)
			s.writers[credential] = s.Hub.Writer(token, github.Scope{Write: s.Plan.Grants[credential], Read: readable})
			s.Readers[credential] = read.With(s.writers[credential].ReadOnly())
		}
	}
}

func (s *session) run(ctx context.Context, step *plan.Step) plan.StepResult {
	if result, settled := s.precondition(ctx, step); settled {
		return result
	}
	receipt, wrote, err := s.ensure(ctx, step)
	if _, unclear := s.doubts[step]; unclear && err != nil || plan.HasCode(err, plan.CodeUnavailable) {
		s.outages++
	}
	if err != nil {
		return s.failure(step, err)
	}
	if step.Defines != "" {
		s.Bound[step.Defines] = receipt
	}
	s.standIn(step)
	if wrote {
		s.outages = 0
		return plan.StepResult{Outcome: plan.Applied, Receipt: &receipt}
	}
	return plan.StepResult{Outcome: plan.AlreadyDone, Receipt: &receipt}
}

// precondition settles a step that must not run, given how the earlier ones ended.
func (s *session) precondition(ctx context.Context, step *plan.Step) (plan.StepResult, bool) {
	if s.Plan.IsOnFailure(step) && !s.Plan.Fails(s.Results) {
		return plan.StepResult{Omitted: true}, true
	}
	if len(step.InsteadOf) > 0 {
		return plan.StepResult{Omitted: true}, !s.calledFor(step)
	}
	for _, earlier := range step.After {
		if s.Holds(earlier) || earlier.Dispensable && s.Refused[earlier] {
			continue
		}
		if err := s.takenBack(step); err != nil && s.Results[earlier].Code == plan.CodeChangedSince {
			return s.failure(step, err), true
		}
		own := slices.ContainsFunc(step.Serves, func(index int) bool { return slices.Contains(earlier.Serves, index) })
		result, summary := s.Results[earlier], earlier.Op.Describe().Summary()
		switch {
		case own && (len(step.Serves) == 1 || step.Role != plan.Main), !step.Role.Essential() && result.Omitted:
			return plan.StepResult{Omitted: true}, true // the earlier step's failure is reported already
		case step.Role.Essential():
			return blocked("It needs a step that did not succeed: " + summary + "."), true
		}
		message := "left out, since it needs a step that did not succeed: " + summary + "."
		return plan.StepResult{Outcome: plan.Skipped, Message: message}, true
	}
	if slices.ContainsFunc(step.Needs, func(index int) bool { return !s.Delivered(index) }) {
		return blocked("The push to the same pull request was not applied."), true
	}
	if slices.ContainsFunc(step.Spoils, s.Unfinished) {
		return s.failure(step, plan.Block(plan.CodeUnavailable, "It waits for other work, which a re-run "+
			"could no longer do after this change. Re-run the job to finish both.")), true
	}
	if ctx.Err() != nil {
		return s.failure(step, ctx.Err()), true
	}
	if s.outages >= maxOutages {
		return s.failure(step, plan.Fail(plan.CodeUnavailable,
			"It was not tried, since GitHub was unavailable for the last %d steps. Re-run the job to finish the work.", maxOutages)), true
	}
	return s.supersededEarlier(ctx, step)
}

func blocked(why string) plan.StepResult {
	return plan.StepResult{Outcome: plan.Blocked, Code: "dependency-failed", Message: why}
}

// failure turns an error into a result, by the step's role.
func (s *session) failure(step *plan.Step, err error) plan.StepResult {
	verdict, known := errors.AsType[*plan.Verdict](err)
	switch {
	case known && verdict.Code == plan.CodeUnsure:
	case errors.Is(err, context.Canceled):
		verdict = plan.Stopped()
	case !known:
		verdict = plan.Fail("error", "%v.", err)
	}
	result := plan.StepResult{Outcome: verdict.Outcome, Code: verdict.Code, Message: verdict.Message}
	permission := write.ExecutorOf(step.Op).Permission
	if verdict.Code == plan.CodePermission && !strings.Contains(result.Message, permission) {
		result.Message += " Grant " + permission + "."
	}
	temporary := plan.Temporary(verdict)
	s.Refused[step] = !temporary && result.Outcome.Lost()
	if (!step.Role.Essential() || step.Dispensable) && !temporary {
		result.Outcome = plan.Skipped
	}
	return result
}
