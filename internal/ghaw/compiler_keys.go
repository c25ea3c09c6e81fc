package ghaw

// UnusedKey is a key that gh-aw's compiler writes and that nothing here can act on. Leaving it out allows the agent nothing more.
type UnusedKey struct {
	// Type and Key are spelled as in a Default.
	Type, Key string
	// Note tells the user what the workflow loses. It is empty for a key that the compiler adds by itself, or that another job acts on.
	Note string
}

// UnusedKeys load in a policy that was written for gh-aw. In a hand-written one they stop the run.
// A row for EveryType holds only for the types that don't take the key.
var UnusedKeys = []UnusedKey{
	{Type: TopLevel, Key: "add-security-advisory-comment", Note: noCall},
	{Type: TopLevel, Key: "autofix-code-scanning-alert", Note: noCall},
	{Type: TopLevel, Key: "set-issue-status", Note: noCall},
	{Type: EveryType, Key: "body-footer"},
	{Type: "assign-to-agent", Key: "model", Note: noPlace},
	{Type: "assign-to-agent", Key: "reasoning-effort", Note: noPlace},
	{Type: "create-issue", Key: "max-issue-artifact-size"},
	{Type: "create-issue", Key: "max-issue-artifacts"},
	{Type: "create-pull-request", Key: "current-checkout-repo"},
	{Type: "create-pull-request", Key: "patch-workspace-path"},
	{Type: "push-to-pull-request-branch", Key: "current-checkout-repo"},
	{Type: "push-to-pull-request-branch", Key: "patch-workspace-path"},
	{Type: "update-issue", Key: "max-issue-artifact-size"},
	{Type: "update-issue", Key: "max-issue-artifacts"},
}

const (
	noCall  = "stays off, since GitHub's published API has no call for it. Each proposal of that type is refused."
	noPlace = "has no effect, since GitHub's published API has no place for it."
)
