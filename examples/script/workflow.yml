# A script sorts each new issue. It uses gh as if its token could write.
# Save policy.yml as .github/policies/sort.yml.
name: Sort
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
      - uses: safeoutputs/safe-outputs/setup@edge
        with:
          policy-file: .github/policies/sort.yml
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          ISSUE: ${{ github.event.issue.number }}
        run: |
          title=$(gh api "repos/$GH_REPO/issues/$ISSUE" --jq .title)
          if [[ $title == *crash* ]]; then
            gh issue edit "$ISSUE" --add-label bug
            gh issue comment "$ISSUE" --body "Thanks for the report. Which version crashes?"
          fi

  write:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: read
      issues: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/sort.yml
