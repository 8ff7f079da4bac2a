name: training-operator
releases: {since: "1.5", until: "1.9"}
groups:
  kubeflow.org: [kubeflow, mpi, kubeflow.profile]
jobs: [JAXJob, MPIJob, MXJob, PaddleJob, PyTorchJob, TFJob, XGBoostJob]
settings: [training-operator]
repositories: {kubeflow/training-operator: {until: "1.9"}, kubeflow/trainer: {until: "1.9"}}
images: [training-operator]
image_tags: # The manifests of its releases name a commit.
  {v1-e1434f6: "1.5", v1-5a5f92d: "1.6", v1-855e096: "1.7", v1-9e52eb7: "1.8.0", v1-04f9f13: "1.8",
   v1-5170a36: "1.9", v1-5c0e763: "1.9", v1-3f15cb8: "1.9", v1-d6eb98e: "1.9", v1-93c5489: "1.9"}
native_sidecars: {since: "1.8"} # manifests/base/crds
webhook_name: training-operator
webhook_paths:
  /validate-kubeflow-org-v1-\w+: {since: "1.8"}
  /validate-kubeflow-org-v1-mxjob: {until: "1.8"}
  /validate-kubeflow-org-v1-jaxjob: {since: "1.9"}
flags:
  {namespace: {}, enable-scheme: {}, gang-scheduler-name: {}, leader-elect: {}, enable-gang-scheduling: {until: "1.5"},
   monitoring-port: {until: "1.7"}, controller-threads: {since: "1.6"}, pytorch-init-container-max-tries: {since: "1.7"},
   kube-api-qps: {since: "1.9"}, kube-api-burst: {since: "1.9"}}
defaults:
  kubeflow.org:
    runPolicy: {suspend: false}
