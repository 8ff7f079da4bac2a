nameOverride: kuberay
image: rayproject/ray:2.0.0-gpu
