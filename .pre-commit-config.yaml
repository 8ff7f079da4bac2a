# The hooks run this checkout's own code, from the environment that `make lint` sets up.
repos:
  - repo: local
    hooks:
      - id: ruff
        name: ruff
        entry: .venv/bin/ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: trainlint
        name: trainlint
        entry: .venv/bin/trainlint check --hook
        language: system
        always_run: true
        require_serial: true
      - id: trainlint-gen
        name: trainlint gen
        entry: .venv/bin/trainlint gen --check
        language: system
        pass_filenames: false
        always_run: true
