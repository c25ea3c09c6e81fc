name: Safe Outputs setup
description: >-
  For the agent's job. Record its writes through gh, git push and GitHub's API as proposals,
  and upload them for the writer's job when this one ends.

inputs:
  policy-file:
    description: >-
      The policy that the writer gets too. A relative path is read through the API at the workflow's own commit,
      which needs contents: read. An absolute path is read from disk.
    required: true
  ceiling:
    description: A second policy that each proposal must pass too, as YAML. It grants nothing. An empty value stops the run.
    default: none
  ceiling-file:
    description: The ceiling as a file, named as for policy-file. An empty value stops the run.
    default: none
  target:
    description: The issue, pull request or discussion number that "triggering" means. By default, the event's.
  artifact-name:
    description: The artifact that the proposals are uploaded as. Each agent's job of a run needs its own.
    default: agent
  work-tree:
    description: The checkout that the agent changes, for the MCP tools that propose code. By default, the workspace.
  writer-login:
    description: The account that the writer posts as, if it has a token of its own. An agent that asks who it is gets this answer.
  agent-user:
    description: >-
      The system's user that the agent runs as, if its action puts it in a sandbox without a token.
      Its reads are then made with github-token. Give the sandbox the output variables.
  github-token:
    description: The token that reads the policy, and with agent-user makes the agent's reads.
    default: ${{ github.token }}
  binary:
    description: The path of a safe-outputs binary to run, in place of the download.

outputs:
  api-url:
    description: The recorder's URL, for an action that takes the API's URL as an input.
  variables:
    description: The variables that lead gh, git and SDKs to the recorder, as NAME=value lines, for a sandbox that doesn't inherit them.
  mcp-config:
    description: JSON that starts the MCP server, under the name safe-outputs. It can stand between single quotes.
  schema:
    description: The JSON Schema of the proposals that the policy accepts. It can stand between single quotes.
  strict-schema:
    description: The same with every field required, as OpenAI's models demand.
  output-file:
    description: The path of agent_output.json, for a script that writes it itself. The files beside it are uploaded too.

runs:
  using: node24
  main: ../node/setup.js
  post: ../node/setup-post.js
