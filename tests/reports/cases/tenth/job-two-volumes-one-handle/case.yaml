# Transposed: the reporter ran Airflow. The driver's pull request 559 gives the cause and the suffix.
what: >-
  Two PersistentVolumes share one volumeHandle, so the kubelet takes them for one volume, mounts only one and
  never starts the pod.
effect: hangs
targets: {kubernetes: "1.33"}
where: {file: volumes.yaml, line: 25}
evidence: https://github.com/GoogleCloudPlatform/gcs-fuse-csi-driver/issues/487
confirmed: report
