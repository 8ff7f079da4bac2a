import pytest

from support.linting import fixed, lint, paths
from support.scheduling import (
    GPU,
    batch_job,
    pytorch_job,
    resource,
    task,
    template,
    verdicts,
    volcano_job,
    volcano_queue,
)
from support.tables import table
from trainlint.policies.gangs.capacity import gang_exceeds_queue
from trainlint.policies.gangs.ordering import depends_on_deadlock
from trainlint.policies.gangs.size import gang_exceeds_pods

AFTER = {"name": ["worker"]}
GROUP = {"scheduling.k8s.io/group-name": "bert"}
ONE_GPU = template(gpus=1)


@pytest.mark.parametrize(
    ("min_available", "replicas", "expected"),
    [
        pytest.param(None, [4], [], id="left-out"),
        pytest.param(5, [1, 4], [], id="tasks-add-up"),
        pytest.param("six", [4], [], id="wrong-type-is-the-schemas-finding"),
        pytest.param(6, [1, "${WORKERS}"], [], id="unknown-count"),
        pytest.param(6, [1, 4], ["spec.minAvailable"], id="one-too-many"),
    ],
)
def test_gang_exceeds_pods(min_available, replicas, expected):
    tasks = [task(f"task{index}", count) for index, count in enumerate(replicas)]
    assert paths(volcano_job(*tasks, minAvailable=min_available), gang_exceeds_pods) == expected


def torchrun(nodes):
    return task(replicas=4, pod=template(f"torchrun --nnodes={nodes} train.py"))


@table(
    {
        "independent-pods": (volcano_job(task(replicas=8), minAvailable=1), ""),
        "elastic": (volcano_job(torchrun("2:4"), minAvailable=2), ""),
        "elastic-with-unknown-bounds": (volcano_job(torchrun("$MIN:$MAX"), minAvailable=1), ""),
        "single-node-runs": (volcano_job(torchrun("1"), minAvailable=1), ""),
        "side-task-left-out": (
            volcano_job(
                task("master", 1),
                task(),
                task("eval", 1, template("python eval.py")),
                minAvailable=3,
                plugins={"pytorch": []},
            ),
            "",
        ),
        "elastic-operator": (
            pytorch_job(policy={"minAvailable": 2}, elasticPolicy={"minReplicas": 2, "maxReplicas": 4}),
            "",
        ),
        "below-elastic-bound": (volcano_job(torchrun("3:4"), minAvailable=2), "partial-gang?"),
        "fixed-torchrun": (volcano_job(torchrun("4"), minAvailable=2), "partial-gang?"),
        "by-task-minimum": (volcano_job({**torchrun("4"), "minAvailable": 1}), "partial-gang?"),
        "operator": (pytorch_job(policy={"minAvailable": 2}), "partial-gang?"),
        "operator-too-large": (pytorch_job(policy={"minAvailable": 5}), "gang-exceeds-pods?"),
        "too-large-for-its-scheduler": (
            pytorch_job(policy={"minAvailable": 5}, pod=template(schedulerName="volcano")),
            "gang-exceeds-pods",
        ),
        "task-too-large": (volcano_job(task(minAvailable=3)), "task-minimum-exceeds-replicas"),
    }
)
def test_size(content, expected, targets):
    assert verdicts(content, **targets) == expected


def ordered(gang=None, master=None, worker=None):
    tasks = task("master", 1, dependsOn=AFTER, minAvailable=master), task(replicas=4, minAvailable=worker)
    return volcano_job(*tasks, minAvailable=gang)


@table(
    {
        "gang-of-workers": (ordered(4), "", {"volcano": "1.8"}),
        "zero-minimum": (ordered(master=0), "depends-on-stalls-controller?", {"volcano": "1.6"}),
        "nothing-to-wait-for": (ordered(5, worker=0), ""),
        "zero-minimum-on-1.5": (ordered(master=0), "depends-on-deadlock", {"volcano": "1.5"}),
        "default-gang": (ordered(), "depends-on-deadlock"),
        "whole-gang": (ordered(5), "depends-on-deadlock"),
        "task-minimums-switched-on": (ordered(4, worker=3), "depends-on-deadlock"),
        "too-large-is-one-finding": (ordered(6), "gang-exceeds-pods"),
        "on-itself": (volcano_job(task(dependsOn=AFTER)), "broken-task-dependency"),
        "cycle": (
            volcano_job(task("a", dependsOn=AFTER), task(dependsOn={"name": ["a"]}), task("b")),
            "broken-task-dependency",
        ),
        "twice": (volcano_job(task("a", dependsOn={"name": ["worker"] * 2}), task()), "broken-task-dependency"),
    }
)
def test_ordering(content, expected, targets):
    assert verdicts(content, **targets) == expected


