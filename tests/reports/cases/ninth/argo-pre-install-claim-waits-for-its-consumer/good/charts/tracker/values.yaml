tag: 2.2.0
storageClass: zonal-ssd
