# Both run on every commit: pre-commit passes no deleted file, and a deleted patch or spec matters too.
- id: trainlint
  name: trainlint
  description: Render, validate and lint whatever reads the changed files
  entry: trainlint check --hook
  language: python
  always_run: true
  require_serial: true
- id: trainlint-gen
  name: trainlint gen
  description: Fail if the overlays are not what the specs give
  entry: trainlint gen --check
  language: python
  pass_filenames: false
  always_run: true
  require_serial: true
