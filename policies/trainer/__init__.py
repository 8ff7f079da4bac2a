"""Kubeflow Trainer v2 and JobSet."""
