# Transposed from an inference server that set the variable in its Dockerfile.
what: >-
  LD_LIBRARY_PATH leaves out /usr/local/nvidia/lib64, where GKE mounts the driver, so libcuda is not found.
effect: fails
targets: {kubernetes: "1.34"}
where: {file: job.yaml, line: 18}
evidence: https://github.com/antflydb/antfly/pull/707
confirmed: report
