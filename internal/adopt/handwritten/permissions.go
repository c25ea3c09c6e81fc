package handwritten

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

var (
	// usualScopes are those that an agent's tools write to, and that Claude's app may write to.
	usualScopes = []string{"contents", "issues", "pull-requests"}
	// harmlessScopes have the level write, and change nothing in the repository.
	harmlessScopes = []string{"id-token", "copilot-requests"}
)

// permissions gives the block that applies to the job. If there is none, the repository's default does, which may be to write.
func (j *job) permissions() yamlnode.Entry {
	if own := j.At("permissions"); own.Exists() {
		return own
	}
	return j.root.At("permissions")
}

// writableScopes lists what any of the job's tokens can write to.
func (j *job) writableScopes() []string {
	block := j.permissions()
	var scopes []string
	for _, scope := range block.Entries() {
		if scope.Text() == "write" && !slices.Contains(harmlessScopes, scope.Key.Value) {
			scopes = append(scopes, scope.Key.Value)
		}
	}
	minted := slices.ContainsFunc(j.steps, func(step yamlnode.Entry) bool { return slices.Contains(tokenMinters, action(step)) })
	if !block.Exists() || block.Text() == "write-all" || j.holdsOtherToken() || minted {
		scopes = append(append(scopes, usualScopes...), "actions")
	}
	return scopes
}

func (j *job) holdsOtherToken() bool {
	return len(j.foreignTokens()) > 0 || j.sharedToken().Exists() || slices.ContainsFunc(j.stepsUsing(claudeAction), fetchesAppToken)
}

// dropWritePermissions lets the job read all that it could, and write nothing.
func (j *job) dropWritePermissions() {
	// The setup step reads the policy.
	reads := []string{"contents"}
	block := j.permissions()
	if !block.Exists() || j.holdsOtherToken() {
		reads = slices.Clone(usualScopes)
	}
	if !block.Exists() || len(j.secrets) > 0 || j.At("steps").Mentions("gh run ", "actions: read") {
		reads = append(reads, "actions")
	}
	if len(j.secrets) > 0 {
		// A person's token shows whether a commit has passed.
		reads = append(reads, "checks", "statuses")
	}
	for _, scope := range block.Entries() {
		if scope.Text() == "write" && !slices.Contains(slices.Concat(usualScopes, harmlessScopes), scope.Key.Value) {
			j.note("The job %s loses %s: write. A step that needs it will fail, unless its write is recorded.", j.id, scope.Key.Value)
		}
	}
	switch own := j.At("permissions"); {
	case block.Text() == "read-all":
		return
	case block.Text() == "write-all" && own.Exists():
		j.editor.Set(own, "read-all")
	case block.Text() == "write-all":
		j.editor.BeforeComments(j.At("steps"), "permissions: read-all")
	case len(own.Entries()) > 0:
		j.lowerInPlace(own, reads)
	case own.Exists():
		j.editor.Replace(own, j.lowered(block, reads)...)
	default:
		j.editor.BeforeComments(j.At("steps"), j.lowered(block, reads)...)
	}
	j.changed("The job %s can only read.", j.id)
}

func (j *job) lowerInPlace(block yamlnode.Entry, reads []string) {
	for _, name := range reads {
		if !block.At(name).Exists() {
			j.editor.Add(block, name, "read")
		}
	}
	for _, scope := range block.Entries() {
		if level := j.level(scope, reads); level != scope.Text() {
			j.editor.Set(scope, level)
		}
	}
}

// lowered spells a block of the job's own.
func (j *job) lowered(inherited yamlnode.Entry, reads []string) []string {
	var lines []string
	for _, scope := range inherited.Entries() {
		lines = append(lines, "  "+scope.Key.Value+": "+j.level(scope, reads))
	}
	for _, name := range reads {
		if !inherited.At(name).Exists() {
			lines = append(lines, "  "+name+": read")
		}
	}
	return append([]string{"permissions:"}, lines...)
}

func (j *job) level(scope yamlnode.Entry, reads []string) string {
	switch name := scope.Key.Value; {
	case name == "id-token" && scope.Text() == "write" && len(j.stepsUsing(claudeAction)) > 0:
		return j.identityLevel()
	case slices.Contains(reads, name), scope.Text() == "write" && !slices.Contains(harmlessScopes, name):
		return "read"
	}
	return scope.Text()
}

var (
	identityAction = lazy.Regexp(`auth|login|credentials|oidc|vault|attest|cosign|codecov|tailscale`)
	identityInput  = lazy.Regexp(`federation|workload_identity|^use_(bedrock|vertex|foundry)$`)
)

// identityLevel takes id-token from a job that had it only to fetch the token of Claude's app, which any step could do.
func (j *job) identityLevel() string {
	for _, step := range j.steps {
		if identityAction().MatchString(action(step)) || isOn(step.At("with").Find(identityInput().MatchString)) {
			j.note("The job %s keeps id-token: write for the step %s. If Claude's GitHub app is installed on this repository, "+
				"that permission can fetch the app's token, which can write.", j.id, label(step))
			return "write"
		}
	}
	j.changed("The job %s loses id-token: write, with which any step could fetch the token of Claude's app.", j.id)
	return "none"
}
