// Package validate judges every proposal by one fixed sequence, and turns those that pass into a plan.
// It can read GitHub, and has no way to write.
package validate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// GitHub is what judging needs of a connection, such as that of package github. It has no way to write.
type GitHub interface {
	// View reads with a credential, and reports false if the job lacks it. The default one is always there.
	View(credential plan.Credential) (view.GitHub, bool)
	Secrets() sanitize.Secrets
}

// Proposal is one write that an agent asks for, as it came.
type Proposal = proposal.Proposal

// ReadProposals reads an agent's output, in any of the forms that docs/proposals.md describes.
func ReadProposals(output io.Reader) ([]Proposal, error) { return proposal.Read(output) }

// Input is all that the judgement depends on, beside the proposals.
type Input struct {
	Policy *policy.Policy
	Run    *plan.Run
	GitHub GitHub
	// Staged previews every type, whatever the policy says.
	Staged bool
	// AllOrNothing withholds the plan if any proposal is lost. ExpectDigest withholds it unless it has that digest.
	AllOrNothing bool
	ExpectDigest string
	// Unread says why there are no proposals, if the agent's output is missing or broken.
	Unread error
	// ForAgent is set where the agent hears each verdict at once. Only its own proposals are judged then, and a slip is refused.
	ForAgent bool
	// skippedInPreview holds, by index, the verdicts on proposals that meet their filters only through the approved plan.
	skippedInPreview map[int]error
}

// judge holds the state of one judgement.
type judge struct {
	Input
	plan  *plan.Plan
	calls []*call
	// byTempID and byOutputID find the proposal that defines an ID, accepted or not.
	byTempID   map[plan.TempID]*call
	byOutputID map[string]*call
	// byKey finds the first of the proposals that repeat each other.
	byKey map[plan.Key]*call
	// tallies count each type's proposals toward its max.
	tallies map[*policy.Rule]*tally
	// claims are the branches that the proposals of code name.
	claims []ghaw.Claim
	// turn is held while a large proposal is judged.
	turn sync.Mutex
	// texts are the bodies and titles that were made from cleaned text.
	texts output.Texts
	// firstDrafts holds the context of each type's first draft.
	firstDrafts sync.Map
	// shared is the Shared of every context.
	shared sync.Map
}

// call is a proposal on its way through the sequence.
type call struct {
	// Context holds what is known of the proposal. A type only ever gets a copy.
	output.Context
	Item    *plan.Item
	Steps   output.Steps
	judge   *judge
	rule    *policy.Rule
	routing routing
	// values are the type's own fields, valid but not yet cleaned.
	values map[string]any
	// collapsesData is set if the body came with its data folded away.
	collapsesData bool
	// uncleaned holds the text fields of a proposal of code, as they were given.
	uncleaned map[string]string
	// untargeted is the verdict if the proposal turns out to name no item by other means either.
	untargeted error
	repeats    *call
	credential plan.Credential
	staged     bool
	drafted    *output.Draft
	// routine marks a chore that is due whatever the agent proposes, so that it waits for none of the agent's work.
	routine bool
	// needsEarlier is set while the type waits to see its earlier proposals.
	needsEarlier bool
	// holdsSlot marks a proposal that counts toward max without being accepted.
	holdsSlot bool
	visit     visit
}

// Plan judges the proposals. The plan holds the steps of those that pass, and the verdicts on the others.
func Plan(ctx context.Context, in Input, proposals []Proposal) *plan.Plan {
	in.Staged = in.Staged || in.Policy.Staged
	if in.Run.Origin == "" {
		// Without a run's ID, only the proposals tell this work from that of another call.
		encoded, _ := json.Marshal(proposals) // they were decoded from JSON
		in.Run = new(*in.Run)
		in.Run.Origin = "file-" + plan.Hash(string(encoded))[:24]
	}
	j := judgeAll(ctx, in, proposals).asApproved(ctx, proposals)
	p := j.plan
	j.nameLayers(ctx, proposals)
	j.holdForApproval()
	p.Grants = j.grants()
	for i := range p.Items {
		shortenNotes(&p.Items[i])
	}

	p.Run, p.Staged, p.Digest = in.Run, in.Staged, p.ComputeDigest()
	switch lost := slices.IndexFunc(p.Items, func(item plan.Item) bool { return item.From == "" && item.Outcome.Lost() }); {
	case in.ExpectDigest != "" && p.Mismatch(in.ExpectDigest) != "":
		p.Withhold(plan.Refuse("digest-mismatch", "The plan is not the one that expect-digest names. %s Preview and approve it again.",
			p.Mismatch(in.ExpectDigest)))
	case in.AllOrNothing && lost >= 0:
		p.Withhold(plan.Block("all-or-nothing", "Proposal %d %s, and all-or-nothing is set.", lost, p.Items[lost].Outcome.Predicate()))
	}
	j.placeOnFailure()
	return p
}

// judgeAll takes the proposals as far as the ordered steps of the plan.
func judgeAll(ctx context.Context, in Input, proposals []proposal.Proposal) *judge {
	j := judgeEach(ctx, in, proposals)
	if !in.ForAgent {
		j.judgeAcrossRuns(ctx)
	}
	j.assemble(ctx)
	return j
}

