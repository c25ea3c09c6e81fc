# Closes an issue as a duplicate, once a person has approved the preview.
# Save policy.yml as .github/policies/duplicates.yml, and give the environment agent-writes a required reviewer.
name: Duplicates
on:
  issues:
    types: [labeled]
permissions: {}

jobs:
  agent:
    if: github.event.label.name == 'maybe-duplicate'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: setup
        uses: safeoutputs/safe-outputs/setup@edge
        with:
          policy-file: .github/policies/duplicates.yml
      - uses: anthropics/claude-code-action@v1
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          # Without this input, the action fetches an app's token that can write.
          github_token: ${{ github.token }}
          prompt: >-
            If issue ${{ github.event.issue.number }} of ${{ github.repository }} repeats an earlier one,
            close it with the safe-outputs tools, and say which.
          claude_args: >-
            --allowedTools "mcp__safe-outputs,Bash(gh issue view:*),Bash(gh issue list:*)"
            --mcp-config '${{ steps.setup.outputs.mcp-config }}'

  # The reviewer reads this job's summary.
  preview:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: read
    outputs:
      digest: ${{ steps.preview.outputs.plan_digest }}
      writes: ${{ steps.preview.outputs.writes }}
    steps:
      - id: preview
        uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/duplicates.yml
          staged: true

  write:
    needs: preview
    # A plan without writes needs no approval. A refused proposal fails the preview, and the others can still be approved.
    if: ${{ !cancelled() && needs.preview.outputs.writes > 0 }}
    environment: agent-writes
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/duplicates.yml
          expect-digest: ${{ needs.preview.outputs.digest }}
