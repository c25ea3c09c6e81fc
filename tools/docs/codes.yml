# The meaning and remedy of each result code, by topic. The codes and their outcomes are found in the source.
# After a change, run: go run ./tools/docs

- title: The proposal itself
  codes:
    data-not-allowed:
      meaning: The proposal carries `data`, and the policy doesn't allow that for its type.
      remedy: Set `data` to `true` or to a schema, or leave the data out.
    data-too-large:
      meaning: The proposal's `data` is larger than 16 KiB.
      remedy: Send less, and pass the rest in an artifact.
    duplicate-id:
      meaning: Two proposals have the same `temporary_id` or `output_id`, so both are refused.
      remedy: Give each proposal an ID of its own.
    invalid-field:
      meaning: A field passed the schema, but its value can't be read, such as a number that is too large.
      remedy: Correct the value that the message names.
    invalid-proposal:
      meaning: The entry is not a JSON object, doesn't fit its type's schema, or lacks something that the type needs.
      remedy: Correct the field that the message names. `safe-outputs schema` prints what each type takes.
    lost-proposal:
      meaning: An earlier step dropped a proposal, and listed it under `errors` in the agent's file.
      remedy: Read that step's reason in the message, correct the proposal and run the agent again.
    over-max:
      meaning: The run has more proposals of a type than the policy's limit for it.
      remedy: Raise the limit that the message names, or have the agent propose fewer. The limit on merges can't be raised.
    repeat:
      meaning: An earlier proposal in the run is exactly the same, or pushes the same patch.
      remedy: >-
        Nothing is needed: the earlier one stands.
    superseded:
      meaning: The type hands only one proposal to later steps, and a later proposal took the place of this one.
      remedy: Have the agent propose only one.
    surplus-report:
      meaning: The agent made more reports, such as `noop`, than `max` allows, and an earlier step dropped this one.
      remedy: Raise the type's `max` if you want them all.
    too-many-misses:
      meaning: So many earlier proposals of the type named items that came to nothing that this one was not looked up.
      remedy: Mend the cause that those proposals give, and run the agent again.
    type-missing:
      meaning: The proposal has no `type`.
      remedy: Give it one of the types that the message lists.
    type-not-declared:
      meaning: The policy doesn't turn this type on, or no agent can propose it.
      remedy: Correct the type's name, or add the type to the policy if the agent should have it.
    type-switched-off:
      meaning: The variable `GH_AW_POLICY_ALLOW_CREATE_PULL_REQUEST` is `false`, which forbids new pull requests.
      remedy: Ask whoever set the variable to change it, or have the agent open an issue.

- title: Targets
  codes:
    closed:
      meaning: The pull request is closed, so its branch is not pushed to or updated.
      remedy: Reopen it and re-run the job if the change is still wanted.
    locked:
      meaning: The conversation is locked, so nothing is posted in it.
      remedy: Unlock it and re-run the job if the text is still wanted.
    no-triggering-item:
      meaning: The type acts on the item that started the run, and no item of that kind did.
      remedy: Pass a number as the `target` input, or set the type's `target` to a number or `"*"`.
    not-from-a-fork:
      meaning: >-
        The proposals come from a fork's run, which may touch only its own pull request, and may never push, approve, merge or dispatch.
      remedy: Leave that work to a workflow that a maintainer starts. See [Forks](forks.md).
    pull-request-closed:
      meaning: The pull request that started the run was closed after the run began.
      remedy: Re-run the job to apply the proposals anyway.
    repo-missing:
      meaning: The policy allows several repositories and has no default, and the proposal names none.
      remedy: Have the agent name the repository.
    repo-not-allowed:
      meaning: The proposal is for a repository that the policy doesn't allow for its type, or the name is not valid.
      remedy: Correct the name, or add the repository to the key that the message names, usually `allowed-repos`.
    required-category:
      meaning: The discussion is not in the category that `required-category` asks for.
      remedy: Move the discussion or change the key, if the agent should close it.
    required-labels:
      meaning: The item lacks a label that `required-labels` or `sub-required-labels` asks for.
      remedy: Add the label and re-run the job, if the agent should act there.
    required-state:
      meaning: The item is not in the state that `required-state` names.
      remedy: Nothing is needed, unless the agent should act there.
    required-title-prefix:
      meaning: The item's title doesn't start with `required-title-prefix` or `sub-title-prefix`.
      remedy: Change the title or the key, if the agent should act there.
    target-missing:
      meaning: Neither the proposal nor the event says which item, commit, release or owner is meant.
      remedy: Have the agent give the field that the message names, or pass the `target` input.
    target-moved:
      meaning: The item was transferred or the repository was renamed, and the new place is not one that the policy names.
      remedy: Put the new name in `target-repo` or `allowed-repos`.
    target-not-allowed:
      meaning: The proposal is for an item or project that the policy doesn't open to it, or gives an ID that belongs to another item.
      remedy: Correct the proposal. To let the agent choose, set the key that the message names, usually `target`, to `"*"`.
    target-not-found:
      meaning: The item, release or project doesn't exist, or the token can't see it.
      remedy: Check the number, tag or URL, and the token's access.
    target-wrong-kind:
      meaning: The target is of a kind that the type doesn't take or the policy turns off, such as a pull request in place of an issue.
      remedy: Use the type for that kind of item, or turn the kind on in the policy.

