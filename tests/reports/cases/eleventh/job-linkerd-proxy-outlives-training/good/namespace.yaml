apiVersion: v1
kind: Namespace
metadata:
  name: ranking
  annotations:
    linkerd.io/inject: enabled
    config.alpha.linkerd.io/proxy-enable-native-sidecar: "false"
