# Holds with the container toolkit's default settings. The commit gives the fix; the harm is inferred from it.
what: >-
  The parameter servers request no GPU but run a CUDA image, whose NVIDIA_VISIBLE_DEVICES=all gives them every
  GPU of the node. TensorFlow then takes memory on GPUs that belong to other pods.
effect: silent
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 17}
evidence: https://github.com/kubeflow/arena/pull/679
confirmed: report
not_caught: >-
  The harm depends on the nodes' default runtime and taints, and most sound TFJobs use one image for all roles.
