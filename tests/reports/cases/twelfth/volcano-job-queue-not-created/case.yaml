# The reporter had not applied the queue; the kustomization that shows this in Git is ours.
what: >-
  The job names a queue that the kustomization does not create, so the webhook refuses it.
effect: rejected
targets: {volcano: "1.8"}
where: {file: kustomization.yaml, line: 4}
evidence: https://github.com/awslabs/data-on-eks/issues/403
confirmed: report
not_caught: >-
  A queue beside a kustomization is often applied by an administrator, apart from the jobs.
