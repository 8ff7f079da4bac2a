"""torchrun and mpirun against the pods and GPUs of any kind of job."""