// judgeAcrossRuns holds the proposals to what earlier runs and people have done, and adds what the policy itself asks for.
func (j *judge) judgeAcrossRuns(ctx context.Context) {
	expired := j.planExpiry(ctx)
	j.enforceBudgets(ctx, j.calls, expired)
	j.addChores(ctx)
	j.adopt(expired...)
	j.checkSpoken()
	j.addAuthored(ctx)
	j.enforceLabelGroups()
}

func (j *judge) newCall(item *plan.Item) *call {
	c := &call{judge: j, Item: item}
	c.Context = output.Context{
		Notes: output.NewNotes(item, &j.texts), Directory: c, Index: item.Index, Run: j.Run, Messages: &j.Policy.Messages,
		ClosesExpired: j.Policy.CloseExpired, Shared: &j.shared,
	}
	return c
}

// judgeEach takes each proposal through the sequence, up to where the steps of all are put together.
func judgeEach(ctx context.Context, in Input, proposals []proposal.Proposal) *judge {
	p := &plan.Plan{Items: make([]plan.Item, len(proposals)), Known: map[plan.TempID]plan.Receipt{}, Aliases: map[plan.TempID]plan.TempID{}}
	j := &judge{
		Input: in, plan: p, byTempID: map[plan.TempID]*call{}, byOutputID: map[string]*call{},
		byKey: map[plan.Key]*call{}, tallies: map[*policy.Rule]*tally{},
	}
	for index, raw := range proposals {
		j.add(&p.Items[index], raw)
	}
	j.identify(j.calls)
	j.skipIfObsolete(ctx)
	j.judgeAgainstGitHub(ctx)
	return j
}

func (j *judge) add(item *plan.Item, raw proposal.Proposal) *call {
	*item = plan.Item{Index: len(j.calls), Type: sanitize.Clip(raw.Type, maxTypeName)}
	c := j.newCall(item)
	c.conclude(c.read(raw))
	c.noteCodeChange(raw)
	j.calls = append(j.calls, c)
	return c
}

// read makes the checks that need nothing but the proposal and the policy.
func (c *call) read(raw proposal.Proposal) error {
	c.noteIDs(raw)
	switch {
	case raw.Lost:
		return c.dropped(raw.Fault)
	case raw.Fault != "":
		return plan.Refuse("invalid-proposal", "%s", raw.Fault)
	}
	if err := c.checkDeclared(raw); err != nil {
		return err
	}
	return c.readFields(raw)
}

func (c *call) readFields(raw proposal.Proposal) error {
	for _, check := range []func(proposal.Proposal) error{c.checkThreat, c.checkSchema, c.checkSuggest, c.checkData, c.checkSlip} {
		if err := check(raw); err != nil {
			return err
		}
	}
	var err error
	c.Target.Repo, err = c.Authorize(c.routing.Repo)
	return err
}

func (c *call) open() bool { return c.Item.Outcome == "" }

// accepted lists the proposals that still stand.
func (j *judge) accepted() []*call {
	return slices.DeleteFunc(slices.Clone(j.calls), func(c *call) bool { return !c.open() })
}

const (
	maxTypeName = 100
	maxMessage  = 4000
)

// conclude ends the proposal if err says so.
func (c *call) conclude(err error) {
	if err == nil {
		return
	}
	verdict, ok := errors.AsType[*plan.Verdict](err)
	switch {
	case c.Offline(err, "everything about this proposal that needs GitHub"):
		verdict = &plan.Verdict{Outcome: plan.Previewed}
	case !ok:
		verdict = plan.Fail("could-not-check", "The proposal could not be checked: %v.", err)
	case verdict.Code == plan.CodeNotFound:
		verdict = plan.Refuse(verdict.Code, "%s", verdict.Message)
	}
	// What couldn't be checked now may pass on a re-run, when a later proposal must not have taken its place.
	c.holdsSlot = c.holdsSlot || verdict.Outcome == plan.Failed || verdict.Outcome == plan.Previewed
	c.Steps = nil
	c.Item.Conclude(verdict)
	c.Item.Message = sanitize.Clip(c.Item.Message, maxMessage)
	c.Item.Text = cmp.Or(c.Item.Text, c.cleanedBody())
}

// ViewAs implements output.Directory.
func (c *call) ViewAs(credential plan.Credential) (view.GitHub, bool) {
	return c.judge.GitHub.View(credential)
}

// Implied gives the proposals that the agent's files stand for, such as memories that it has edited.
func Implied(in Input, proposals []proposal.Proposal) ([]proposal.Proposal, error) {
	var all []proposal.Proposal
	for _, rule := range in.Policy.Rules {
		if !rule.Implies() {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(proposals), func(raw proposal.Proposal) bool { return !rule.Answers(raw.Type) })
		implied, err := rule.Implied(in.Run.Files, own)
		if err != nil {
			return nil, err
		}
		all = append(all, implied...)
	}
	return append(all, unproposedChanges(in, proposals)...), nil
}
