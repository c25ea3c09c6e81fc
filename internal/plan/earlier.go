package plan

import "slices"

// Earlier holds the kept results of earlier jobs that read the same proposals. Any job of the run can upload one,
// so they are only ever a reason to skip something, and no receipt or text of theirs reaches a write or a result.
type Earlier []Result

// operations lists the steps that the earlier jobs planned for a proposal.
func (e Earlier) operations(index int) []Operation {
	var all []Operation
	for _, result := range e {
		if index < len(result.Items) {
			all = append(all, result.Items[index].Operations...)
		}
	}
	return all
}

// Accepted reports whether a proposal passed the policy in one of the jobs.
func (e Earlier) Accepted(index int) bool { return len(e.operations(index)) > 0 }

// authored lists the steps that the earlier jobs planned for one of the policy's lists.
func (e Earlier) authored(from Occasion) []Operation {
	var all []Operation
	for _, result := range e {
		for _, item := range result.Items {
			if item.From == from {
				all = append(all, item.Operations...)
			}
		}
	}
	return all
}

// Finished reports whether the earlier jobs saw a step hold, for every proposal that it serves.
func (p *Plan) Finished(step *Step) bool {
	e := p.Run.Earlier
	if len(e) == 0 {
		return false
	}
	intent := step.Intent()
	holds := func(o Operation) bool { return o.Intent == intent && o.Outcome.Holds() }
	if from := p.Items[step.Serves[0]].From; from != "" {
		// Its index tells nothing, since the chores before it differ from job to job.
		return slices.ContainsFunc(e.authored(from), holds)
	}
	return !slices.ContainsFunc(step.Serves, func(index int) bool { return !slices.ContainsFunc(e.operations(index), holds) })
}

// Changes lists what the jobs changed on an item.
func (e Earlier) Changes(to Ref) []Change {
	var changes []Change
	for _, result := range e {
		for _, item := range result.Items {
			for _, o := range item.Operations {
				if o.Receipt != nil && o.Receipt.Is(to) {
					changes = append(changes, o.Receipt.Changes...)
				}
			}
		}
	}
	return changes
}
