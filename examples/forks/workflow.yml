# Comments on pull requests from forks too. A fork's run gets no secrets and no token that can write, so write.yml does the writing.
# Save policy.yml as .github/policies/size.yml.
name: Size
on:
  pull_request:
    types: [opened]
permissions: {}

jobs:
  agent:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    steps:
      - uses: safeoutputs/safe-outputs/setup@edge
        with:
          policy-file: .github/policies/size.yml
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PULL: ${{ github.event.pull_request.number }}
          FILES: ${{ github.event.pull_request.changed_files }}
        run: |
          if ((FILES > 50)); then
            gh pr comment "$PULL" --body "This changes $FILES files. Could it be split?"
          fi
