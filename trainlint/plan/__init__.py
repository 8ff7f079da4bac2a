"""What going from a commit to the working tree does to the runs on the cluster."""
