package githubtest

import (
	"fmt"
	"slices"
	"strings"
)

// timelineTypes are GraphQL's names for REST's issue events.
var timelineTypes = map[any]string{
	"closed": "ClosedEvent", "reopened": "ReopenedEvent", "merged": "MergedEvent", "renamed": "RenamedTitleEvent",
	"labeled": "LabeledEvent", "unlabeled": "UnlabeledEvent", "assigned": "AssignedEvent", "unassigned": "UnassignedEvent",
	"milestoned": "MilestonedEvent", "demilestoned": "DemilestonedEvent",
	"issue_type_changed": "IssueTypeChangedEvent", "issue_field_changed": "IssueFieldChangedEvent",
	"parent_issue_added": "ParentIssueAddedEvent", "parent_issue_removed": "ParentIssueRemovedEvent",
	"blocked_by_added": "BlockedByAddedEvent", "blocked_by_removed": "BlockedByRemovedEvent", "convert_to_draft": "ConvertToDraftEvent",
	"auto_merge_disabled": "AutoMergeDisabledEvent", "review_request_removed": "ReviewRequestRemovedEvent",
	"review_dismissed": "ReviewDismissedEvent",
}

func init() {
	implementers["Actor"] = append(implementers["Actor"], "User", "Bot")
	issueWatchers = append(issueWatchers, func(q *request, before Issue, after *Issue) {
		milestone := func(event string, number int) {
			if number != 0 && before.Milestone != after.Milestone {
				q.history.addEvent(q, after, object{"event": event, "milestone": object{"title": after.repo.Milestones[number-1]}})
			}
		}
		milestone("demilestoned", before.Milestone)
		milestone("milestoned", after.Milestone)
		if before.Type != after.Type {
			q.history.addEvent(q, after, object{"event": "issue_type_changed"})
		}
	})
	fields(func(q *request, issue *Issue) object {
		return object{"timelineItems": resolver(func(a arguments) (any, error) {
			kinds := a.texts("itemTypes")
			if issue.Pull != nil && len(kinds) == 0 && !q.may("contents=read") {
				// A whole timeline has the commits in it.
				return nil, graphQLError{"FORBIDDEN", "Resource not accessible by integration"}
			}
			wanted := func(event object) bool {
				return len(kinds) == 0 || slices.ContainsFunc(kinds, func(kind string) bool {
					return strings.EqualFold(strings.ReplaceAll(kind, "_", ""), timelineTypes[event["event"]])
				})
			}
			var items []object
			for _, event := range q.history.events[issue.ID] {
				// Both are in UTC, so they compare as text.
				if at, _ := event["created_at"].(string); at >= a.text("since") && wanted(event) {
					items = append(items, timelineItem(event))
				}
			}
			if issue.Pull != nil && slices.Contains(kinds, "HEAD_REF_FORCE_PUSHED_EVENT") {
				items = append(items, q.forcePushes(issue)...)
			}
			return connection(items)(a)
		})}
	})
}

func timelineItem(event object) object {
	person := func(member string) object {
		user, _ := event[member].(object)
		login, _ := user["login"].(string)
		return actor(login)
	}
	item := object{
		"__typename": timelineTypes[event["event"]], "actor": person("actor"), "label": event["label"], "issueField": event["issue_field"],
	}
	item["blockingIssue"], item["requestedReviewer"] = event["blocking_issue"], person("requested_reviewer")
	milestone, _ := event["milestone"].(object)
	rename, _ := event["rename"].(object)
	item["createdAt"], item["milestoneTitle"] = event["created_at"], milestone["title"]
	item["previousTitle"], item["currentTitle"] = rename["from"], rename["to"]
	if dismissed, isDismissal := event["dismissed_review"].(object); isDismissal {
		item["review"], item["dismissalMessage"] = object{"fullDatabaseId": fmt.Sprint(dismissed["review_id"])},
			dismissed["dismissal_message"]
	}
	if event["assignee"] != nil {
		item["actor"], item["assignee"] = person("assigner"), person("assignee")
	}
	return item
}
