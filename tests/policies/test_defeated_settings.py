"""Tables for the rules on settings that another setting, or a controller's own step, defeats."""

import json

from support.tables import rule_table
from trainlint.lint.examples import filled_in


def based(base, **fields):
    return filled_in(f"# base: {base}\n" + "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items()))


def ray_job(head_env=(), **spec):
    head = {"template": {"spec": {"containers": [{"env": list(head_env)}]}}}
    return based("ray-job", spec={"rayClusterSpec": {"headGroupSpec": head}, **spec})


OUT = [{"name": "OUT", "value": "/out"}]
REQUIREMENTS = 'pip: ["-r ${RAY_RUNTIME_ENV_CREATE_WORKING_DIR}/requirements.txt"]'
USES_OUT = "python tune.py --out $OUT"
SUBMITTER = {"spec": {"restartPolicy": "Never", "containers": [{"name": "submit", "image": "ray:1.0", "env": OUT}]}}
test_ray_submitter_empties_variable = rule_table(
    "ray-submitter-empties-variable",
    no_shell=(ray_job(runtimeEnvYAML=REQUIREMENTS, submissionMode="HTTPMode"), ""),
    no_shell_yet=(ray_job(runtimeEnvYAML=REQUIREMENTS), "", {"kuberay": "1.2"}),
    may_be_the_images=(ray_job(entrypoint=USES_OUT), ""),
    filled_in_before=(ray_job([{"name": "OUT", "value": "${OUT}"}], entrypoint=USES_OUT), ""),
    single_quotes=(ray_job(OUT, entrypoint=f"bash -c '{USES_OUT}'"), ""),
    escaped=(ray_job(OUT, entrypoint='python tune.py --out "\\$OUT"'), ""),
    submitter_has_it=(ray_job(OUT, entrypoint=USES_OUT, submitterPodTemplate=SUBMITTER), ""),
    of_ray=(ray_job(runtimeEnvYAML=REQUIREMENTS), "warning pip[0]"),
    of_the_head=(ray_job(OUT, entrypoint=USES_OUT), "warning spec.entrypoint"),
    single_within_double_quotes=(ray_job(OUT, entrypoint="python -c \"open('$OUT')\""), "warning spec.entrypoint"),
    of_env_vars=(ray_job(entrypoint=USES_OUT, runtimeEnvYAML="env_vars: {OUT: /out}"), "warning spec.entrypoint"),
)

RULES = {"deletionRules": [{"policy": "DeleteSelf", "condition": {"jobStatus": "SUCCEEDED"}}]}
DELETES = ray_job(shutdownAfterJobFinishes=False, deletionStrategy=RULES)
GATE = "featureGates:\n  - name: RayJobDeletionPolicy\n    enabled: true\n"
test_deletion_gate = rule_table(
    "invalid-ray-cleanup",
    switched_on=({"job.yaml": DELETES, "values.yaml": GATE}, "", {"kuberay": "1.5"}),
    off=(DELETES, "warning deletionRules[0].policy", {"kuberay": "1.5"}),
)

NONE_UNAVAILABLE = {"rollingUpdateConfiguration": {"maxSurge": 1, "maxUnavailable": 0}}
SURGING = based("leader-worker-set", spec={"rolloutStrategy": NONE_UNAVAILABLE})
UNDER_VOLCANO = DELETES.replace("metadata:\n", "metadata:\n  labels: {volcano.sh/queue-name: team}\n", 1)
test_defects_with_a_way_out = rule_table(
    "known-defect",
    job_deletes_itself=(UNDER_VOLCANO, "", {"kuberay": "1.5"}),
    job_stays=(
        UNDER_VOLCANO.replace("DeleteSelf", "DeleteCluster"),
        'warning labels["volcano.sh/queue-name"]',
        {"kuberay": "1.5"},
    ),
    older_kubernetes=(SURGING, "", {"lws": "0.8", "kubernetes": "1.34"}),
    newer_kubernetes=(SURGING, "warning rollingUpdateConfiguration.maxUnavailable", {"lws": "0.8"}),
)


def on_failure(action, evicted="RestartJob", **more):
    policies = [{"event": "PodFailed", "action": action, **more}, {"event": "PodEvicted", "action": evicted}]
    return based("volcano-job", spec={"policies": policies})


test_eviction_ends_job = rule_table(
    "ineffective-lifecycle-policy",
    both_restart=(on_failure("RestartJob"), ""),
    both_end=(on_failure("TerminateJob", "AbortJob"), ""),
    failure_waits=(on_failure("TerminateJob", timeout="5m"), ""),
    older_kubelet=(on_failure("TerminateJob"), "", {"kubernetes": "1.26"}),
    failure_comes_first=(on_failure("TerminateJob"), "warning policies[0].action"),
)


def preempting(tiers, actions="allocate, preempt, backfill", urgent="urgent", **routine):
    config = json.dumps({"actions": actions, "tiers": [{"plugins": plugins} for plugins in tiers]})
    documents = (
        based("config-map", data={"volcano-scheduler.conf": config}),
        based("volcano-job", spec={"priorityClassName": "routine", **routine}),
        based("volcano-job", metadata={"name": "hotfix"}, spec={"priorityClassName": urgent}),
    )
    return "---\n".join(documents)


PRIORITY, GANG = {"name": "priority"}, {"name": "gang"}
test_gang_vetoes_preemption = rule_table(
    "gang-vetoes-preemption",
    no_preemption=(preempting([[PRIORITY, GANG]], "allocate, backfill"), ""),
    gang_abstains=(preempting([[PRIORITY, GANG | {"enablePreemptable": False}]]), ""),
    priority_decides_first=(preempting([[PRIORITY], [GANG]]), ""),
    next_tier_decides=(preempting([[PRIORITY, GANG], [{"name": "drf"}]]), ""),
    spare_pods=(preempting([[PRIORITY, GANG]], minAvailable=2), ""),
    one_priority=(preempting([[PRIORITY, GANG]], urgent="routine"), ""),
    vetoed=(preempting([[PRIORITY, GANG], [{"name": "predicates"}]]), "warning plugins[1].name"),
)

POOL, MACHINE = "cloud.google.com/gke-nodepool", "node.kubernetes.io/instance-type"
TPUS = {"cloud.google.com/gke-tpu-accelerator": "tpu-v5p-slice"}


def tied(leader, workers, domain=POOL, **subgroups):
    def pod(selector):
        return {"spec": {"nodeSelector": selector, "containers": [{"name": "main", "image": "train:1.0"}]}}

    key = f"leaderworkerset.sigs.k8s.io/{'subgroup-' if subgroups else ''}exclusive-topology"
    template = {"size": 5, "leaderTemplate": pod(leader), "workerTemplate": pod(workers)}
    template |= {"subGroupPolicy": subgroups} if subgroups else {}
    return based("leader-worker-set", metadata={"annotations": {key: domain}}, spec={"leaderWorkerTemplate": template})


CPUS = {MACHINE: "n2-standard-16"}
test_lws_leader_on_other_nodes = rule_table(
    "lws-leader-on-other-nodes",
    leader_selects_nothing=(tied({}, TPUS), ""),
    tpu_machine=(tied({MACHINE: "ct5p-hightpu-4t"}, TPUS), ""),
    a_zone_has_both=(tied(CPUS, TPUS, "topology.kubernetes.io/zone"), ""),
    leader_excluded=(tied(CPUS, TPUS, subGroupSize=2, subGroupPolicyType="LeaderExcluded"), ""),
    subgroup=(tied(CPUS, TPUS, subGroupSize=2), "warning leaderWorkerTemplate.subGroupPolicy"),
    group=(
        tied(CPUS, {MACHINE: "a3-highgpu-8g"}),
        'warning annotations["leaderworkerset.sigs.k8s.io/exclusive-topology"]',
    ),
)


def unmanaged(base="jobset", frameworks=("batch/job", "jobset.x-k8s.io/jobset")):
    config = {"kind": "Configuration", "manageJobsWithoutQueueName": True, "integrations": {"frameworks": frameworks}}
    data = {"controller_manager_config.yaml": json.dumps(config)}
    config_map = based("config-map", metadata={"name": "kueue-manager-config"}, data=data)
    return f"{config_map}---\n{based(base, metadata={'namespace': 'kube-system'})}"


test_children_in_an_excluded_namespace = rule_table(
    "job-held-without-queue",
    fixed=(unmanaged(), "", {"kueue": "0.13"}),
    plain_job=(unmanaged("batch-job"), "", {"kueue": "0.12"}),
    jobs_are_not_managed=(unmanaged(frameworks=["jobset.x-k8s.io/jobset"]), "", {"kueue": "0.12"}),
    jobset=(unmanaged(), "warning ", {"kueue": "0.12"}),
)
