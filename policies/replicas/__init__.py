"""The roles of a Kubeflow job, and how many pods each has."""
