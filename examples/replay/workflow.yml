# Finishes what a failed run left undone, without running its agent again. What it did write isn't written twice.
# Save policy.yml as .github/policies/report.yml: it must be the policy of the workflow whose run is replayed.
name: Replay
on:
  workflow_dispatch:
    inputs:
      run-id:
        description: The number in the failed run's URL
        required: true
      target:
        description: The issue or pull request that triggered it, if any
      staged:
        description: Only preview
        type: boolean
        default: true
permissions: {}

jobs:
  write:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      issues: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/report.yml
          run-id: ${{ inputs.run-id }}
          target: ${{ inputs.target }}
          staged: ${{ inputs.staged }}
