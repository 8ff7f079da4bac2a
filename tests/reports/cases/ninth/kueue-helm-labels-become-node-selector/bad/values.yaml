pool: highmem
cpu: 64
memory: 512Gi
