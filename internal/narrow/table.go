package narrow

import (
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// table gives each key its direction. A key goes by its name, so a new one that is named like an old one must mean the same.
// A row that also names the type, or the object around the key, comes before one that doesn't.
var table = []struct {
	direction
	keys string
}{
	// Where a write goes.
	{targets.inEngine(), "target"},
	{star.inEngine(), "target-repo"},
	{grants(names).unless("target-repo", `"*"`).inEngine(), "allowed-repos"},
	{grants(names), "approve-workflow-run.allowed-repos allowed-pull-request-repos allowed-repositories"},
	{star, "project target-owner"},
	{unlessAny(`"triggering"`), "push-to-pull-request-branch.branch"},
	{place("allowed-base-branches", branches), "create-pull-request.base-branch"},
	{place("allowed-refs", refs), "target-ref"},
	{place("allowed-pull-request-repos", names), "pull-request-repo"},
	{place("allowed_repositories", names), "repository"},
	{same, "head-repo event-type create-discussion.required-category"},
	{ordered("triggering"), "parent"},

	// Filters.
	{blocks(exact), "required-labels sub-required-labels required-checks stop-commands"},
	{prefix(false), "required-title-prefix sub-title-prefix"},
	{category, "category required-category"},
	{filter, "required-state deduplicate-by-labels issue-intent inputs"},
	{allowsSome(exact), "required-approvers state-reason workflows"},
	{requirements, "required-check-apps"},
	{distance, "deduplicate-by-title"},
	{schema, "schema item-schema"},
	{data, "data"},

	// Lists.
	{allows(names), "allowed allowed-labels allowed-add allowed-remove allowed-fields allowed-reviewers allowed-team-reviewers"},
	{allows(exact), "allowed-reasons allowed-events"},
	{allows(paths), "allowed-files merge-pull-request.allowed-branches"},
	{allows(branches), "allowed-branches"},
	{allowsValues, "allowed-transitions"},
	{allowsSome(exact), "allowed-operations"},
	{allowsSome(names), "allowed-workflows"},
	{allowsSome(paths), "merge-pull-request.allowed-base-branches"},
	{grants(branches), "allowed-base-branches"},
	{grants(names), "assignees reviewers team-reviewers"},
	{grants(exact), "allowed-exts hide-older-comments.match"},
	{grantsValues, "allows-comment-ids allowed-pull-requests field-definitions views"},
	{withDefault(refs, "the run's own ref"), "allowed-refs"},
	{uploadable, "allowed-paths"},
	{attached, "labels fallback-labels"},
	{blocks(names), "blocked stop-labels"},
	{blocks(exact), "filters-exclude"},
	{blocks(exact).inEngine(), "one-of"},
	// Leaving more out of a patch can let one through that was refused.
	{blocks(exact).orUnsure(), "excluded-files"},
	{restrains.orUnsure(), "exclude-lock-yml"},

	// Protected files.
	{ordered(protect.Blocked, protect.Issue, protect.Review), "protection.policy"},
	{protecting(ordered("full")), "protected-list"},
	{protecting(blocks(names)), "protected-files"},
	{protecting(blocks(exact)), "protected-path-prefixes"},
	{protecting(grants(exact)), "protection.exclude protected-files-path-exclude protected-dot-folder-excludes"},
	{protecting(restrains), "protect-top-level-dot-folders"},

	// Limits.
	{most, "max max-labels max-links max-patch-size max-patch-files max-uploads max-size max-size-bytes"},
	{most, "max-dispatch-depth max-bot-mentions"},
	{limit("0", noLimit), "retention-days max-open max-per-day"},
	{least, "min-body-length"},
	{delay, "expires"},

	// Switches.
	{enables, `auto-merge auto-close-issue auto-create allow-body allow-empty create-if-missing create-listed-labels closing-keywords
		close-older-issues close-older-discussions close-older-pull-requests hide-older-comments.enabled replace-older-comments
		fallback-as-issue fallback-to-issue fallback-as-pull-request group normalize-closing-keywords preserve-branch-name recreate-ref
		close-expired re-add stacked unassign-first update-branch repeat-findings resolve-fixed supersede-older-reviews
		ignore-if-error ignore-missing-branch-failure title body status milestone
		update-issue.labels update-issue.assignees update-discussion.labels`},
	{enables.orUnsure(), "group-by-day"},
	{enabledIfUnset, "issues pull-requests discussions"},
	{restrains, "staged approval draft check-branch-protection require-temporary-id skip-repeats append-only-comments"},
	{footer, "footer"},
	{ordered("true", "null"), "signed-commits"},
	{ordered("error").ifSet(), "if-no-changes default-if-no-files"},

	// Text. What its rules come to depends on the run, and on who is in a team.
	{withDefault(hosts, "none").inEngine(), "allowed-domains"},
	{allows(names).inEngine(), "allowed-github-references"},
	{grants(exact).inEngine(), "allowed-commands"},
	{enabledIfUnset.inEngine(), "mentions.enabled"},
	{mentioning(enabledIfUnset), "mentions.allow-context"},
	{mentioning(grants(strings.EqualFold)), "mentions.allowed mentions.allowed-teams"},
	{mentioning(enables), "mentions.allowed-collaborators"},
	{mentioning(limit("", 50)), "mentions.max"},

	// The author's choices.
	{prefix(true), "title-prefix branch-prefix"},
	{enables.inEngine(), "github-token head-github-token"},
	{choice, `base base-branch close-older-key commit-id comment custom-agent custom-instructions deduplicate-against memory-id model
		name side skip-archive workflow driver create-project.title-prefix`},
	{wording, `body-footer collapse-data commit-title-suffix description filters-include output.title output.summary sync-stack
		workflow-filename workflow-files aw-context-workflows submit-pull-request-review.footer messages.footer footer-install
		body-header disclosure-header activation-comments pull-request-created issue-created commit-pushed require fail`},
	{folded, `operation data-enabled protected-files-policy hide-older-comments-match output-title output-summary job-types action-types
		filters.include filters.exclude defaults.if-no-files parent-required-labels parent-title-prefix update-issue.title-prefix
		push-to-pull-request-branch.title-prefix push-to-pull-request-branch.labels`},
}

func protecting(d direction) direction { return d.unless("protection.policy", `"allowed"`) }

func mentioning(d direction) direction { return d.unless("mentions.enabled", "false").inEngine() }

var directions = func() map[string]direction {
	byKey := map[string]direction{}
	for _, row := range table {
		for key := range strings.FieldsSeq(row.keys) {
			byKey[key] = row.direction
		}
	}
	return byKey
}()

// directionOf finds a key's row. A key without one has no value that is within another.
func directionOf(path string) (direction, bool) {
	for name, more := shape.Kebab(path), true; more; _, name, more = strings.Cut(name, ".") {
		if d, known := directions[name]; known {
			return d, true
		}
	}
	return same, false
}
