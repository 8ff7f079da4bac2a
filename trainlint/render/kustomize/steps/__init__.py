"""What a kustomization can do to its resources. Each step changes the `State` of the build."""