- title: Dependencies
  codes:
    all-or-nothing:
      meaning: Another proposal was refused, failed or blocked, and the policy sets `all-or-nothing`.
      remedy: Mend the proposal that the message names.
    dependency-failed:
      meaning: The proposal needs an item, a branch or a write of another proposal, which didn't happen.
      remedy: Mend that proposal, and re-run the job.
    dependency-invalid:
      meaning: >-
        `depends_on` names no proposal, proposals depend on each other in a circle, or a patch cites its own pull request.
      remedy: Correct or remove the reference.
    dependency-skipped:
      meaning: The proposal needs an item that another proposal would have created, and that one was skipped or creates none. Or it presumes a push that was held back.
      remedy: Read why the other proposal wrote nothing.
    temporary-id-required:
      meaning: The policy sets `require-temporary-id`, and the proposal has none.
      remedy: Give it a `temporary_id`, such as `aw_report`.
    unknown-temporary-id:
      meaning: The proposal names a temporary ID that no proposal defines.
      remedy: Define the ID on the proposal that creates the item, or use a number.

- title: Approval, brakes and threat detection
  codes:
    awaits-approval:
      meaning: >-
        The type has `approval: true`, or the proposal goes with one whose type has, so it was only previewed.
      remedy: Read the preview, then run a job with its digest as `expect-digest`.
    digest-mismatch:
      meaning: The plan is not the one that was approved as `expect-digest`.
      remedy: Preview the plan and approve it again.
    same-as-last:
      meaning: The comment equals this workflow's last one on the item, and `skip-repeats` is set.
      remedy: >-
        Nothing is needed: the earlier comment stands.
    stop-command:
      meaning: Someone told the agent to stop, in a comment on the item.
      remedy: Have someone with write access post the command that the message names.
    stop-label:
      meaning: The item has a label that is in `stop-labels`.
      remedy: Remove the label to let the agent act there.
    threat-detected:
      meaning: Threat detection failed, or found a threat in the agent's output.
      remedy: Read the detection job's log before you run the agent again.
    threat-verdict-missing:
      meaning: Threat detection was due to run, and gave no verdict.
      remedy: Find out why in the detection job, and re-run it.
    threat-warning:
      meaning: Threat detection gave a warning, and this write would take effect before a person had reviewed it.
      remedy: Read the detection job's log. If the write is harmless, make it by hand.

- title: Budgets and expiry
  codes:
    max-open:
      meaning: The workflow has as many items open as `max-open` allows.
      remedy: Close some of them, or raise the limit.
    max-per-day:
      meaning: The workflow has made as many in the last 24 hours as `max-per-day` allows.
      remedy: Wait, or raise the limit.
    not-all-seen:
      meaning: Only the newest 1,000 open items were searched for expired ones, or the token can't read discussions.
      remedy: Close the older ones by hand, or grant the permission for discussions.

