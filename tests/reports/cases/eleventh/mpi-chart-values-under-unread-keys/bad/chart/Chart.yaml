apiVersion: v2
name: allreduce
version: 0.1.0
