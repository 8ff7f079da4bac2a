# The commit gives the fix; the harm is inferred from it.
what: >-
  The script passes $RANDOM as the rendezvous id, so each pod waits in a rendezvous of its own.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: scripts/train.sh, line: 9}
evidence: https://github.com/Azure/ai-infrastructure-on-azure/commit/29ca2f5
confirmed: report