- title: An agent that fails or says nothing
  codes:
    body-slip:
      meaning: The body is only `@-` or a file's path, or is one long line with `\n` written out. Only the agent is refused for it.
      remedy: Pass the text itself, with real line breaks.
    incomplete:
      meaning: The agent reported that it could not finish.
      remedy: Read its reason, and see the agent's job.
    no-output:
      meaning: The agent's output is missing or broken, and only `always` and `on-failure` ran.
      remedy: See the agent's job for the cause.
    required-missing:
      meaning: No proposal of a type under `require` was accepted.
      remedy: See the agent's job, and tell the agent to end with one of those types.

- title: Text and comments
  codes:
    body-full:
      meaning: The item's description has no room for the added text within GitHub's limit.
      remedy: Use `replace`, `replace-island` or a comment. If the description grew during the run, re-run the job.
    body-too-long:
      meaning: The release's notes would pass GitHub's limit on length.
      remedy: Write less, or use the operation `replace`.
    body-too-short:
      meaning: The discussion's body is shorter than `min-body-length`.
      remedy: Have the agent write more, or lower the key.
    comment-not-allowed:
      meaning: The proposal would overwrite a comment that `allows-comment-ids` doesn't list.
      remedy: List the comment there, or leave `comment_id` out.
    comment-not-found:
      meaning: The comment to hide doesn't exist, or the token can't see it.
      remedy: Check the ID. A review comment or a discussion comment is named by its node ID.
    comment-written-twice:
      meaning: An earlier proposal overwrites the same comment.
      remedy: Put all of the text in one proposal.
    field-not-permitted:
      meaning: The proposal changes a field, or replaces a text, that the policy doesn't let it.
      remedy: Turn on the key that the message names. A draft is made ready with `mark_pull_request_as_ready_for_review`.
    memory-too-long:
      meaning: A memory doesn't fit in one comment, and a memory is never cut.
      remedy: Have the agent shorten it.
    memory-unchanged:
      meaning: The memory is the same as the one that is stored.
      remedy: Nothing is needed.
    memory-written-twice:
      meaning: An earlier proposal writes the same memory on the same item.
      remedy: Put all of it in one proposal.
    not-editable:
      meaning: A posted text needed a later edit, such as a link to a new item, and texts of its kind can't be edited.
      remedy: Add what is missing by hand.
    reason-not-allowed:
      meaning: The reason for closing an issue or hiding a comment is not one that the policy allows.
      remedy: Give an allowed reason, or add this one to `state-reason` or `allowed-reasons`.
    secret-in-suggestion:
      meaning: A suggested change holds a secret, and a suggestion is never altered.
      remedy: Take the secret out, and revoke it.
    suggestion-altered:
      meaning: A suggested change holds a forged marker or is disguised, and a suggestion is never altered.
      remedy: Have the agent suggest plain code.
    suggestion-too-long:
      meaning: The text is too long for GitHub, and cutting it would break a suggested change.
      remedy: Shorten it, or split it into several comments.
    too-many-links:
      meaning: The comment has more links than `max-links`.
      remedy: Have the agent use fewer, or raise the key.

- title: Labels
  codes:
    intent-required:
      meaning: The policy sets `issue-intent`, and a change lacks its rationale or its confidence.
      remedy: Have the agent give both for each change.
    item-schema:
      meaning: A label doesn't fit the policy's `item-schema`.
      remedy: Have the agent follow the schema, or change it.
    label-not-allowed:
      meaning: The policy doesn't allow the label to be added or removed.
      remedy: Change the list of allowed or blocked labels, if the agent should use it.
    no-label-left:
      meaning: Every proposed label was left out, so the item keeps the labels that it has.
      remedy: Read the message or the warnings for why each was left out, then allow or create the label.
    no-labels:
      meaning: The proposal's list of labels is empty.
      remedy: Nothing is needed.
    label-removed:
      meaning: A person has taken the label off the item before.
      remedy: Nothing is needed. To have it put back, set `re-add`.
    one-of:
      meaning: The item has another label of the same group under `one-of`.
      remedy: Remove the other label first, in the same run or by hand.
    only-suggested:
      meaning: The agent only suggested the change, and GitHub can't hold this one for a person's approval, or `suggest` is in the wrong place.
      remedy: Make the change by hand if you agree with it.
    too-many-labels:
      meaning: The proposal has more labels than `max-labels`.
      remedy: Have the agent propose fewer, or raise the key.
    transition-not-allowed:
      meaning: >-
        `allowed-transitions` has no entry from the old label to the new one.
      remedy: Add the pair, if the agent should make that change.

