add-labels:
  allowed: [bug]
  pull-requests: false
add-comment:
  pull-requests: false
