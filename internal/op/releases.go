package op

import "github.com/safeoutputs/safe-outputs/internal/plan"

// EditRelease puts text into a release's notes.
type EditRelease struct {
	Repo      plan.Repo
	Tag       string
	Operation BodyOperation
	// Island names the part that ReplaceIsland overwrites.
	Island string
	Body   plan.Body
}

// Describe implements Op.
func (o EditRelease) Describe() plan.Description {
	return plan.Description{Kind: "edit-release", Action: "Edit the notes of a release in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{Reviewable: o.Operation.Adds(), Overwrites: o.Operation == Replace},
		Fields: plan.Fields(
			plan.Field{Name: "Tag", Value: o.Tag}, plan.Field{Name: "Operation", Value: string(o.Operation)},
			plan.BodyField("Notes", o.Body))}
}

// Notes gives existing with the rendered body put in.
func (o EditRelease) Notes(existing, rendered string) string {
	return BodyEdit{Operation: o.Operation, Island: o.Island, Key: o.Body.Key}.Apply(existing, rendered)
}

// Overwrites reports whether the edit takes the place of any of the existing notes.
func (o EditRelease) Overwrites(existing string) bool {
	if o.Operation != ReplaceIsland {
		return o.Operation == Replace
	}
	_, _, found := BodyEdit{Island: o.Island}.islandIn(existing)
	return found
}