- title: Issues, discussions and projects
  codes:
    agent-not-allowed:
      meaning: The policy doesn't allow this coding agent to be assigned.
      remedy: Add it to `allowed`.
    agent-unavailable:
      meaning: Copilot can't be assigned in the repository with this token.
      remedy: Set the type's `github-token` to that of a person who may use the coding agent there.
    already-assigned:
      meaning: An earlier proposal assigns the agent to the same item, for another repository.
      remedy: Use one issue for each repository.
    discussions-off:
      meaning: The repository has discussions turned off.
      remedy: Turn them on in its settings.
    duplicate:
      meaning: An issue that exists, or one that an earlier proposal creates, counts as the same issue.
      remedy: Nothing is needed. If the two differ, have the agent write a more distinct title.
    field-not-allowed:
      meaning: The policy doesn't allow this issue field to be set.
      remedy: Add it to `allowed-fields`.
    has-parent:
      meaning: The issue is already a sub-issue of another issue, and is not moved.
      remedy: Remove it from its parent by hand, and re-run the job.
    invalid-field-value:
      meaning: The value is not one that the issue field takes.
      remedy: Give a value of the kind that the message names.
    invalid-value:
      meaning: The value is not one that the project's field takes.
      remedy: Give a value of the field's kind, or add the option to the project.
    issue-type-not-allowed:
      meaning: The policy doesn't allow this issue type.
      remedy: Add it to `allowed`.
    milestone-not-allowed:
      meaning: The policy doesn't allow this milestone.
      remedy: Add it to `allowed`.
    no-assignee-left:
      meaning: Every proposed assignee was left out, so the item keeps the assignees that it has.
      remedy: Read the message or the warnings for why each was left out, then change the policy's lists or the names.
    no-assignees:
      meaning: The proposal's list of assignees is empty.
      remedy: Nothing is needed.
    no-successor:
      meaning: The present assignees were to be replaced, and they stay because none of the new ones is assigned.
      remedy: Check that the new assignees have access to the repository.
    no-such-agent:
      meaning: The proposal or the policy names a coding agent that GitHub doesn't have.
      remedy: Use `copilot`.
    no-such-field:
      meaning: The repository has no issue field of that name or ID.
      remedy: Use a field that exists, or create this one.
    no-such-issue:
      meaning: A parent, a sub-issue or another related item is not an issue, or the token can't see it.
      remedy: Check the number and the token's access.
    no-such-issue-type:
      meaning: The repository has no issue type of that name.
      remedy: Use one of the types that the message lists, or create this one.
    no-such-milestone:
      meaning: The repository has no milestone of that number or title.
      remedy: Create it first, or set `auto-create` and give a title.

