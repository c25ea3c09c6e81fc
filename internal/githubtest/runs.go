package githubtest

import (
	"cmp"
	"slices"
)

func init() {
	pullRead("commits", func(q *request, issue *Issue) reply {
		commits := slices.Clone(issue.Pull.EarlierCommits)
		for _, commit := range slices.Backward(q.headRepo(issue).git.history(q.headSHA(issue))) {
			if commit.id != FirstCommit {
				commits = append(commits, commit.id)
			}
		}
		return ok(page(q, commits[:min(len(commits), 250)], func(commit string) object { return object{"sha": commit} }))
	})
}

// plainRun answers for a run that belongs to no pull request. It is known by its artifacts.
func (q *request) plainRun() reply {
	id := q.http.PathValue("run")
	if id != RunID && len(q.artifactsOf(id)) == 0 {
		return notFound()
	}
	event, head := "issues", q.repo.name
	if uploads := q.artifactsOf(id); len(uploads) > 0 && uploads[0].FromFork {
		event, head = cmp.Or(uploads[0].Event, "pull_request"), "outsider/app"
	}
	return ok(object{
		"id": q.number("run"), "event": event, "head_branch": q.repo.DefaultBranch, "head_sha": q.repo.tip(q.repo.DefaultBranch),
		"display_title": q.state.RunTitles[id],
		"repository":    object{"full_name": q.repo.name}, "head_repository": object{"full_name": head}, "pull_requests": []object{},
	})
}
