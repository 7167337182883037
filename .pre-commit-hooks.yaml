- id: se-lint
  name: se-lint
  description: Check spelling. Changes no file.
  entry: se-lint
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  # One process reads the project's vocabulary once, and starts its own workers.
  require_serial: true
  minimum_pre_commit_version: "3.2.0"

- id: se-lint-fix
  name: se-lint (fix)
  description: Check spelling, and make the clear fixes in prose and comments.
  entry: se-lint --fix
  language: python
  types: [text]
  stages: [pre-commit, manual]
  require_serial: true
  minimum_pre_commit_version: "3.2.0"

- id: se-lint-commit-msg
  name: se-lint (commit message)
  description: Check the spelling of the commit message.
  entry: se-lint
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
