image: rayproject/ray:2.3.0-gpu
worker:
  rayStartParams: {}
