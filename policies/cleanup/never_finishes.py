"""Jobs that can never finish."""

from collections.abc import Iterator

from trainlint.kinds.components import COMPONENTS
from trainlint.kinds.job import Job
from trainlint.kinds.kubeflow import MXJob
from trainlint.kinds.pod import Container
from trainlint.launch.daemons import looks_like_daemon
from trainlint.launch.interpreters import may_train
from trainlint.lint import Append, Finding, Fix, Label, Remove, Severity
from trainlint.policies.topics import CLEANUP


@CLEANUP.rule(id="sidecar-blocks-success", severity=Severity.WARNING, summary="Sidecar keeps the deciding pod running")
def sidecar_blocks_success(job: Job) -> Iterator[Finding]:
    """Success is read from the pod's phase, so every container of the deciding pod has to exit.

    A container counts as one that does not if it has a liveness or readiness probe, or is a known server or log
    shipper, and shows no way out. As an init container with `restartPolicy: Always` it is stopped when training ends;
    that takes Kubernetes 1.29, and Training Operator 1.8 or Volcano 1.9.

    Source: kubeflow/trainer pkg/core/status.go@v1.9.4

    Example:
          # base: tf-job at spec.tfReplicaSpecs
          Chief:
            template:
              spec:
                containers:
                  - {name: tensorflow, image: "train:1.0"}
        -         - {name: logs, image: "fluent/fluent-bit:3.1"}
        +       initContainers:
        +         - {name: logs, image: "fluent/fluent-bit:3.1", restartPolicy: Always}
    """
    for role in job.roles:
        if len(role.pod.containers) < 2 or role.pod.spec["shareProcessNamespace"].value:
            continue
        main = role.main_container
        if main and not job.HAS_FIXED_ROLES and looks_like_daemon(main):  # the sidecars may be listed first
            main = None if main.gpus else next(filter(_trains, role.pod.containers), None)
        if main is None or not role.decides_success:
            continue
        for container in role.pod.containers:
            if container is not main and looks_like_daemon(container):
                yield Finding(
                    f"the container {container.name} does not exit, so the {role.name} pod keeps running after "
                    "training and the job never succeeds",
                    Label(container.field["name"], "make it an init container with restartPolicy: Always"),
                    fix=_as_native_sidecar(job, container),
                )


def _trains(container: Container) -> bool:
    return bool(container.argv) and may_train(container.argv[0].text or "") and not looks_like_daemon(container)


def _as_native_sidecar(job: Job, container: Container) -> Fix | None:
    releases = {"kubernetes": job.targets["kubernetes"], job.component: job.release}
    if not all(COMPONENTS[name].native_sidecars.holds(release) for name, release in releases.items()):
        return None
    sidecar = {**container.field.value, "restartPolicy": "Always"}
    edits = (Append(container.pod.spec["initContainers"], sidecar), Remove(container.field))
    return Fix("make it a native sidecar", edits)


@CLEANUP.rule(id="tuning-without-deadline", severity=Severity.WARNING, summary="MXTune job has nothing that ends it")
def tuning_without_deadline(job: MXJob) -> Iterator[Finding]:
    """An MXJob succeeds when its Scheduler does, and a tuning job has none. Only a deadline ends it.

    Source: kubeflow/trainer pkg/controller.v1/mxnet/mxjob_controller.go@v1.8.1

    Example:
          apiVersion: kubeflow.org/v1
          kind: MXJob
          metadata: {name: tune}
          spec:
            jobMode: MXTune
        +   runPolicy: {activeDeadlineSeconds: 86400, cleanPodPolicy: Running}
            mxReplicaSpecs:
              TunerTracker:
                template: &pod {spec: {containers: [{name: mxnet, image: "tvm:1.0"}]}}
              TunerServer: {template: *pod}
              Tuner: {template: *pod}
    """
    deadline = job.run_policy["activeDeadlineSeconds"]
    if job.is_tuning and not job.deciding_roles and not deadline:
        yield Finding(
            "a tuning MXJob has no Scheduler, so it never succeeds and its pods run until it is deleted",
            Label(deadline, "set runPolicy.activeDeadlineSeconds"),
        )
