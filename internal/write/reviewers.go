package write

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.RequestReviewers]{
		Permission: "pull-requests: write",
		Find: func(ctx context.Context, j *Job, o op.RequestReviewers) (*plan.Receipt, error) {
			missing, receipt, err := j.missingReviewers(ctx, o)
			if err != nil || len(missing) > 0 {
				return nil, err
			}
			return &receipt, nil
		},
		Write: requestReviewers,
	})
}

// copilotReviewer is the login by which Copilot is asked. GitHub then lists it as Copilot.
const copilotReviewer = "copilot-pull-request-reviewer[bot]"

// reviewer is a login, or a team's slug.
type reviewer struct {
	name string
	team bool
}

func userReviewer(login string) reviewer {
	if strings.EqualFold(login, "copilot") {
		login = copilotReviewer
	}
	return reviewer{name: login}
}

func (r reviewer) is(other reviewer) bool {
	return r.team == other.team && strings.EqualFold(r.name, other.name)
}

// inTimeline is the name that events have. Few tokens may read a team's, so the removal of one team counts for all.
func (r reviewer) inTimeline() string {
	switch {
	case r.team:
		return ""
	case r.name == copilotReviewer:
		return op.Copilot
	}
	return r.name
}

func reviewersOf(users, teams []string) []reviewer {
	var all []reviewer
	for _, login := range users {
		all = append(all, userReviewer(login))
	}
	for _, slug := range teams {
		all = append(all, reviewer{name: slug, team: true})
	}
	return all
}

// missingReviewers lists those who have yet to be asked, and gives the pull request's receipt.
func (j *Job) missingReviewers(ctx context.Context, o op.RequestReviewers) ([]reviewer, plan.Receipt, error) {
	on, missing := j.Resolve(o.On), reviewersOf(o.Users, o.Teams)
	if j.isNew(o.On) {
		return missing, plan.Receipt{Ref: on, Kind: plan.KindPullRequest}, nil
	}
	pull, err := j.GitHub.Pull(ctx, on)
	if err != nil {
		return nil, plan.Receipt{}, err
	}
	asked, receipt := reviewersOf(pull.Reviewers, pull.TeamReviewers), pull.Receipt()
	missing = slices.DeleteFunc(missing, func(r reviewer) bool { return slices.ContainsFunc(asked, r.is) })
	if !j.Run.Repeat || len(missing) == 0 {
		return missing, receipt, nil
	}
	// GitHub drops a request once it is answered, so an earlier attempt's may show only as a review.
	reviews, err := j.GitHub.Reviews(ctx, on)
	missing = slices.DeleteFunc(missing, func(r reviewer) bool {
		answered := slices.ContainsFunc(reviews, func(review view.Review) bool {
			return review.Commit == pull.HeadSHA && r.is(userReviewer(review.Author))
		})
		if answered {
			receipt.Warnings = append(receipt.Warnings, r.name+" has reviewed the latest commit, and was not asked again.")
		}
		return answered
	})
	return missing, receipt, err
}

// requestReviewers succeeds if anyone is asked: one name that GitHub turns down must not cost the others.
func requestReviewers(ctx context.Context, j *Job, o op.RequestReviewers) (plan.Receipt, error) {
	missing, receipt, err := j.missingReviewers(ctx, o)
	if err != nil {
		return receipt, err
	}
	if missing, err = withoutLaterChanges(ctx, j, &receipt, read.ReviewerAspect, missing, reviewer.inTimeline); err != nil {
		return receipt, err
	}
	// Copilot is asked apart, since many repositories don't have it.
	batches := [][]reviewer{nil, nil}
	for _, r := range missing {
		if r.name == copilotReviewer {
			batches[1] = append(batches[1], r)
		} else {
			batches[0] = append(batches[0], r)
		}
	}
	var refusals []error
	for ; len(batches) > 0; batches = batches[1:] {
		batch := batches[0]
		if len(batch) == 0 {
			continue
		}
		ignored, err := j.askToReview(ctx, receipt.Ref, batch)
		switch refused := github.HasStatus(err, http.StatusUnprocessableEntity); {
		case refused && len(batch) > 1:
			batches = slices.AppendSeq(batches, slices.Chunk(batch, 1))
		case refused:
			refusals = append(refusals, fmt.Errorf("%s was not asked to review. %w", batch[0].name, err))
		case err != nil:
			return receipt, err
		}
		for _, r := range ignored {
			refusals = append(refusals, plan.Fail("ignored", "GitHub accepted the request, but did not ask %s to review", r.name))
		}
	}
	if len(refusals) > 0 && len(refusals) == len(o.Users)+len(o.Teams) {
		return receipt, refusals[0]
	}
	for _, refusal := range refusals {
		receipt.Warnings = append(receipt.Warnings, refusal.Error()+".")
	}
	return receipt, nil
}

// askToReview makes one request, and lists the people whom GitHub passed over in silence.
func (j *Job) askToReview(ctx context.Context, on plan.Ref, batch []reviewer) ([]reviewer, error) {
	var request gogithub.ReviewersRequest
	for _, r := range batch {
		if r.team {
			request.TeamReviewers = append(request.TeamReviewers, r.name)
		} else {
			request.Reviewers = append(request.Reviewers, r.name)
		}
	}
	reply, _, err := j.GitHub.REST.PullRequests.RequestReviewers(ctx, on.Repo.Owner(), on.Repo.Name(), on.Number, request)
	if failure := github.AsError(err); err != nil && (failure == nil || !failure.Unclear()) {
		return nil, err
	}
	var ignored []reviewer
	for _, r := range batch {
		switch {
		case r.team:
			// A team that assigns its reviews is replaced by its members at once, so its absence shows nothing.
			j.changing("team-reviewer", "", r.name)
		case err != nil || slices.ContainsFunc(reviewersOf(read.Logins(reply.RequestedReviewers), nil), r.is):
			j.changing("reviewer", "", r.name)
		default:
			ignored = append(ignored, r)
		}
	}
	return ignored, err
}
