"""Overlays to the Argo CD objects that deliver them."""
