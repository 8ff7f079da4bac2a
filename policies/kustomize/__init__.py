"""Where kustomize fails, and where it builds something other than what its files seem to say."""
