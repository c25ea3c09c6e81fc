package code

import (
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// changeKeys are those of both types that write code.
type changeKeys struct {
	protect.Keys
	AllowedFiles     []string     `json:"allowed-files" help:"If set, every changed path must match one of these globs. A match doesn't lift protection."`
	ExcludedFiles    []string     `json:"excluded-files" help:"Changes to these paths are left out of the patch. As in a git pathspec, * also matches a slash here, and a folder stands for all that is in it."`
	ExcludeLockFiles bool         `json:"exclude-lock-yml" help:"Leave out changes to the .lock.yml files under .github/workflows."`
	MaxPatchSize     int          `json:"max-patch-size" default:"4096" min:"1" max:"65536" help:"The largest patch in KiB, counting what binary hunks expand to."`
	MaxPatchFiles    int          `json:"max-patch-files" min:"1" help:"The most changed paths: by default 100 for a new pull request, and 1,000 for a push."`
	IfNoChanges      string       `json:"if-no-changes" default:"warn" enum:"warn,ignore,error" help:"What a missing or empty patch leads to."`
	SignedCommits    *bool        `json:"signed-commits" help:"With true, a commit that GitHub doesn't sign is a failure, and with false it is fine. Otherwise it is a warning."`
	HeadRepo         string       `json:"head-repo" help:"A fork that holds the branch. List it under allowed-repos too."`
	HeadToken        output.Token `json:"head-github-token" needs:"head-repo" help:"A token for head-repo."`
}

// changeOtherJobs govern how gh-aw checks out and packs the change, and mints its tokens.
var changeOtherJobs = []string{
	"patch-format", "allow-workflows", "allow-full-history-fetch", "checkout-mapping", "head-github-app",
	"github-token-for-extra-empty-commit",
}

type baseCommitField struct {
	BaseCommit string `json:"base_commit" is:"lenient" pattern:"^[0-9a-fA-F]{7,40}$" help:"The commit that the patch was made on, if the patch doesn't say."`
}

func (k changeKeys) allows(name string) bool {
	return k.AllowedFiles == nil || plan.MatchesPath(k.AllowedFiles, name)
}

func (k changeKeys) excludes(name string) bool {
	if k.ExcludeLockFiles && strings.HasPrefix(name, ".github/workflows/") && strings.HasSuffix(name, ".lock.yml") {
		return true
	}
	// gh-aw hands these patterns to git, as pathspecs.
	return slices.ContainsFunc(k.ExcludedFiles, func(pattern string) bool {
		pattern = anyStars.ReplaceAllString(strings.TrimSuffix(pattern, "/"), "**")
		return plan.MatchesPath([]string{pattern, pattern + "/**"}, name)
	})
}

var anyStars = regexp.MustCompile(`\*+`)

func (k changeKeys) signing() op.Signing {
	switch {
	case output.IsTrue(k.SignedCommits):
		return op.SigningRequired
	case output.IsFalse(k.SignedCommits):
		return op.SigningOff
	}
	return op.SigningWanted
}

// headPlace is the repository that holds a branch, with the token that writes there.
type headPlace struct {
	repo       plan.Repo
	view       view.GitHub
	credential plan.Credential
}

// head is the policy's fork, or else the target repository.
func (k changeKeys) head(c output.Context) (headPlace, error) {
	place := headPlace{repo: c.Target.Repo, view: c.View}
	if k.HeadRepo == "" {
		return place, nil
	}
	if view, held := c.ViewAs(plan.Credential(k.HeadToken)); held && k.HeadToken != "" {
		place.view, place.credential = view, plan.Credential(k.HeadToken)
	}
	var err error
	place.repo, err = c.Authorize(k.HeadRepo)
	return place, err
}

// tokens lists the further credentials of a change, for a type's grant.
func (k changeKeys) tokens() []plan.Credential {
	return []plan.Credential{plan.Credential(k.HeadToken), ghaw.CITriggerToken}
}
