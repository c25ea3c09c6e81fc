package write

import (
	"context"
	"net/http"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.EditRelease]{
		Permission: "contents: write",
		Find: func(ctx context.Context, j *Job, o op.EditRelease) (*plan.Receipt, error) {
			// Edited notes keep their author, so here the key alone must do.
			release, err := j.GitHub.Release(ctx, o.Repo, o.Tag)
			if err != nil || !o.Body.Key.In(release.Body) {
				return nil, err
			}
			return new(releaseReceipt(o.Repo, release)), nil
		},
		Write: editRelease,
	})
}

func releaseReceipt(repo plan.Repo, release *view.Release) plan.Receipt {
	return plan.Receipt{Ref: plan.Ref{Repo: repo}, Kind: plan.KindRelease, ID: release.ID, NodeID: release.NodeID, URL: release.URL}
}

// editedRelease reports whether an earlier step's text is in the same release's notes.
func (j *Job) editedRelease(o op.EditRelease) bool {
	return j.earlierHolds(func(earlier plan.Op) bool {
		edit, edits := earlier.(op.EditRelease)
		return edits && edit.Repo.Is(o.Repo) && edit.Tag == o.Tag
	})
}

func editRelease(ctx context.Context, j *Job, o op.EditRelease) (plan.Receipt, error) {
	release, err := j.GitHub.Release(ctx, o.Repo, o.Tag)
	if err != nil {
		return plan.Receipt{}, err
	}
	// Notes have no history, so any change to the release counts.
	if j.Run.IsLater(release.UpdatedAt) && o.Overwrites(release.Body) && !j.editedRelease(o) {
		return plan.Receipt{}, changedSince("Someone", "release "+o.Tag, plan.Ref{Repo: o.Repo})
	}
	request := gogithub.RepositoryRelease{Body: new(o.Notes(release.Body, j.render(o.Body, o.Repo)))}
	before, after := release.Body, *request.Body
	if release.Draft {
		request.TagName = &release.Tag // an edit that doesn't repeat a draft's tag loses it
		// Only those with write access can see a draft.
		before, after = plan.Conceal(before), plan.Conceal(after)
	}
	j.changing("body", before, after)
	return releaseReceipt(o.Repo, release), j.GitHub.Do(ctx, http.MethodPatch, read.ReleasePath(o.Repo, release.ID), request, nil)
}
