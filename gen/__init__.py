"""Specs to overlays, and overlays to what Argo CD applies."""
