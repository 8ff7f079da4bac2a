# One small policy, so that conftest has something to evaluate.
package main

deny contains "a PyTorchJob has at most one master" if input.spec.pytorchReplicaSpecs.Master.replicas > 1
