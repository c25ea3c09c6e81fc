package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/vault"
	"github.com/safeoutputs/safe-outputs/pkg/apply"
	connect "github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// job is the main job: proposals in, one result out.
type job struct {
	*Process
	Options
	vault  *vault.Vault
	log    *runner.Log
	github *connect.Connection
	hub    *github.Hub
	// service is nil where the runner gives no access to artifacts.
	service *artifact.Service
	run     *plan.Run
	rules   *policy.Policy
	// heldBack says why the job may only preview, whatever it was asked to do.
	heldBack string
	// pastEvent started the run that plan looks back on, if that had to be asked.
	pastEvent string
	cleanups  []func() error
}

func newJob(w *Process, o Options) *job {
	j := &job{Process: w, Options: o, vault: vault.New(w.Env), run: &plan.Run{Now: w.Clock.Now()}}
	j.vault.Keep(plan.DefaultToken, o.token)
	j.log = j.vault.Log(w.Stderr)
	if o.inAction {
		j.log.Out, j.log.Commands = w.Stdout, true
	}
	return j
}

func (j *job) execute(ctx context.Context) error {
	defer j.cleanUp()
	result, err := j.process(ctx)
	if err != nil {
		result = plan.Result{Staged: result.Staged, Error: explain(err), Items: []plan.Item{}}
	}
	published := j.publish(ctx, result, exitCodeFor(err))
	return cmp.Or(j.checkTargetGiven(result), published)
}

func (j *job) cleanUp() {
	for _, cleanup := range j.cleanups {
		if err := cleanup(); err != nil {
			j.log.Annotate(runner.Warning, err.Error())
		}
	}
}

// explain words an error without the request's URL that net/http puts before it.
func explain(err error) string {
	message := err.Error()
	if request, ok := errors.AsType[*url.Error](err); ok {
		reason := request.Err.Error()
		if verdict, ok := errors.AsType[*plan.Verdict](request); ok {
			reason = verdict.Message
		}
		message = strings.Replace(message, request.Error(), strings.TrimSuffix(reason, "."), 1)
	}
	return message
}

// process returns an error only before anything is written.
func (j *job) process(ctx context.Context) (plan.Result, error) {
	in, err := j.prepare(ctx)
	result := plan.Result{Staged: in.Staged, Notice: j.heldBack}
	if err != nil {
		return result, err
	}
	proposals, err := j.allProposals(ctx, in)
	if err != nil {
		// After an outage, a re-run may still find the output, and must find the item as the agent saw it.
		if len(j.rules.Authored) == 0 || plan.Temporary(err) || ctx.Err() != nil {
			return result, err
		}
		in.Unread = errors.New(explain(err))
	}
	judged := validate.Plan(ctx, in, proposals)
	if len(proposals) == 0 && in.Unread == nil && j.expectDigest != "" && judged.Mismatch(j.expectDigest) != "" {
		return result, errors.New("the agent's output has no proposals, and expect-digest is that of a plan with some. " +
			"Check that this job reads the output that was approved")
	}
	result = apply.Apply(ctx, j.github, judged, j.log.Print)
	result.Notice = j.heldBack
	return result, nil
}

// allProposals are those of the agent's output, and those that its files stand for.
func (j *job) allProposals(ctx context.Context, in validate.Input) ([]proposal.Proposal, error) {
	proposals, err := j.readProposals(ctx)
	if err != nil {
		return nil, err
	}
	implied, err := validate.Implied(in, proposals)
	if err != nil {
		return nil, err
	}
	return append(proposals, implied...), nil
}

// prepare checks the options, and loads the policy.
func (j *job) prepare(ctx context.Context) (validate.Input, error) {
	if j.expectDigest == notGiven {
		j.expectDigest = ""
	}
	staged, stagedErr := parseSwitch("staged", j.staged)
	stagedByEnv, envErr := parseSwitch(ghaw.EnvStaged, j.Env[ghaw.EnvStaged])
	allOrNothing, allErr := parseSwitch("all-or-nothing", j.allOrNothing)
	_, keepErr := j.keepsResult()
	in := validate.Input{
		Staged:       j.alwaysStaged || staged || stagedByEnv,
		AllOrNothing: allOrNothing, ExpectDigest: j.expectDigest,
	}
	if err := errors.Join(j.emptyInputs, stagedErr, envErr, allErr, keepErr, j.checkAnswer(), checkDigest(j.expectDigest), j.describeRun(),
		j.connect()); err != nil {
		return in, err
	}
	var err error
	if j.rules, err = j.loadLayers(ctx); err != nil {
		return in, err
	}
	j.heedGhAw()
	in.Policy, in.Run, in.GitHub = j.rules, j.run, j.github
	in.Staged = in.Staged || j.rules.Staged || j.heldBack != ""
	if j.token == "" && !in.Staged {
		return in, j.missingToken()
	}
	if err := j.traceOrigin(ctx); err != nil {
		return in, err
	}
	return in, j.recoverTarget(ctx)
}

func (j *job) missingToken() error {
	if fork := j.run.ReadOnly; fork != nil {
		return errors.New("there is no token. " + fork.ReadOnlyAdvice())
	}
	if j.inAction {
		return errors.New("the github-token input is empty. Leave it out to use the job's token, or check that the secret exists")
	}
	return errors.New("there is no token. Set GH_TOKEN or GITHUB_TOKEN, or use \"safe-outputs plan\" to preview offline")
}

func checkDigest(digest string) error {
	if digest != "" && !plan.DigestPattern.MatchString(digest) {
		return fmt.Errorf("expect-digest is %q. Use the plan_digest of a staged run, which starts with sha256", digest)
	}
	return nil
}
