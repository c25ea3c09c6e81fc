version: "2"
run:
  build-tags: [image, corpus]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - makezero
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 140
      tab-width: 4
    staticcheck:
      # QF1008 would hide which embedded set of policy keys a method belongs to.
      checks: [all, -QF1008]
  exclusions:
    generated: strict
    rules:
      # A struct tag can't be broken, and neither can a line of a test's data.
      - linters: [lll]
        source: '[`"]json:'
      - linters: [lll]
        path: _test\.go
        source: '^[^\t]'
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
