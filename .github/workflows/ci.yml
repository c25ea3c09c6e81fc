name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      # Building the image without an engine, and act's network namespace, need root.
      - run: sudo env "PATH=$PATH" bash .ci/run

  action:
    name: The action, staged
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      issues: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Stand in for an agent
        run: |
          echo '{"items": [{"type": "create_issue", "title": "Hello", "body": "From a staged run."}]}' > agent_output.json
      - uses: actions/upload-artifact@v5
        with:
          name: agent
          path: agent_output.json
      - id: preview
        uses: ./
        with:
          policy: "create-issue:"
          staged: true
      - name: Check the outputs
        env:
          STATUS: ${{ steps.preview.outputs.status }}
        run: test "$STATUS" = success

  edge:
    needs: [checks, action]
    if: github.event_name == 'push'
    permissions:
      contents: write
      packages: write
      id-token: write
      attestations: write
    uses: ./.github/workflows/release.yml
    with:
      tag: edge-${{ github.run_number }}.${{ github.run_attempt }}