@pytest.mark.parametrize("version", ["1.5", "1.15"])
@pytest.mark.parametrize("job", [ordered(), ordered(4, worker=3), ordered(5, master=0, worker=2)])
def test_the_fix_ends_the_deadlock(job, version):
    assert verdicts(fixed(job, depends_on_deadlock, volcano=version), volcano=version) == ""


def mpi_job(policy):
    roles = {"Launcher": {"replicas": 1, "template": template()}, "Worker": {"replicas": 4, "template": template()}}
    spec = {"launcherCreationPolicy": "WaitForWorkersReady", "runPolicy": {"schedulingPolicy": policy}}
    return resource("kubeflow.org/v2beta1", "MPIJob", "bert", {**spec, "mpiReplicaSpecs": roles})


def operator(*flags):
    return resource("apps/v1", "Deployment", "training-operator", {"template": template(["/manager", *flags])})


@table(
    {
        "launcher-without-gangs": (mpi_job(None), ""),
        "pytorchjob-without-torchrun": (mpi_job({"minAvailable": 4}), ""),
        "same-scheduler": (volcano_job(task(pod=template(schedulerName="volcano"))), ""),
        "renamed-scheduler": (volcano_job(task(pod=template(schedulerName="volcano-gpu"))), ""),
        "operator-fills-it-in": (pytorch_job(policy={"queue": "a"}), ""),
        "operator-with-flag": ([operator("--gang-scheduler-name=volcano"), pytorch_job(policy={"queue": "a"})], ""),
        "launcher-in-gang": (mpi_job({"queue": "a"}), "launcher-waits-in-gang?"),
        "one-task-leaves": (
            volcano_job(task("a"), task(pod=template(schedulerName="other"))),
            "scheduler-splits-gang?",
        ),
        "no-gang-scheduler": (volcano_job(schedulerName="default-scheduler"), "scheduler-splits-gang?"),
        "roles-leave": (
            pytorch_job(pod=template(schedulerName="default-scheduler"), policy={"queue": "a"}),
            "scheduler-splits-gang?",
        ),
        "operator-without-flag": ([operator(), pytorch_job(policy={"queue": "a"})], "scheduling-policy-ignored?"),
        "queue-without-volcano": (
            pytorch_job(pod=template(schedulerName="scheduler-plugins-scheduler"), policy={"queue": "a"}),
            "scheduling-policy-ignored?",
        ),
    }
)
def test_schedulers(content, expected, targets):
    assert verdicts(content, **targets) == expected


def group(members, name="bert", namespace="ml", **spec):
    return resource(
        "scheduling.volcano.sh/v1beta1", "PodGroup", name, {"minMember": members, **spec}, namespace=namespace
    )


MEMBER = batch_job(4, template(gpus=1, annotations=GROUP, schedulerName="volcano"))


@table(
    {
        "matches": ([group(4), MEMBER], ""),
        "members-elsewhere": (group(8), ""),
        "group-from-a-script": ({"job.yaml": MEMBER, "up.sh": "echo '{kind: PodGroup, metadata: {name: bert}}'"}, ""),
        "no-group": (MEMBER, "unknown-pod-group?"),
        "job-name-on-1.5": ([volcano_job(), MEMBER], "", {"volcano": "1.5"}),
        "too-large": ([group(8), MEMBER], "wrong-pod-group-size?"),
        "other-namespace": ([group(8, namespace="dev"), MEMBER], "unknown-pod-group?"),
        "job-name": ([volcano_job(), MEMBER], "unknown-pod-group?"),
        "default-scheduler": (batch_job(pod=template(annotations=GROUP)), "pod-outside-group?"),
        "on-the-workload": (batch_job(annotations=GROUP), "pod-outside-group?"),
        "overwritten": (volcano_job(task(pod=template(annotations=GROUP))), "pod-outside-group?"),
        "above-queue": ([volcano_queue(capability={GPU: 2}), group(4), MEMBER], "pod-group-exceeds-queue"),
    }
)
def test_pod_groups(content, expected, targets):
    assert verdicts(content, **targets) == expected


