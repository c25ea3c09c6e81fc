name: Release

on:
  workflow_dispatch:
    inputs:
      tag:
        description: The new tag, such as v1.0.0
        required: true
  # CI calls this for each push to main, with a tag that starts with edge-.
  workflow_call:
    inputs:
      tag:
        type: string
        required: true

permissions: {}

concurrency: release-${{ github.event_name }}

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
      id-token: write
      attestations: write
    env:
      TAG: ${{ inputs.tag }}
      EDGE: ${{ startsWith(inputs.tag, 'edge-') }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Refuse a tag that exists, before anything is pushed
        run: |
          if git show-ref --verify --quiet "refs/tags/$TAG"; then
            echo "::error::That tag exists already."
            exit 1
          fi
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          # What is released is built from source alone.
          cache: false
      - if: github.event_name != 'push'
        run: go test ./...
      - name: Build the binaries
        run: go run ./tools/release build "$TAG" dist
      # Most plans have attestations only for public repositories.
      - uses: actions/attest-build-provenance@v3
        if: ${{ !github.event.repository.private }}
        with:
          subject-checksums: dist/checksums.txt

      - name: Push the image
        id: image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          name=ghcr.io/${GITHUB_REPOSITORY,,}
          buildah login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          digest=$(bash tools/release/image.sh dist "docker://$name:$TAG" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY")
          buildah logout ghcr.io
          printf 'name=%s\ndigest=%s\n' "$name" "$digest" >>"$GITHUB_OUTPUT"
      - uses: actions/attest-build-provenance@v3
        if: ${{ !github.event.repository.private }}
        with:
          subject-name: ${{ steps.image.outputs.name }}
          subject-digest: ${{ steps.image.outputs.digest }}

      - name: Commit the pins, tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
          IMAGE: ${{ steps.image.outputs.name }}@${{ steps.image.outputs.digest }}
        run: |
          # Runners pull an action's image without credentials, and a new package is private.
          if ! buildah pull -q "$IMAGE"; then
            page=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/pkgs/container/${GITHUB_REPOSITORY#*/}
            advice="Open $page, choose Package settings, Change visibility and Public, and run this job again."
            if [[ $EDGE != true ]]; then
              echo "::error::The image can't be pulled without credentials. $advice"
              exit 1
            fi
            echo "::warning::The image can't be pulled without credentials, so the container action at edge compiles itself. $advice"
            IMAGE=Dockerfile
          fi
          bash tools/release/commit.sh "$TAG" dist "$GITHUB_REPOSITORY" "$IMAGE"
          gh auth setup-git
          git push origin "refs/tags/$TAG"
          if [[ $EDGE == true ]]; then
            gh release create "$TAG" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --prerelease --notes "A build of $GITHUB_SHA."
            bash tools/release/edge.sh "$TAG"
          else
            gh release create "$TAG" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
          fi
