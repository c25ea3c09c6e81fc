package e2e

import "testing"

func TestMCPRefusesASlipAndTakesAReportOfFailure(t *testing.T) {
	a := newAgent(t, "{add-comment: {}, require: [add-comment], always: [{type: remove_labels, labels: [needs-triage]}]}")
	a.connect()
	a.expect("add_comment", `{"body": "@-"}`, "^Not accepted.*only names a file")
	a.expect("add_comment", `{"body": "The text itself."}`, "^Accepted")
	a.expect("report_incomplete", `{"reason": "No time was left."}`, "^Accepted")
}
