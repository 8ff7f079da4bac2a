"""The project root and its `trainlint.yaml`."""
