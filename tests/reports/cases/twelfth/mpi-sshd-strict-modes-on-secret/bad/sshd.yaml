apiVersion: v1
kind: ConfigMap
metadata:
  name: resnet-sshd
  namespace: ml
data:
  sshd_config: |
    Port 22
    PermitRootLogin prohibit-password
    PubkeyAuthentication yes
