# Claude reviews each pull request from a branch of this repository. It uses gh and its own tool for inline comments.
# Save policy.yml as .github/policies/review.yml.
name: Review
on:
  pull_request:
    types: [opened, synchronize]
permissions: {}

jobs:
  agent:
    # A fork's run gets neither the API key nor a token that can write.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: safeoutputs/safe-outputs/setup@edge
        with:
          policy-file: .github/policies/review.yml
      - uses: anthropics/claude-code-action@v1
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          # Without this input, the action fetches an app's token that can write.
          github_token: ${{ github.token }}
          prompt: >-
            Review pull request ${{ github.event.pull_request.number }} of ${{ github.repository }} for bugs.
            Leave an inline comment for each finding, also if an earlier review has it.
            Sum them up with gh pr review --comment.
          claude_args: >-
            --allowedTools "mcp__github_inline_comment__create_inline_comment,Bash(gh pr diff:*),Bash(gh pr view:*),Bash(gh pr review:*)"

  write:
    needs: agent
    runs-on: ubuntu-latest
    permissions:
      contents: write # GitHub demands this for resolving a thread
      pull-requests: write
    steps:
      - uses: safeoutputs/safe-outputs@edge
        with:
          policy-file: .github/policies/review.yml
