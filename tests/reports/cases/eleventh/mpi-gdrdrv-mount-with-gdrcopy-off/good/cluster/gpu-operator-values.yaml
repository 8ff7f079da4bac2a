# Values for the nvidia/gpu-operator chart, which installs every GPU kernel module here.
driver:
  enabled: true
gdrcopy:
  enabled: false
