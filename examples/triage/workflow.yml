# Labels and answers each new issue. The agent proposes through MCP tools.
# Save policy.yml as .github/policies/triage.yml.
name: Triage
on:
  issues:
    types: [opened]
permissions: {}

jobs:
  agent:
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
          policy-file: .github/policies/triage.yml
      - uses: anthropics/claude-code-action@v1
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          # Without this input, the action fetches an app's token that can write.
          github_token: ${{ github.token }}
          allowed_non_write_users: "*"
          prompt: >-
            Read issue ${{ github.event.issue.number }} of ${{ github.repository }}. Label it, and
            if the report lacks something, ask for it in a comment. Use the safe-outputs tools.
          claude_args: >-
            --allowedTools "mcp__safe-outputs,Bash(gh issue view:*),Bash(gh issue list:*)"
            --mcp-config '${{ steps.setup.outputs.mcp-config }}'

  write:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: write
      pull-requests: read
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/triage.yml