- title: Patches
  codes:
    file-not-allowed:
      meaning: The patch changes a file outside `allowed-files`, or an upload is outside `allowed-paths` or `allowed-exts`.
      remedy: Leave the file out, or add a pattern for it.
    lfs-object-missing:
      meaning: The change holds a Git LFS pointer without the content that it points at.
      remedy: Leave the file out, and have a person push it.
    no-changes:
      meaning: >-
        The patch is missing or empty, or the base branch has all of it already. `if-no-changes: error` refuses an empty patch.
      remedy: If a change was expected, check that the agent's job saves the patch beside its proposals.
    patch-ambiguous:
      meaning: Two files could each be the proposal's patch.
      remedy: Keep one of them.
    patch-does-not-apply:
      meaning: The change conflicts with the branch, or starts from a commit that GitHub doesn't have.
      remedy: Run the agent again on the newest commit, or apply the patch from the run's artifact by hand.
    patch-has-merge:
      meaning: >-
        The change holds a merge that can't be carried over: one in a patch file, or one of anything but the base branch.
      remedy: Merge only the base branch, and save the change as a [bundle](pull-requests.md#merges-and-bundles).
    patch-malformed:
      meaning: The patch or bundle can't be read.
      remedy: Make it with git, and don't edit it afterwards.
    patch-too-large:
      meaning: The change is over `max-patch-size`, or over a fixed limit on commits, large files or requests.
      remedy: Split or squash the change. Raise `max-patch-size` if the message names it.
    patch-unclaimed:
      meaning: The proposal's own patch is missing, while a patch for another branch name belongs to no proposal.
      remedy: Give the branch and the patch the same name.
    patch-unsafe:
      meaning: The change has an unsafe path or symbolic link, changes a submodule, or was altered after it was packed.
      remedy: Leave that part out, and have a person make it.
    protected-file:
      meaning: The patch changes a protected file, and the policy refuses such changes.
      remedy: Leave the file out, exempt it under `protected-files.exclude`, or choose another `protected-files` policy.
    secret-in-patch:
      meaning: A commit adds a secret.
      remedy: Take it out of every commit, and revoke it.
    too-many-files:
      meaning: The patch changes more files than `max-patch-files`, or an upload picks more files than it can hold.
      remedy: Split the change or the upload. For a patch, you can raise the key.
    tree-differs:
      meaning: GitHub built other content than git would from the same change, so no branch was changed.
      remedy: Apply the patch by hand, and report this as a fault.
    unsigned-commit:
      meaning: The policy sets `signed-commits`, and GitHub didn't sign a commit, so no branch was changed.
      remedy: Use the job's own token or an app's, or turn `signed-commits` off.

- title: Branches and pull requests
  codes:
    base-not-allowed:
      meaning: The proposal names a base branch that the policy doesn't allow.
      remedy: Add it to `allowed-base-branches`.
    base-not-found:
      meaning: The base branch doesn't exist, or the token can't see it.
      remedy: Check `base-branch` and the token's access.
    base-not-in-branch:
      meaning: The patch was made on a commit that is not in the history of the pull request's branch, or nothing shows that it was.
      remedy: Check out that branch in the agent's job, and make the patch there.
    branch-exists:
      meaning: The new branch's name is taken, on GitHub or by another proposal.
      remedy: Use another name or delete the branch. To replace it, set `recreate-ref` beside `preserve-branch-name`.
    branch-in-use:
      meaning: >-
        `recreate-ref` would delete commits that this change or another proposal builds on.
      remedy: Use another name, or use `push_to_pull_request_branch`.
    branch-invalid:
      meaning: The name can't be that of a branch.
      remedy: Use letters, digits and dashes, with single slashes or dots between them.
    branch-missing:
      meaning: The pull request's branch has been deleted.
      remedy: Restore the branch, or set `ignore-missing-branch-failure` to have the push skipped.
    branch-moved:
      meaning: Someone pushed to the branch during the run, and a push never overwrites commits.
      remedy: Re-run the job.
    branch-not-allowed:
      meaning: The branch is the base itself, or is not one that `allowed-branches` or `branch` allows.
      remedy: Use an allowed name, or change the key.
    branch-not-updated:
      meaning: GitHub would not bring the pull request's branch up to date with its base.
      remedy: Merge the base into the branch by hand.
    branch-protected:
      meaning: The branch is the default branch or is protected, or `recreate-ref` would replace the base.
      remedy: >-
        Use another branch. `check-branch-protection: false` lets GitHub decide on a push to a protected one.
    empty-repository:
      meaning: The repository has no commit yet, so GitHub's API can't make a branch.
      remedy: Push a first commit.
    fell-back:
      meaning: GitHub refused this write, and its [fallback](pull-requests.md#fallbacks) was written in its place.
      remedy: Read GitHub's reason in the message, and carry on from the fallback.
    fork-not-allowed:
      meaning: The pull request's branch is in a fork that the policy doesn't name.
      remedy: Name the fork as `head-repo`, if the agent should push there.
    pull-requests-disabled:
      meaning: The repository's settings don't let GitHub Actions create pull requests.
      remedy: Turn on "Allow GitHub Actions to create and approve pull requests", or give the type another token.
    second-push:
      meaning: An earlier proposal pushes another patch to the same pull request.
      remedy: Put all of the commits in one patch.
    workflow-permission:
      meaning: >-
        The push changes `.github/workflows`, or starts from other workflows than the default branch has, and the token may not do that.
      remedy: Start from the newest commit, or give the type a `github-token` that has the workflows permission.

- title: Reviews and merges
  codes:
    approval-gate:
      meaning: >-
        The workflow run doesn't meet [the conditions for approval](reviews.md#approving-workflow-runs), or the event is
        `pull_request_target`.
      remedy: Meet the conditions that the message lists, or approve the run by hand.
    empty-review:
      meaning: The review says nothing, or requests changes without a body.
      remedy: Give it a body.
    event-not-allowed:
      meaning: The review's verdict is not in `allowed-events`.
      remedy: Give an allowed verdict, or add this one to the key.
    merge-gate:
      meaning: The pull request doesn't pass [the merge gates](reviews.md#merge-gates), or was created by this same run.
      remedy: Meet the conditions that the message lists, and merge in a later run.
    merged-otherwise:
      meaning: Someone else merged the pull request, at another commit than the one that was checked.
      remedy: Look at what was merged.
    no-review:
      meaning: There is no such review, or it has no verdict to dismiss.
      remedy: Name a review that approves or requests changes.
    no-reviewer-left:
      meaning: Every proposed reviewer and team was left out.
      remedy: Read the message for why each was left out, then change the policy's lists or the names.
    no-reviewers:
      meaning: The proposal's list of reviewers is empty.
      remedy: Nothing is needed.
    not-waiting:
      meaning: The workflow run is not waiting for approval.
      remedy: Nothing is needed.
    nothing-new:
      meaning: The review has no body or verdict, and the pull request has all of its findings already.
      remedy: Nothing is needed.
    review-awaited:
      meaning: An agent's change to protected files awaits a person's review, and the proposal would lift that request or run the change.
      remedy: Have a person review the change and dismiss the request.
    review-not-allowed:
      meaning: The review to dismiss is not by the person who started the run.
      remedy: Dismiss it by hand. Outside Actions, set `GITHUB_ACTOR`.
    reviewer-is-author:
      meaning: The reviewer wrote the pull request, and GitHub doesn't ask an author to review.
      remedy: Name another reviewer.
    second-review:
      meaning: An earlier proposal reviews the same pull request, and a run gives it only one review.
      remedy: Join the two reviews.
    token-required:
      meaning: Workflow runs are never approved with the job's own token.
      remedy: Set `github-token` under `approve-workflow-run` to a person's or an app's.
    too-many-reviewers:
      meaning: The proposal asks more people and teams than `max`.
      remedy: Name fewer, or raise `max` under `add-reviewer`.

- title: Dispatches
  codes:
    max-dispatch-depth:
      meaning: The dispatch would make a chain of workflows longer than `max-dispatch-depth`.
      remedy: Check the workflows for a loop. If the chain is meant, raise the key.
    notes-unreadable:
      meaning: The job replays another run, and can't see whether that run sent the dispatch already.
      remedy: >-
        Grant the job `actions: read`.
    ref-not-allowed:
      meaning: The policy doesn't allow a workflow to be started on this branch or tag.
      remedy: Add it to `allowed-refs`.
    too-many-inputs:
      meaning: The dispatch has more inputs than GitHub takes, counting those that are added to the agent's.
      remedy: Send fewer inputs.
    tool-not-allowed:
      meaning: The proposal's `tool_name` is not one that `dispatch-repository` declares.
      remedy: Use one of the names that the message lists.
    unknown-input:
      meaning: The workflow has no input of that name.
      remedy: Use the inputs that the message lists, or add this one to the workflow.
    workflow-invalid:
      meaning: The workflow's file can't be parsed.
      remedy: Correct the file.
    workflow-not-allowed:
      meaning: The policy doesn't list the workflow.
      remedy: Add it to `workflows`.
    workflow-not-dispatchable:
      meaning: The workflow has no `workflow_dispatch` trigger on that branch or tag.
      remedy: Add the trigger under `on`.
    workflow-not-found:
      meaning: The workflow's file is not in `.github/workflows` on that branch or tag, or the token can't see it.
      remedy: Check the name, the ref and the token's access.

- title: Uploads
  codes:
    file-changed:
      meaning: A file changed between its check and its upload, so nothing was uploaded.
      remedy: Keep other processes from writing to the folder, and re-run the job.
    file-holds-secret:
      meaning: A file or its name holds a secret, or text in the form of one.
      remedy: Take it out, and revoke the secret if it is real.
    file-schema:
      meaning: The file is not JSON, or doesn't fit the policy's schema.
      remedy: Correct the file or the schema.
    invalid-path:
      meaning: The path leaves the folder of uploads, names a link or a device, or has a character that an artifact can't hold.
      remedy: Copy a plain file into that folder, and give its relative path.
    name-reserved:
      meaning: The artifact's name is one that other jobs rely on.
      remedy: Choose another name.
    name-taken:
      meaning: The run, or an earlier proposal, has an artifact of that name.
      remedy: Choose another name.
    no-artifact-service:
      meaning: An artifact can be uploaded only by an action, and this is a shell or a `run` step.
      remedy: Use the action.
    no-files:
      meaning: >-
        No file that is staged for upload fits the proposal. `if-no-files: ignore` makes this a skip.
      remedy: Check the path or the filters, and that the files lie beside the agent's output.
    too-large:
      meaning: An upload is over `max-size` or `max-size-bytes`, or a dispatch's inputs are larger than GitHub takes.
      remedy: Send less. For an upload, you can raise the key.

- title: GitHub and the job
  codes:
    bad-token:
      meaning: GitHub rejects the token as wrong or expired.
      remedy: Replace the token, and re-run the job.
    changed-since:
      meaning: Someone changed the same thing later, and neither a re-run nor `undo` takes that back.
      remedy: Make the change by hand if it is still wanted.
    could-not-check:
      meaning: A read that the check needed ended in an error.
      remedy: Mend the cause that the message gives, and re-run the job.
    error:
      meaning: A write ended in an error that has no code of its own.
      remedy: Read the message, and re-run the job once its cause is mended.
    github-refused:
      meaning: GitHub rejected the request, for a reason that has no code of its own.
      remedy: Read GitHub's words in the message.
    github-unavailable:
      meaning: GitHub gave no usable answer in time, for this work or for work that it must go with.
      remedy: Re-run the job. What was written is not written again.
    ignored:
      meaning: GitHub accepted the request and didn't carry it out, as it does when the token or a named person lacks access.
      remedy: Check the access of the token, and of each assignee or reviewer.
    may-have-been-written:
      meaning: A write got no clear reply, and the job could not find out whether it happened, so it was not sent again.
      remedy: Re-run the job, which looks first. For a dispatch, look for its run and start it by hand if it is missing.
    missing-permission:
      meaning: The token lacks a permission that the request needs.
      remedy: Grant the permission that the message names. `safe-outputs check` lists all that a policy needs.
    not-found:
      meaning: Something that the proposal needs doesn't exist or is gone, the token can't see it, or the server doesn't support it.
      remedy: Check the name or ID that the message gives, and the token's access.
    rate-limited:
      meaning: Waiting for GitHub's rate limit would take the job past 10 minutes of waiting in all.
      remedy: Re-run the job after the time that the message gives.
    run-stopped:
      meaning: Only `outcomes` uses this code, for a run that ended in an error before any proposal was judged.
      remedy: Mend the error in the message, such as a fault in the policy, and re-run the job.
    stopped:
      meaning: The job was cancelled or timed out before it reached this work.
      remedy: Re-run the job.
    unsupported:
      meaning: The server or this action has no way to do what is proposed, such as syncing a stack of pull requests.
      remedy: Do what the message suggests, or make the change by hand.
    untrusted-certificate:
      meaning: The server's TLS certificate is not signed by a trusted authority.
      remedy: For a private authority, set `NODE_EXTRA_CA_CERTS` to a file with its certificate.

- title: Undo
  codes:
    cannot-undo:
      meaning: >-
        `undo` has no way to take this write back, as with a merge or the text of a review.
      remedy: Take it back by hand, as the message suggests.
    no-record:
      meaning: GitHub has no record that the run made this write, so it is left as it is.
      remedy: Check that the result is the run's own, and change the item by hand if need be.
    not-ours:
      meaning: The write was made by an account that `undo` was not told is the run's.
      remedy: If the run wrote as that account, name it with `--login`.

- title: Last defences
  codes:
    out-of-scope:
      meaning: A request was stopped before it was sent, because it lay outside what the policy grants.
      remedy: >-
        Report this as a fault: the checks before it should have refused the proposal.
    text-not-cleaned:
      meaning: A step holds text that the sanitizer didn't make.
      remedy: Report this as a fault in the type that the message names.
    token-not-allowed:
      meaning: A step would use a token that the policy doesn't give to its type.
      remedy: Report this as a fault in the type that the message names.
