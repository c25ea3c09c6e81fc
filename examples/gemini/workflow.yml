# Gemini labels each new issue, through MCP tools.
# Save policy.yml as .github/policies/label.yml.
name: Label
on:
  issues:
    types: [opened]
permissions: {}

jobs:
  agent:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - id: setup
        uses: safeoutputs/safe-outputs/setup@edge
        with:
          policy-file: .github/policies/label.yml
      - uses: google-github-actions/run-gemini-cli@v0
        env:
          # Gemini loads its settings only in a trusted folder. This one holds nothing else.
          GEMINI_CLI_TRUST_WORKSPACE: "true"
        with:
          gemini_api_key: ${{ secrets.GEMINI_API_KEY }}
          settings: ${{ steps.setup.outputs.mcp-config }}
          prompt: |
            Label the issue below with the add_labels tool.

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
          policy-file: .github/policies/label.yml
