package githubtest

import "slices"

// FormerHead is what a branch held before it was deleted or force-pushed. GitHub keeps that for its pull requests.
type FormerHead struct {
	Branch  string    `json:"branch"`
	Forced  bool      `json:"forced"`
	Commits []*Commit `json:"commits"`
}

func (h FormerHead) tip() string { return h.Commits[len(h.Commits)-1].SHA }

func (r *Repo) leaveHead(branch string, forced bool) {
	isHead := func(issue *Issue) bool { return issue.Pull != nil && issue.Pull.Head == branch }
	if commits := r.Branches[branch]; len(commits) > 0 && (r.ForkOf != "" || slices.ContainsFunc(sorted(r.Issues), isHead)) {
		r.FormerHeads = append(r.FormerHeads, FormerHead{Branch: branch, Forced: forced, Commits: commits})
	}
}

func init() {
	fields(func(q *request, issue *Issue) object {
		if issue.Pull == nil {
			return nil
		}
		return object{"commits": q.needing("contents=read", func(a arguments) (any, error) {
			git := q.headRepo(issue).git
			commits := slices.DeleteFunc(git.history(q.headSHA(issue)), func(commit *gitCommit) bool { return commit.id == FirstCommit })
			slices.Reverse(commits)
			return connection(each(git.stored(commits), func(commit storedCommit) object { return object{"commit": commit} }))(a)
		})}
	})
}

// forcedAway lists the heads that force-pushes took from a pull request.
func (s *Server) forcedAway(issue *Issue) []string {
	var heads []string
	for _, head := range s.headRepo(issue).FormerHeads {
		if head.Forced && head.Branch == issue.Pull.Head {
			heads = append(heads, head.tip())
		}
	}
	return heads
}

func (s *Server) forcePushes(issue *Issue) []object {
	return each(s.forcedAway(issue), func(head string) object {
		return object{"__typename": "HeadRefForcePushedEvent", "actor": actor("maintainer"),
			"beforeCommit": s.headRepo(issue).git.object(head)}
	})
}

// hasCommit reports whether a commit is part of a pull request, or has been: a push doesn't take its earlier heads away.
func (s *Server) hasCommit(issue *Issue, commit string) bool {
	reaches := func(head string) bool { return head == commit || s.headRepo(issue).git.descends(head, commit) }
	return slices.ContainsFunc(append(s.forcedAway(issue), s.headSHA(issue)), reaches) || slices.Contains(issue.Pull.EarlierCommits, commit)
}
