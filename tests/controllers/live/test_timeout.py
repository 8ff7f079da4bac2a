"""The Training Operator sets no timer for a job's deadline. A generated job must end on time all the same."""

import time

from controllers.harness import jobs
from controllers.harness.cluster import Cluster
from controllers.harness.tenant import Tenant
from support.generating import objects, spec, templates
from trainlint.gen.deadlines import pod_deadline

TIMEOUT = 90  # long enough for all jobs to be quiet by then
JOB = {"framework": "pytorch", "command": "python train.py", "nodes": 2, "gpus": 1, "timeout": f"{TIMEOUT}s"}
TUNE = {"maximize": "accuracy", "trials": 1, "algorithm": "sobol", "collector": "Push"}
TUNE["parameters"] = {"lr": {"min": 0.01, "max": 0.2}}


class Started:
    def __init__(self, cluster, namespace, has_pod_deadlines=True, **keys):
        self.cluster, self.namespace = cluster, namespace
        tenant = Tenant(cluster, namespace, list(objects(spec(**JOB | keys), **cluster.targets).values()))
        tenant.prepare()
        [job] = tenant.documents
        for template in () if has_pod_deadlines else templates(job).values():
            del template["spec"]["activeDeadlineSeconds"]
        self.job = cluster.api.create(job)

    def running(self):
        return self.cluster.kubelet.pods(self.namespace, "Pending", "Running")

    def created(self):
        return len(self.cluster.kubelet.created[self.namespace])

    def status(self):
        return self.cluster.api.get(self.job).get("status", {})

    def has_timed_out(self):
        return "longer than specified deadline" in str(self.status()) and not self.running()

    def suspend(self, is_suspended):
        self.cluster.api.patch(self.job, {"spec": {"runPolicy": {"suspend": is_suspended}}})


def start_each(cluster, frameworks):
    return [
        Started(cluster, f"{framework}-{retries}", framework=framework, retries=retries)
        for framework in frameworks.split()
        for retries in (0, 2)
    ]


def wait_for_timeouts(cluster, started):
    def late():
        return [(job.namespace, job.status()) for job in started if not job.has_timed_out()]

    time.sleep(TIMEOUT)
    cluster.wait_for(lambda: all(job.has_timed_out() for job in started), late, pod_deadline(TIMEOUT))


def test_a_quiet_job_ends_only_with_deadlines_on_its_pods():
    with Cluster("training-operator=1.9", "kueue=0.19") as cluster:
        plain = start_each(cluster, "pytorch tensorflow mpi xgboost paddle jax")
        plain += [Started(cluster, "elastic", elastic=[1, 2]), Started(cluster, "kept", cleanPodPolicy="None")]
        plain += [Started(cluster, "alone", nodes=1), Started(cluster, "queued", queue="research")]
        bare = Started(cluster, "bare", has_pod_deadlines=False)
        paused, evicted = Started(cluster, "paused"), Started(cluster, "evicted")
        preempted = Started(cluster, "preempted", queue="research")
        everything = [*plain, bare, paused, evicted, preempted]
        cluster.wait_for(lambda: all(job.running() for job in everything), "the pods")
        time.sleep(20)
        created = [job.created() for job in plain]

        def admit(is_active):
            [workload] = cluster.api.list("kueue.x-k8s.io/v1beta2", "Workload", "preempted")
            cluster.api.patch(workload, {"spec": {"active": is_active}})

        cluster.kubelet.fail(evicted.running()[-1])
        paused.suspend(True)
        admit(False)
        wait_for_timeouts(cluster, [*plain, evicted])
        assert [job.created() for job in plain] == created, "a pod that failed on its deadline was replaced"
        assert (evicted.created(), len(bare.running()), jobs.ending(cluster.api.get(bare.job))) == (3, 2, None)

        # The clock starts anew for the job, as it does for its new pods.
        assert not paused.running() + preempted.running()
        paused.suspend(False)
        admit(True)
        cluster.wait_for(lambda: len(paused.running() + preempted.running()) == 4, "the jobs to go on")
        wait_for_timeouts(cluster, [paused, preempted])
        assert (paused.created(), preempted.created()) == (4, 4)


def test_a_trial_and_the_jobs_of_an_older_operator_end():
    with Cluster("training-operator=1.8", "katib=0.19") as cluster:
        started = start_each(cluster, "pytorch mxnet mpi")
        search = Started(cluster, "search", tune=TUNE, command="python train.py $(lr)")
        wait_for_timeouts(cluster, started)
        cluster.wait_for(lambda: search.status().get("trialsFailed") == 1, search.status)
        assert not [pod for pod in search.running() if "sobol" not in pod["metadata"]["name"]]
        assert sum("-master-" in name for name in cluster.kubelet.created["search"]) == 1
