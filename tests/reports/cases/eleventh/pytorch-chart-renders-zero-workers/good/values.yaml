nodes: 1
gpusPerNode: 4
