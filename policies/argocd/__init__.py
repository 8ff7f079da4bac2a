"""What Argo CD refuses, ignores, or does to a job that it delivers."""
