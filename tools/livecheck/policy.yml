# The policy of the workflow Live check. Its items are made during the run, so the proposals name them.
create-issue:
add-comment: {target: "*"}
add-labels: {target: "*", allowed: [live-check]}
remove-labels: {target: "*", allowed: ["live-check-*"]}
update-issue: {target: "*"}
close-issue: {target: "*"}
create-check-run: {name: Live check result}
upload-artifact: {allowed-paths: [report.txt]}
create-discussion: {labels: [live-check]}
create-pull-request:
push-to-pull-request-branch: {target: "*"}
create-pull-request-review-comment: {target: "*"}
submit-pull-request-review: {target: "*"}
