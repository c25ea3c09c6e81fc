# Codex answers each new issue from the code. Its sandbox has no network, so its final message becomes the comment.
# Save policy.yml as .github/policies/answer.yml.
name: Answer
on:
  issues:
    types: [opened]
permissions: {}

jobs:
  agent:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      answer: ${{ steps.codex.outputs.final-message }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: codex
        uses: openai/codex-action@v1
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          sandbox: read-only
          prompt: |
            Say which part of this repository the issue below is about, and what may cause it.

            ${{ github.event.issue.title }}
            ${{ github.event.issue.body }}

  write:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/answer.yml
          answer: ${{ needs.agent.outputs.answer }}
