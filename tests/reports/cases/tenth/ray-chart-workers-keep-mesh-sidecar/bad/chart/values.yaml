podLabels:
  sidecar.istio.io/inject: "false"
