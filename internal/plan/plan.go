package plan

import "slices"

// Plan is the judged form of an agent's output. A staged run renders it and a live one runs it.
type Plan struct {
	Run *Run
	// Staged is set if every type is only previewed.
	Staged bool
	// Digest is that of the plan as it was judged, before anything was withheld.
	Digest string
	// Items has one entry per proposal. Those that Steps serve have no outcome yet.
	Items []Item
	// Steps are in an order that satisfies their dependencies.
	Steps []*Step
	// Known binds temporary IDs to things that exist already.
	Known map[TempID]Receipt
	// Aliases maps the temporary ID of a repeated proposal to that of the first.
	Aliases map[TempID]TempID
	// Grants lists, for each credential, the patterns of the repositories that the policy lets it write to.
	Grants map[Credential][]string
}

// Credential names a token without holding it.
type Credential string

// DefaultToken is the step's own token.
const DefaultToken Credential = ""

// Role says what a step's failure means for the proposals that it serves.
type Role string

const (
	// Main is what the proposal asked for.
	Main Role = "main"
	// Setup is needed by the steps after it, given the present state: creating a missing label.
	Setup Role = "setup"
	// FollowUp completes the work. GitHub's refusal is a warning; an outage fails the proposal, so that a re-run finishes it.
	FollowUp Role = "follow-up"
	// Courtesy is bookkeeping. It ends as a follow-up does, but is no part of what is approved.
	Courtesy Role = "courtesy"
)

// Essential reports whether the proposal's later steps are pointless without this one.
func (r Role) Essential() bool { return r == Main || r == Setup }

// Step is an operation with its place in the plan.
type Step struct {
	Op   Op
	Role Role
	// Serves lists the indexes of the proposals that the step descends from.
	Serves     []int
	Credential Credential
	Staged     bool
	// Incidental keeps the step out of the digest: it is bookkeeping, or GitHub's present state calls for it.
	Incidental bool
	// Dispensable marks a Setup step that the later ones can do without. GitHub's refusal of it is only a warning.
	Dispensable bool
	// Obsolete marks a step that counts toward the digest and is not to run, since people have moved on.
	Obsolete bool
	// Defines is the temporary ID that the step's receipt is bound to.
	Defines TempID
	// Shared names work that several proposals may ask for. Steps of one name become one.
	Shared string
	// After lists the steps that must have succeeded.
	After []*Step
	// Watches lists the code changes that the step's text may announce, as proposal indexes.
	Watches []int
	// Needs lists the code changes without which the step is blocked.
	Needs []int
	// Spoils lists the proposals whose target would fail the policy's filters or brakes after this step. It waits for them.
	Spoils []int

	// InsteadOf makes this a fallback: it runs only if GitHub refuses one of these steps, and then stands in for it.
	InsteadOf []*Step
	// IsFallback marks a substitute for what was asked, whether chosen while planning or through InsteadOf.
	IsFallback bool
}

// Live reports whether any step would be written.
func (p *Plan) Live() bool {
	for _, step := range p.Steps {
		if !step.Staged {
			return true
		}
	}
	return false
}

// Withhold cancels every step and all that would be handed to later steps, giving those proposals the verdict.
// What the policy's author wrote goes ahead.
func (p *Plan) Withhold(verdict *Verdict) {
	p.Steps = slices.DeleteFunc(p.Steps, func(step *Step) bool { return p.Items[step.Serves[0]].From == "" })
	for i := range p.Items {
		if item := &p.Items[i]; item.From == "" && (item.Outcome == "" || item.Outcome == Recorded && item.Data != nil) {
			item.Conclude(verdict)
		}
	}
}
