"""What the API server refuses in a pod, but lets through in a custom resource's template."""
