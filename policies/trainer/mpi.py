"""Runtimes with the MPI policy: a launcher that runs mpirun, and nodes that run sshd."""

from collections.abc import Iterator

from trainlint.kinds.pod import is_gpu
from trainlint.kinds.trainer import LAUNCHER, NODE, Runtime, TrainJob
from trainlint.kinds.trainer.runtime import step_of
from trainlint.lint import Finding, Fix, Label, SetValue, Severity, rule
from trainlint.source.field import Field
from trainlint.source.wording import count

from .evidence import by_runtime, runtime_name


@rule(
    id="mpi-runtime-lacks-names", severity=Severity.ERROR, summary="MPI runtime lacks the names that Trainer wires up"
)
def mpi_runtime_lacks_names(runtime: Runtime) -> Iterator[Finding]:
    """Trainer gives the ssh keys and the hostfile only to the container `node` of the jobs `launcher` and `node`.

    Source: kubeflow/trainer pkg/runtime/framework/plugins/mpi/mpi.go@v2.3.0

    Example:
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: ClusterTrainingRuntime
          metadata: {name: custom}
          spec:
            mlPolicy: {mpi: {}}
            template:
              spec:
                successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
                replicatedJobs:
        -         - name: worker
        +         - name: node
                    template:
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
                  - name: launcher
                    template:
                      metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
    """
    jobset = runtime.jobset
    if runtime.policy != "mpi" or not jobset.names:
        return
    unlabelled = [job for job in jobset.jobs if not step_of(job) and job.name != LAUNCHER]
    for wanted, candidates, lack in (
        (LAUNCHER, runtime.trainer_jobs, "hostfile"),
        (NODE, unlabelled, "hostfile entry"),
    ):
        if candidates and not jobset.job(wanted):
            name = candidates[0].field["name"]
            yield Finding(
                f"the MPI runtime has no job named {wanted}, so {name.text} gets no {lack} and mpirun reaches no node",
                Label(name, f"should be {wanted}"),
                fix=Fix(f"rename the job to {wanted}", [SetValue(name, wanted)]),
            )
    node = jobset.job(NODE)
    containers = list(node.template["spec"]["containers"]) if node in unlabelled and node else []
    if containers and all(one["name"].text not in (NODE, None) and not _mounts_keys(one) for one in containers):
        name = containers[0]["name"]
        yield Finding(
            "the node job has no container named node, so it gets no ssh key and mpirun cannot log in",
            Label(name, "should be node"),
            fix=Fix("rename the container to node", [SetValue(name, NODE)]),
        )


def _mounts_keys(container: Field) -> bool:
    return container["volumeMounts"].named("mpi-ssh-auth") is not None


@rule(id="mpi-runtime-never-completes", severity=Severity.ERROR, summary="MPI runtime waits for sshd to end")
def mpi_runtime_never_completes(runtime: Runtime) -> Iterator[Finding]:
    """A JobSet succeeds when all of its jobs do, unless its `successPolicy` names the launcher. sshd never exits.

    Source: kubernetes-sigs/jobset pkg/webhooks/jobset_webhook.go@v0.12.0; kubeflow/trainer
    manifests/base/runtimes/deepspeed_distributed.yaml@v2.3.0

    Example:
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: ClusterTrainingRuntime
          metadata: {name: custom}
          spec:
            mlPolicy: {mpi: {}}
            template:
              spec:
        +       successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
                replicatedJobs:
                  - name: node
                    template:
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
                  - name: launcher
                    template:
                      metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
    """
    jobset = runtime.jobset
    if runtime.policy != "mpi" or not jobset.job(LAUNCHER) or not jobset.job(NODE) or not jobset.decides_success(NODE):
        return
    policy = jobset.field["successPolicy"]
    if policy["operator"].text_or("All") == "All" or not jobset.decides_success(LAUNCHER):
        yield Finding(
            "success waits for the node job, whose sshd never exits: a TrainJob never completes and keeps its nodes",
            Label(policy["targetReplicatedJobs"], "the success policy should name only the launcher"),
            fix=Fix(
                "let the launcher decide", [SetValue(policy, {"operator": "All", "targetReplicatedJobs": [LAUNCHER]})]
            ),
        )


@rule(id="mpi-launcher-multiplied", severity=Severity.ERROR, summary="MPI runtime's numNodes counts launchers")
def mpi_launcher_multiplied(runtime: Runtime) -> Iterator[Finding]:
    """A runtime's `numNodes` goes to the job with the trainer label, which with MPI is the launcher.

    Keep it at 1, and set the number of nodes in each TrainJob.

    Source: kubeflow/trainer pkg/runtime/core/trainingruntime.go@v2.3.0

    Example:
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: ClusterTrainingRuntime
          metadata: {name: custom}
          spec:
        -   mlPolicy: {numNodes: 4, mpi: {}}
        +   mlPolicy: {numNodes: 1, mpi: {}}
            template:
              spec:
                successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
                replicatedJobs:
                  - name: node
                    template:
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
                  - name: launcher
                    template:
                      metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
    """
    nodes = runtime.ml_policy["numNodes"]
    if runtime.policy == "mpi" and (nodes.integer or 1) > 1 and runtime.jobset.job(LAUNCHER) in runtime.trainer_jobs:
        yield Finding(
            f"numNodes of an MPI runtime counts launchers, so {nodes.integer} launchers each run mpirun",
            Label(nodes, "set the node count in the TrainJob"),
            fix=Fix("set numNodes to 1", [SetValue(nodes, 1)]),
        )


