#!/usr/bin/env bash
# Moves origin's branch edge to the release commit that TAG names, unless edge has a later commit of main already.
set -euo pipefail
tag=$1

current=$(git ls-remote origin refs/heads/edge | cut -f1)
if [[ -n $current ]]; then
  git fetch -q origin refs/heads/edge
  # The parent of a release commit is the commit of main that it was built from.
  if [[ $(git rev-parse "$tag^") != $(git rev-parse "$current^") ]] && git merge-base --is-ancestor "$tag^" "$current^"; then
    echo "edge stays, since it has a later commit of main."
    exit
  fi
fi
git push -q --force-with-lease="edge:$current" origin "$tag^{commit}:refs/heads/edge"
