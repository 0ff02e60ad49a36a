- id: babalint
  name: babalint check
  description: Lint Baba Is You-style levels
  language: script
  entry: integrations/pre-commit
  files: \.(baba|l|ld|babalint|json|txt)$
  # A commit that only deletes files names none.
  always_run: true
  require_serial: true
- id: babalint-fmt
  name: babalint fmt
  description: Align the columns of .baba files
  language: script
  entry: integrations/babalint fmt --force-exclude
  files: \.baba$
  require_serial: true
