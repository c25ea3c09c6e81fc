- id: safe-outputs-adopt
  name: Adopt gh-aw lock files
  description: Put this action back into the lock files that gh aw compile has rewritten. Pass --action in args.
  language: golang
  entry: safe-outputs adopt
  files: ^\.github/workflows/.*\.lock\.yml$
