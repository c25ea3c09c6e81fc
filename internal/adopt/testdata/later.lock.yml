# gh-aw-metadata: {"frontmatter_hash":"0123"}
name: "Later"
on:
  issues:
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
      issues: write
    env:
      GH_AW_WORKFLOW_ID: "later"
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
          name: agent
          path: /tmp/gh-aw/
      - name: Setup agent output environment variable
        id: setup-agent-output-env
        if: steps.download-agent-output.outcome == 'success'
        run: |
          # The later steps read it from here.

          echo "GH_AW_AGENT_OUTPUT=/tmp/gh-aw/agent_output.json" >> "$GITHUB_OUTPUT"
      - name: Process Safe Outputs
        id: process_safe_outputs
        uses: actions/github-script@v9 # v9.0.0
        env:
          GH_AW_AGENT_OUTPUT: ${{ steps.setup-agent-output-env.outputs.GH_AW_AGENT_OUTPUT }}
          GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG: "{\"add_comment\":{\"max\":1}}"
        with:
          github-token: ${{ secrets.GH_AW_GITHUB_TOKEN || secrets.GITHUB_TOKEN }}
          script: |
            await require('process_safe_outputs.cjs').main();
      - name: Upload SARIF artifact
        if: steps.process_safe_outputs.outputs.sarif_file != ''
        uses: actions/upload-artifact@v7
        with:
          name: code-scanning-sarif
          path: ${{ steps.process_safe_outputs.outputs.sarif_file }}
      - name: Count the changes
        run: wc -l /tmp/gh-aw/safe-output-items.jsonl
      - name: Upload Safe Outputs Items
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: safe-outputs-items
          path: |
            /tmp/gh-aw/safe-output-items.jsonl
            /tmp/gh-aw/temporary-id-map.json
          if-no-files-found: ignore