@rule(id="impossible-mpi-node-count", severity=Severity.WARNING, summary="MPI runtime cannot give this number of nodes")
def impossible_mpi_node_count(job: TrainJob) -> Iterator[Finding]:
    """With `runLauncherAsNode` the launcher is one node, and the node job never drops below one pod.

    So `numNodes: 1` runs two pods. For a single node, use the torch runtime. A runtime that has only a launcher runs
    just one, and the webhook refuses more.

    Source: kubeflow/trainer pkg/runtime/framework/plugins/mpi/mpi.go@v2.3.0,
    https://github.com/kubeflow/trainer/issues/3954

    Example:
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: TrainJob
          metadata: {name: sft}
          spec:
            runtimeRef: {name: deepspeed-distributed}
        -   trainer: {numNodes: 1}
        +   trainer: {numNodes: 2}
    """
    nodes = job.trainer["numNodes"]
    if nodes.integer is None or not job.outline.launcher_is_node:
        return
    if nodes.integer < 2 and job.role(LAUNCHER) and job.role(NODE):
        gpus = f", with {count(job.gpus, 'GPU')}" if job.gpus else ""
        yield Finding(
            f"numNodes is {nodes.integer}, but the launcher and one node pod both run{gpus}",
            Label(nodes, "gives 2 pods"),
            fix=Fix("set numNodes to 2, which is what runs", [SetValue(nodes, 2)], safe=True),
        )
    elif nodes.integer >= 2 and job.outline.jobset.names in ([LAUNCHER], [NODE]):
        message = f"{runtime_name(job)} lacks a launcher or a node job, so Trainer's webhook refuses more than 1 node"
        yield Finding(message, Label(nodes), severity=Severity.ERROR)


@rule(id="image-misses-mpi-nodes", severity=Severity.WARNING, summary="TrainJob's image reaches only the MPI launcher")
def image_misses_mpi_nodes(job: TrainJob) -> Iterator[Finding]:
    """`trainer.image` goes to the trainer job, which with MPI is the launcher. The nodes keep the runtime's image.

    The ranks then run different code. Set the image in a runtime of your own.

    Source: kubeflow/trainer pkg/runtime/framework/plugins/jobset/builder.go@v2.3.0

    Example:
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: ClusterTrainingRuntime
          metadata: {name: custom}
          spec:
            mlPolicy: {mpi: {}}
            template:
              spec:
                successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
                replicatedJobs:
                  - name: node
                    template:
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
                  - name: launcher
                    template:
                      metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
          ---
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: TrainJob
          metadata: {name: sft}
          spec:
            runtimeRef: {name: custom}
        -   trainer: {numNodes: 2, image: "train:2.0"}
        +   trainer: {numNodes: 2}
    """
    image = job.trainer["image"]
    node = job.role(NODE) if job.policy == "mpi" and image.text and job.trainer_role else None
    if not node or node.is_trainer or not node.main_container:
        return
    kept = node.main_container.field["image"]
    if job.shipped or kept.text not in (None, image.text):
        yield Finding(
            f"only the launcher gets this image; the node pods keep {kept.text or 'that of ' + runtime_name(job)}",
            Label(image, "set the image in the runtime"),
            [Label(kept, "the nodes run this")] if kept else [],
        )


@rule(id="gpus-miss-mpi-nodes", severity=Severity.ERROR, summary="TrainJob's GPUs reach only the MPI launcher")
def gpus_miss_mpi_nodes(job: TrainJob) -> Iterator[Finding]:
    """`resourcesPerNode` reaches the MPI node job only with `runLauncherAsNode`, and only from Trainer 2.1.

    Otherwise the launcher holds the GPUs, and the nodes, where the ranks run, get none.

    Source: kubeflow/trainer pkg/runtime/framework/plugins/jobset/builder.go@v2.2.1

    Example:
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: ClusterTrainingRuntime
          metadata: {name: custom}
          spec:
        -   mlPolicy: {mpi: {}}
        +   mlPolicy: {mpi: {runLauncherAsNode: true}}
            template:
              spec:
                successPolicy: {operator: All, targetReplicatedJobs: [launcher]}
                replicatedJobs:
                  - name: node
                    template:
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
                  - name: launcher
                    template:
                      metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
                      spec: {template: {spec: {containers: [{name: node, image: "train:1.0"}]}}}
          ---
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: TrainJob
          metadata: {name: sft}
          spec:
            runtimeRef: {name: custom}
            trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 1}}}
    """
    node = job.role(NODE) if job.policy == "mpi" else None
    if not node or node.takes_resources or node.pod.gpus != 0:
        return
    asked = (amount for name, amount in job.trainer["resourcesPerNode"]["limits"].entries() if is_gpu(name))
    if (gpus := next(asked, None)) and gpus.value not in (0, "0"):
        cause = f"on Trainer {job.release}" if job.release < (2, 1) else "without runLauncherAsNode"
        switch = job.outline.spec["mlPolicy"]["mpi"]["runLauncherAsNode"]
        yield Finding.between(
            f"{cause} only the launcher gets these GPUs, so the ranks on the node pods have none",
            Label(gpus, "set the nodes' resources in the runtime"),
            *([Label(switch, "keeps them from the nodes")] if switch.value is False else []),
            severity=by_runtime(job),
        )