def capped(job, **capability):
    return [volcano_queue(capability=capability or {GPU: 3}), job]


MIXED = task("master", 1), task(replicas=4, pod=ONE_GPU)


@table(
    {
        "fits": (capped(volcano_job(task(replicas=3, pod=ONE_GPU))), ""),
        "cheapest-pods-fit": (capped(volcano_job(*MIXED, minAvailable=4)), ""),
        "not-named": (capped(volcano_job(*MIXED), cpu=1), ""),
        "zero-cpu-is-unlimited": (
            capped(volcano_job(task(pod=template(container={"resources": {"requests": {"cpu": 4}}}))), cpu=0),
            "",
        ),
        "operator-without-queue": (capped(pytorch_job(pod=ONE_GPU)), ""),
        "two-queues-of-one-name": ([volcano_queue(capability={GPU: 8}), *capped(volcano_job(*MIXED))], ""),
        "whole-gang": (capped(volcano_job(*MIXED)), "gang-exceeds-queue"),
        "task-minimums": (capped(volcano_job({**MIXED[0], "minAvailable": 0}, MIXED[1])), "gang-exceeds-queue"),
        "operator": (capped(pytorch_job(pod=ONE_GPU, policy={"queue": "default"})), "gang-exceeds-queue"),
        "declared": (capped(pytorch_job(policy={"queue": "default", "minResources": {GPU: 4}})), "gang-exceeds-queue"),
        "parent": (
            [volcano_queue("team", parent="default"), *capped(volcano_job(*MIXED, queue="team"))],
            "gang-exceeds-queue",
        ),
        "other-device-on-1.7": (
            capped(volcano_job(*MIXED), **{"amd.com/gpu": 8}),
            "gang-exceeds-queue?",
            {"volcano": "1.7"},
        ),
    }
)
def test_capacity(content, expected, targets):
    assert verdicts(content, **targets) == expected


def test_a_train_job_counts_its_nodes_against_the_queue():
    pods = {
        "name": "node",
        "template": {
            "metadata": {"labels": {"trainer.kubeflow.org/trainjob-ancestor-step": "trainer"}},
            "spec": {"template": template(gpus=1, container={"name": "node"})},
        },
    }
    outline = {
        "mlPolicy": {"torch": {}},
        "podGroupPolicy": {"volcano": {}},
        "template": {"spec": {"replicatedJobs": [pods]}},
    }
    runtime = resource("trainer.kubeflow.org/v1alpha1", "ClusterTrainingRuntime", "gang", outline)
    job = resource(
        "trainer.kubeflow.org/v1alpha1",
        "TrainJob",
        "bert",
        {"runtimeRef": {"name": "gang"}, "trainer": {"numNodes": 4}},
    )
    [found] = lint([runtime, *capped(job)], gang_exceeds_queue)
    assert found.message.startswith("the gang needs 4 of nvidia.com/gpu, but the queue default is capped at 3")


def under_quota(job, hard, namespace="ml", **spec):
    return [job, resource("v1", "ResourceQuota", "team", {"hard": hard, **spec}, namespace=namespace)]


FOUR_GPUS = pytorch_job(pod=template(gpus=1))


@table(
    {
        "fits": (under_quota(FOUR_GPUS, {f"requests.{GPU}": 4, "pods": 4}), ""),
        "other-namespace": (under_quota(FOUR_GPUS, {f"requests.{GPU}": 1}, "web"), ""),
        "scoped": (under_quota(FOUR_GPUS, {"pods": 0}, scopes=["BestEffort"]), ""),
        "pods-take-turns": (under_quota(batch_job(8), {f"requests.{GPU}": 1}), ""),
        "too-few-gpus": (under_quota(FOUR_GPUS, {f"requests.{GPU}": 3}), "job-exceeds-resource-quota?"),
        "too-few-pods": (under_quota(FOUR_GPUS, {"pods": 3}), "job-exceeds-resource-quota?"),
        "not-even-one": (under_quota(batch_job(8), {f"requests.{GPU}": 0}), "job-exceeds-resource-quota?"),
    }
)
def test_resource_quota(content, expected, targets):
    assert verdicts(content, **targets) == expected
