add-labels:
  allowed: [bug, enhancement, question]
  pull-requests: false
