add-comment:
  issues: false
