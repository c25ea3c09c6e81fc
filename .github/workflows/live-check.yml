# Tries the action, and what it assumes of GitHub, in this repository. Start it only in a scratch copy: see docs/live-check.md.
name: Live check

on: workflow_dispatch

permissions: {}
concurrency: live-check

jobs:
  types:
    name: Apply, repeat and undo
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read
      checks: write
      contents: write
      discussions: write
      issues: write
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
    outputs:
      discussion: ${{ steps.finish.outputs.discussion }}
      thread: ${{ steps.finish.outputs.thread }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - name: Build
        run: |
          go build -o "$RUNNER_TEMP/bin/" ./cmd/safe-outputs ./tools/livecheck
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: livecheck prepare
      - uses: actions/upload-artifact@v5
        with:
          name: agent
          path: live-check/agent
          overwrite: true
      # What fails from here on shows in the table.
      - name: Apply, in the container
        continue-on-error: true
        uses: ./
        with:
          policy-file: tools/livecheck/policy.yml
          results-dir: live-check/first
      - name: Apply again, with the Node launcher
        continue-on-error: true
        uses: ./node
        with:
          binary: ${{ runner.temp }}/bin/safe-outputs
          policy-file: tools/livecheck/policy.yml
          results-dir: live-check/second
          run-id: ${{ github.run_id }}
      - run: livecheck verify
      - run: safe-outputs undo --yes live-check/first
        continue-on-error: true
      - id: finish
        run: livecheck finish

  discussion:
    name: With only discussions
    needs: types
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      discussions: write
    env:
      GH_TOKEN: ${{ github.token }}
      NUMBER: ${{ needs.types.outputs.discussion }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go run ./tools/livecheck discussion "$NUMBER"

  thread:
    name: With only pull requests
    needs: types
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write
    env:
      GH_TOKEN: ${{ github.token }}
      THREAD: ${{ needs.types.outputs.thread }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go run ./tools/livecheck thread "$THREAD"
