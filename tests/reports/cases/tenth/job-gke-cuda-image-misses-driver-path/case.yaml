# Transposed: the reporter built Ray's images on this base.
what: >-
  GKE mounts the driver under /usr/local/nvidia, which CUDA images from 12.8.1 on leave out of their paths, so
  the job finds neither nvidia-smi nor libcuda.
effect: fails
targets: {kubernetes: "1.32"}
where: {file: job.yaml, line: 20}
evidence: https://github.com/GoogleCloudPlatform/compute-gpu-installation/issues/46
confirmed: report
