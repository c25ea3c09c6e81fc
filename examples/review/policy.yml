create-pull-request-review-comment:
  max: 10
  # A finding is posted once, and its thread is resolved when its lines change and it is no longer reported.
  resolve-fixed: true
submit-pull-request-review:
  allowed-events: [COMMENT]
