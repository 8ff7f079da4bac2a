"""Katib Experiments. The job inside a trial is judged by the rules for its own kind."""
