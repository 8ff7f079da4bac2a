"""Pods that the API server accepts, and that then cannot start, crash or never end."""
