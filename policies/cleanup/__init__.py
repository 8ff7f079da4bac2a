"""Whether a Kubeflow job ends, and what it leaves running."""
