name: Safe Outputs (Node launcher)
description: The same action for runners without Docker, such as ubuntu-slim, macOS and Windows. It downloads the release's binary, or builds one.

inputs:
  policy:
    description: The policy, as YAML or JSON. Without this or policy-file, it is read from GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG.
  policy-file:
    description: >-
      A policy file, or a workflow's .md. A relative path is read through the API at the workflow's own commit, or on a pull request
      at its base commit, which needs contents: read and no checkout. OWNER/REPO/PATH@REF names a file in any repository.
      An absolute path is read from disk.
  ceiling:
    description: A second policy that each proposal must pass too, as YAML. It grants nothing. An empty value stops the run.
    default: none
  ceiling-file:
    description: The ceiling as a file, named as for policy-file. An empty value stops the run.
    default: none
  agent-output:
    description: A local file of proposals, with any patches beside it. Without it, the artifact is downloaded.
  answer:
    description: >-
      The agent's final answer, in place of a file. Plain text is the body of the type in answer-as.
      JSON, bare or in one fence, is that type's fields, or whole proposals.
  answer-as:
    description: The type that the answer stands for, such as add-comment. By default, the policy's only writing type.
  artifact-name:
    description: The artifact that holds agent_output.json. NAME-output-fallback is tried next.
    default: agent
  id:
    description: >-
      The name by which this agent finds its earlier comments, reviews and issues. By default, the workflow file's name
      without its extension, followed by -- and artifact-name unless that is agent.
  run-id:
    description: "Take the artifact from another run. This needs actions: read. A fork's run may touch only its own pull request."
  target:
    description: The issue, pull request or discussion number that "triggering" means. By default, the event's.
  head-sha:
    description: The commit that the agent read. By default GH_AW_HEAD_SHA, or else the event's.
  staged:
    description: Preview in the step summary, and write nothing.
    default: "false"
  all-or-nothing:
    description: Write nothing if any proposal is refused.
    default: "false"
  expect-digest:
    description: Write only if the plan has this digest, which a staged run gives as plan_digest. An empty value stops the run.
    default: none
  github-token:
    description: The token that writes.
    default: ${{ github.token }}
  results-dir:
    description: The folder for result.json and gh-aw's result files. By default, safe-outputs in the runner's temp folder.
  binary:
    description: The path of a safe-outputs binary to run, in place of the download.
  keep-result:
    description: Keep result.json, without the agent's texts, as an artifact of the run. The outcomes and undo commands find it there.
    default: "true"

outputs:
  status:
    description: success, completed_with_warnings, completed_with_skips, partial_success, cancelled or failure.
  plan_digest:
    description: The digest of the plan, for expect-digest.
  processed_count:
    description: The same as items_succeeded.
  items_succeeded:
    description: The number of proposals that were applied, already done, previewed or recorded.
  items_applied:
    description: The same as items_succeeded.
  items_failed:
    description: The number of proposals that were refused, failed or blocked.
  items_skipped:
    description: The number of proposals that were skipped.
  items_cancelled:
    description: The number of proposals that threat detection blocked.
  items_warnings:
    description: The number of proposals that succeeded with a part left out.
  writes:
    description: The number of writes that the job made or, if it is staged, would make. A proposal that is handed to a later step, as by call-workflow, counts as one. It is 0 for a noop and for findings that are posted already.
  items_waiting:
    description: "The number of proposals that were previewed because their type, or one that they need, has approval: true."
  items_deferred:
    description: Always 0. gh-aw counts here the proposals whose temporary IDs it could not resolve.
  temporary_id_map:
    description: JSON that maps each temporary ID to its repo and number.
  created_issue_number:
    description: The number of the first issue that was created.
  created_issue_url:
    description: The URL of the first issue that was created.
  created_pr_number:
    description: The number of the first pull request that was opened.
  created_pr_url:
    description: The URL of the first pull request that was opened.
  comment_id:
    description: The ID of the first comment.
  comment_url:
    description: The URL of the first comment.
  push_commit_sha:
    description: The last commit of the first push.
  push_commit_url:
    description: The URL of that commit.
  code_push_failure_count:
    description: The number of code changes that were not applied.
  code_push_failure_errors:
    description: One line of type:reason for each of them.
  create_discussion_error_count:
    description: The number of discussions that were not created.
  create_discussion_errors:
    description: One line for each of them.
  assign_to_agent_assigned:
    description: One line for each assignment to an agent.
  assign_to_agent_assignment_error_count:
    description: The number of assignments to an agent that were not made.
  assign_to_agent_assignment_errors:
    description: One line for each of them.
  activation_comment_links:
    description: The links that were added to the run's status comment, which gh-aw's last job keeps.
  reviewers_added:
    description: One line for each person who was asked for a review.
  assigned:
    description: Whether any assign_to_user proposal took effect, true or false.
  milestone_assigned:
    description: Whether any assign_milestone proposal took effect, true or false.
  session_number:
    description: The ID of the first agent session.
  session_url:
    description: The URL of the first agent session.
  upload_artifact_count:
    description: The number of artifacts that were uploaded.
  upload_artifact_tmp_id:
    description: The temporary ID of the first upload.
  upload_artifact_url:
    description: The URL of the first upload.
  upload_code_coverage_file:
    description: The coverage report that the agent named, for the job that uploads it.
  upload_code_coverage_language:
    description: Its language.
  upload_code_coverage_label:
    description: Its label.
  sarif_file:
    description: The file of code scanning alerts, relative to the workspace.
  findings_count:
    description: The number of findings in that file.
  artifact_uploaded:
    description: The word pending if there are findings, as in gh-aw.
  codeql_uploaded:
    description: The word pending if there are findings, as in gh-aw.
  project-id:
    description: The node ID of the first project that was created.
  project-number:
    description: Its number.
  project-title:
    description: Its title.
  project-url:
    description: Its URL.
  item-id:
    description: The node ID of the last project item that was added or changed.
  temporary-id:
    description: The last temporary ID that was given to a project item.
  view-id:
    description: The node ID of the last project view that a proposal asked for.
  view-url:
    description: Its URL.
  created-fields:
    description: The project fields that the last create_fields proposal asked for, as JSON.
  status-update-id:
    description: The node ID of the last project status update.
  created-status-updates:
    description: All of the project status updates, as JSON.
  call_workflow_name:
    description: The reusable workflow that the agent chose.
  call_workflow_payload:
    description: Its inputs, as JSON.

runs:
  using: node24
  main: main.js
