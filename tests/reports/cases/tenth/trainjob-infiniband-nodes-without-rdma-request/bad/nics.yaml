apiVersion: mellanox.com/v1alpha1
kind: NicClusterPolicy
metadata:
  name: nic-cluster-policy
spec:
  rdmaSharedDevicePlugin:
    repository: nvcr.io/nvidia/mellanox
    image: k8s-rdma-shared-dev-plugin
    version: network-operator-v25.7.0
    config: |
      {"configList": [{"resourceName": "hca_shared_devices_a", "rdmaHcaMax": 63, "selectors": {"linkTypes": ["infiniband"]}}]}
