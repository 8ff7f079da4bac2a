"""The rules, one folder or module for each topic."""
