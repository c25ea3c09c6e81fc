# gh-aw-metadata: {"frontmatter_hash":"0123"}
# gh-aw-manifest: {"version":1,"secrets":[],"actions":[{"repo":"actions/checkout","sha":"v7"}]}
#
# Custom actions used:
#   - acme/mirror-script@v9
#   - actions/checkout@v7 # v7.0.1
#
name: "Docs"
on:
  schedule:
    - cron: "0 6 * * 1"
  workflow_dispatch:
    inputs:
      aw_context:
        type: string
permissions: {}

jobs:
  agent:
    runs-on: ubuntu-slim
    outputs:
      output_types: add_comment
    steps:
      - run: echo proposed

  detection:
    needs: agent
    runs-on: ubuntu-slim
    outputs:
      detection_conclusion: success
    steps:
      - run: echo checked

  safe_outputs:
    needs:
      - agent
      - detection
    if: (!cancelled()) && needs.agent.result != 'skipped' && needs.detection.result == 'success'
    runs-on: ubuntu-slim
    permissions:
      issues: write
      pull-requests: write
    timeout-minutes: 15
    env:
      GH_AW_DETECTION_CONCLUSION: ${{ needs.detection.outputs.detection_conclusion }}
      GH_AW_WORKFLOW_ID: "checkouts"
    steps:
      - name: Download agent output artifact
        uses: acme/mirror-download@v8
        with:
          name: agent
          path: /tmp/gh-aw/
      - name: Derive GitHub App owner
        id: safe-outputs-app-token-owner
        run: echo "owner=acme" >> "$GITHUB_OUTPUT"
      - name: Generate GitHub App token
        id: safe-outputs-app-token
        uses: acme/mirror-token@v3
        with:
          owner: ${{ steps.safe-outputs-app-token-owner.outputs.owner }}
      - name: Derive GitHub App owner for checkout (0)
        id: checkout-app-token-0-owner
        run: echo "owner=acme" >> "$GITHUB_OUTPUT"
      - name: Generate GitHub App token for checkout (0)
        id: checkout-app-token-0
        uses: acme/mirror-token@v3
        with:
          owner: ${{ steps.checkout-app-token-0-owner.outputs.owner }}
      - name: Checkout acme/docs into docs
        if: contains(needs.agent.outputs.output_types, 'create_pull_request')
        uses: actions/checkout@v7
        with:
          token: ${{ steps.checkout-app-token-0.outputs.token }}
      - name: Build checkout manifest for safe-outputs handlers
        uses: acme/mirror-script@v9
        with:
          script: await require('build_checkout_manifest.cjs').main();
      - name: Process Safe Outputs
        id: process_safe_outputs
        uses: acme/mirror-script@v9
        env:
          GH_AW_ALLOWED_DOMAINS: "example.com"
          GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG: '{"add_comment":{"max":1},"create_issue":{"max":1,"max_issue_artifacts":10},"set_issue_status":{}}'
        with:
          github-token: ${{ steps.safe-outputs-app-token.outputs.token }}
          script: await require('process_safe_outputs.cjs').main();
      - name: Upload Safe Outputs Items
        if: always()
        uses: acme/mirror-upload@v7
        with:
          name: safe-outputs-items
          path: /tmp/gh-aw/safe-output-items.jsonl

  conclusion:
    needs: safe_outputs
    if: always()
    runs-on: ubuntu-slim
    steps:
      - run: echo concluded
