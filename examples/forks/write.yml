# Applies what a run of workflow.yml proposed. It runs from the default branch, so a fork can change neither it nor the policy.
# A fork's proposals may touch only its own pull request, and never push, approve, merge or dispatch.
name: Size writes
on:
  workflow_run:
    workflows: [Size]
    types: [completed]
permissions: {}

jobs:
  write:
    if: github.event.workflow_run.conclusion == 'success'
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/size.yml
          run-id: ${{ github.event.workflow_run.id }}
