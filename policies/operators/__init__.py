"""What the Training Operator and mpi-operator refuse, overwrite or ignore."""
