# gh-aw-metadata: {"frontmatter_hash":"0123"}
name: "Fix"
on:
  workflow_call:
    inputs:
      labels:
        type: string
    secrets:
      KEY:
      PAT:
permissions: {}

jobs:
  activation:
    runs-on: ubuntu-slim
    outputs:
      artifact_prefix: "p-"
    steps:
      - run: echo activated

  agent:
    needs: activation
    runs-on: ubuntu-slim
    outputs:
      output_types: add_comment
    steps:
      - run: echo proposed

  safe_outputs:
    needs:
      - activation
      - agent
    if: (!cancelled()) && needs.agent.result != 'skipped'
    runs-on: ubuntu-slim
    permissions:
      contents: write
      issues: write
      pull-requests: write
    env:
      GH_AW_WORKFLOW_ID: "code"
    outputs:
      status: ${{ steps.process_safe_outputs.outputs.status }}
    steps:
      - name: Setup Scripts
        uses: github/gh-aw-actions/setup@v1
      - name: Download agent output artifact
        id: download-agent-output
        continue-on-error: true
        uses: actions/download-artifact@v8
        with:
          name: ${{ needs.activation.outputs.artifact_prefix }}agent
          path: /tmp/gh-aw/
      - name: Setup agent output environment variable
        id: setup-agent-output-env
        if: steps.download-agent-output.outcome == 'success'
        run: |
          # The later steps read it from here.

          echo "GH_AW_AGENT_OUTPUT=/tmp/gh-aw/agent_output.json" >> "$GITHUB_OUTPUT"
      - name: Download patch artifact
        uses: actions/download-artifact@v8
        with:
          name: ${{ needs.activation.outputs.artifact_prefix }}agent
          path: /tmp/gh-aw/
      - name: Generate GitHub App token
        id: safe-outputs-app-token
        uses: actions/create-github-app-token@v3
        with:
          app-id: "1"
          private-key: ${{ secrets.KEY }}
      - name: Extract base branch from agent output
        id: extract-base-branch
        run: echo "base-branch=main" >> "$GITHUB_OUTPUT"
      - name: Checkout repository
        if: contains(needs.agent.outputs.output_types, 'create_pull_request')
        uses: actions/checkout@v7
        with:
          ref: ${{ steps.extract-base-branch.outputs.base-branch }}
      - name: Clear partial clone markers after sparse checkout
        if: contains(needs.agent.outputs.output_types, 'create_pull_request')
        run: git config --unset-all remote.origin.promisor
      - name: Fetch additional refs
        if: contains(needs.agent.outputs.output_types, 'create_pull_request')
        run: git fetch origin
      - name: Configure Git credentials
        if: contains(needs.agent.outputs.output_types, 'create_pull_request')
        run: git config user.name bot
      - name: Configure GH_HOST for enterprise compatibility
        run: echo "GH_HOST=github.com" >> "$GITHUB_ENV"
      - name: Process Safe Outputs
        id: process_safe_outputs
        uses: actions/github-script@v9 # v9.0.0
        env:
          GH_AW_AGENT_OUTPUT: ${{ steps.setup-agent-output-env.outputs.GH_AW_AGENT_OUTPUT }}
          GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG: '{"create_pull_request":{"github-token":"${{ secrets.PAT }}","labels":${{ toJSON(inputs.labels) }},"title_prefix":"[${{
            github.workflow }}] "}}'
        with:
          github-token: ${{ steps.safe-outputs-app-token.outputs.token }}
          script: |
            await require('process_safe_outputs.cjs').main();
      - name: Upload Safe Outputs Items
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: ${{ needs.activation.outputs.artifact_prefix }}safe-outputs-items
          path: |
            /tmp/gh-aw/safe-output-items.jsonl
            /tmp/gh-aw/temporary-id-map.json
          if-no-files-found: ignore
