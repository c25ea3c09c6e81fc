# Opens a pull request with whatever a script changes. It needs no agent, and no binary in the first job.
# Save policy.yml as .github/policies/format.yml, and propose.sh as .github/propose.sh.
# In the repository's Actions settings, turn on "Allow GitHub Actions to create and approve pull requests".
name: Format
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions: {}

jobs:
  agent:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: bash .github/propose.sh "$RUNNER_TEMP/agent"
      - uses: actions/upload-artifact@v5
        with:
          name: agent
          path: ${{ runner.temp }}/agent
          if-no-files-found: error
          overwrite: true

  write:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/format.yml
