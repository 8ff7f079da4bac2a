workers:
  nodeSelector:
    "iam.gke.io / gke-metadata-server-enabled": "true"
