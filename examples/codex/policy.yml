add-comment:
  pull-requests: false
