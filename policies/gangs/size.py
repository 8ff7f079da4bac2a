"""A gang's minimum against the pods that can join it."""

from collections.abc import Iterator

from trainlint.kinds.volcano import VolcanoJob
from trainlint.lint import Finding, Fix, Label, SetValue, Severity, rule
from trainlint.source.wording import count


@rule(id="gang-exceeds-pods", severity=Severity.ERROR, summary="Gang is larger than the job")
def gang_exceeds_pods(job: VolcanoJob) -> Iterator[Finding]:
    """Volcano's webhook rejects a Job whose `minAvailable` is above its total replicas.

    This happens when an overlay resizes the gang or the tasks, but not both. The fix is unsafe: the author may have
    meant to add replicas instead.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/admit_job.go@v1.15.1

    Example:
          apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          metadata: {name: bert}
          spec:
        -   minAvailable: 16
        +   minAvailable: 8
            tasks:
              - name: worker
                replicas: 8
                template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    gang, pods = job.spec["minAvailable"], job.pod_count
    if gang.integer is None or pods is None or gang.integer <= pods:
        return
    yield Finding.between(
        f"minAvailable is {gang.integer}, but the job has only {count(pods, 'pod')}",
        Label(gang, "Volcano will reject this job"),
        *(Label(task.replicas, count(task.count or 0, "pod")) for task in job.roles),
        fix=Fix(f"set minAvailable to {pods}", [SetValue(gang, pods)]),
    )
