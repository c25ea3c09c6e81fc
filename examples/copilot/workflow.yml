# Copilot CLI asks for what each new issue lacks. It uses gh.
# Save policy.yml as .github/policies/ask.yml.
name: Ask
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
      - run: npm install --global @github/copilot
      - uses: safeoutputs/safe-outputs/setup@edge
        with:
          policy-file: .github/policies/ask.yml
      - env:
          # A personal token with the Copilot Requests permission, and no other.
          COPILOT_GITHUB_TOKEN: ${{ secrets.COPILOT_GITHUB_TOKEN }}
          GH_TOKEN: ${{ github.token }}
          ISSUE: ${{ github.event.issue.number }}
        run: >-
          copilot --allow-tool 'shell(gh issue view:*)' --allow-tool 'shell(gh issue comment:*)'
          -p "Read issue $ISSUE with gh issue view. If the report lacks something, ask for it with gh issue comment."

  write:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/ask.yml
