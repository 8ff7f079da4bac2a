"""Existing manifests to specs."""
