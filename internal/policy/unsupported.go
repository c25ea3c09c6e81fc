package policy

const (
	noAuthorization = "it asks an outside authority before each write, and ignoring it would bypass that gate"
	noConnectors    = "connectors write to services other than GitHub"
)

// unsupported maps the top-level keys that we can't honour to the reason.
func unsupported() map[string]string {
	reasons := map[string]string{
		"scripts":       "it runs JavaScript inside the step that holds the write token",
		"authorization": noAuthorization,
		"connectors":    noConnectors,

		"autofix-code-scanning-alert": "GitHub's published API has no call that takes a proposed fix for an alert. " +
			"Propose the fix with create-pull-request",
		"add-security-advisory-comment": "GitHub's published API has no call that comments on an advisory",
		"set-issue-status":              "GitHub's published API has no call that sets an issue's planning status",
	}
	for reason, names := range map[string][]string{
		"ledgers have a storage protocol of their own": {"ledger-append", "ledger-request-compaction", "ledger-mutation"},
		"work queues have a claim protocol of their own": {
			"claim-adapters", "work-queue-submit", "work-queue-dispatch-next", "work-queue-claim-finish",
		},
		noConnectors: {
			"jira-create-issue", "jira-update-issue", "jira-add-comment", "jira-add-label",
			"linear-create-issue", "linear-add-comment", "linear-update-issue", "linear-token",
			"ado-create-work-item", "ado-update-work-item", "ado-comment-on-work-item", "ado-assign-work-item",
			"ado-link-work-items", "ado-upload-workitem-attachment",
		},
	} {
		for _, name := range names {
			reasons[name] = reason
		}
	}
	return reasons
}
