"""The rules for RayJob and RayCluster, and the general ones on these kinds."""

import pytest

from support.linting import lint, viewed
from support.planning import application, manifest
from support.tables import rule_table

QUEUED = {"kueue.x-k8s.io/queue-name": "team"}
AUTOSCALING = {"enableInTreeAutoscaling": True}
V2 = [{"name": "RAY_enable_autoscaler_v2", "value": "1"}]
SELECTED = {"clusterSelector": {"ray.io/cluster": "lab"}, "rayClusterSpec": None}
HEALING = {"automated": {"selfHeal": True}}


def pod(gpus=0, spec=None, **container):
    limits = {"resources": {"limits": {"nvidia.com/gpu": str(gpus), "memory": "8Gi"}}} if gpus else {}
    return {"spec": {"containers": [{"name": "ray", "image": "train:1", **limits, **container}], **(spec or {})}}


def group(name="gpu", params=None, template=None, **keys):
    return {"groupName": name, "replicas": 2, "rayStartParams": params or {}, "template": template or pod(2), **keys}


def nodes(*groups, head=None, params=None, **keys):
    head_group = {"rayStartParams": params or {}, "template": head or pod()}
    return {"headGroupSpec": head_group, "workerGroupSpecs": list(groups or [group()]), **keys}


def cluster(*groups, name="lab", metadata=None, **keys):
    return manifest("ray.io/v1", "RayCluster", name, nodes(*groups, **keys), **(metadata or {}))


def job(on=None, name="tune", labels=None, **keys):
    spec = {"entrypoint": "python tune.py", "shutdownAfterJobFinishes": True, "rayClusterSpec": on or nodes(), **keys}
    spec = {key: value for key, value in spec.items() if value is not None}
    return manifest("ray.io/v1", "RayJob", name, spec, labels=labels or {})


def kept(on=None, **keys):
    return job(on, shutdownAfterJobFinishes=None, **keys)


def delivered(resource, policy=HEALING, **spec):
    app = application(policy=policy)
    app["spec"] |= spec
    return {"app.yaml": app, "jobs/job.yaml": resource}


def strategy(success, failure="DeleteCluster"):
    return {"onSuccess": {"policy": success}, "onFailure": {"policy": failure}}


def deletion_rules(**delays):
    conditions = {policy: {"jobStatus": "SUCCEEDED", "ttlSeconds": delay} for policy, delay in delays.items()}
    return {"deletionRules": [{"policy": policy, "condition": condition} for policy, condition in conditions.items()]}


ENDS = ("SUCCEEDED", "FAILED")


def deleted_at(*statuses):
    conditions = ({"jobStatus" if status in ENDS else "jobDeploymentStatus": status} for status in statuses)
    return {"deletionRules": [{"policy": "DeleteCluster", "condition": condition} for condition in conditions]}


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(job(), id="several-gpus-get-shared-memory-from-kuberay"),
        pytest.param(cluster(group(template=pod(command=["pip install x && true"]))), id="command-goes-to-a-shell"),
        pytest.param(delivered(job(ttlSecondsAfterFinished=60)), id="ttl-deletes-only-the-cluster"),
        pytest.param(job(**SELECTED), id="selected-cluster"),
        pytest.param(job(labels=QUEUED), id="queued"),
        pytest.param(cluster() | {"apiVersion": "ray.io/v1alpha1"}, id="old-api-version"),
        pytest.param(
            {"trainlint.yaml": {"lint": {"policies": {"requireDeadline": True}}}, "lab.yaml": cluster()},
            id="cluster-has-no-deadline",
        ),
    ],
)
def test_valid_workloads_get_no_finding(content):
    assert lint(content) == []


@pytest.mark.parametrize(
    ("workers", "pods"),
    [({}, 3), ({"maxReplicas": 1}, 2), ({"minReplicas": 4}, 5), ({"numOfHosts": 4}, 9), ({"suspend": True}, 1)],
)
def test_counts_pods_as_kuberay_does(workers, pods):
    found = viewed(cluster(group(**workers)))
    assert (found.pod_count, found.gpus) == (pods, 2 * (pods - 1))


test_job_name_too_long = rule_table(
    "job-name-too-long",
    longest_job=(job(name="a" * 47), ""),
    longest_cluster=(cluster(name="a" * 53), ""),
    shortened_by_old_releases=(job(name="a" * 48), "", {"kuberay": "1.3"}),
    job=(job(name="a" * 48), "error metadata.name"),
    cluster=(cluster(name="a" * 54), "error metadata.name"),
)
test_invalid_job_name = rule_table("invalid-job-name", dot=(job(name="llama-3.1"), "error metadata.name"))
test_unknown_field = rule_table(
    "unknown-field",
    in_its_release=(job(backoffLimit=1), "", {"kuberay": "1.2"}),
    too_early=(job(backoffLimit=1), "error spec.backoffLimit", {"kuberay": "1.1"}),
)
test_invalid_ray_group_name = rule_table(
    "invalid-ray-group-name",
    upper_case=(cluster(group("GPU")), ""),
    cut_off_in_the_pods_name=(cluster(group("gpu_a"), name="a" * 48), ""),
    twice=(cluster(group(), group()), "error workerGroupSpecs[1].groupName"),
    underscore=(cluster(group("gpu_a")), "error workerGroupSpecs[0].groupName"),
)
test_ray_replicas_out_of_bounds = rule_table(
    "ray-replicas-out-of-bounds",
    within=(cluster(group(minReplicas=1, maxReplicas=2)), ""),
    raised_by_the_autoscaler=(cluster(group(minReplicas=3), **AUTOSCALING), ""),
    above=(cluster(group(maxReplicas=1)), "warning workerGroupSpecs[0].replicas"),
    below=(cluster(group(minReplicas=3)), "warning workerGroupSpecs[0].replicas"),
    upside_down=(cluster(group(minReplicas=3, maxReplicas=2)), "error workerGroupSpecs[0].maxReplicas"),
)
test_ray_group_never_grows = rule_table(
    "ray-group-never-grows",
    autoscaled=(job(nodes(group(replicas=0, maxReplicas=4), **AUTOSCALING)), ""),
    spare=(job(nodes(group(), group("spare", replicas=0, maxReplicas=4))), ""),
    switched_off=(job(nodes(group(replicas=0))), ""),
    empty=(job(nodes(group(replicas=0, maxReplicas=4))), "warning workerGroupSpecs[0].replicas"),
    cluster_with_a_spare_group=(cluster(group(), group("spare", replicas=0, maxReplicas=4)), ""),
    cluster_without_workers=(cluster(group(replicas=0, maxReplicas=4)), "warning workerGroupSpecs[0].replicas"),
)
test_invalid_ray_autoscaling = rule_table(
    "invalid-ray-autoscaling",
    by_variable=(cluster(group(idleTimeoutSeconds=60), head=pod(env=V2), **AUTOSCALING), ""),
    not_yet_validated=(cluster(head=pod(env=V2)), "", {"kuberay": "1.4"}),
    variable_alone=(cluster(head=pod(env=V2)), "error env[0].value"),
    twice=(cluster(head=pod(env=V2), autoscalerOptions={"version": "v2"}, **AUTOSCALING), "error env[0].name"),
    restarts=(
        cluster(head=pod(spec={"restartPolicy": "Always"}), autoscalerOptions={"version": "v2"}, **AUTOSCALING),
        "error spec.restartPolicy",
    ),
    suspended=(cluster(group(suspend=True), **AUTOSCALING), "error workerGroupSpecs[0].suspend"),
)
REDIS = pod(env=[{"name": "RAY_REDIS_ADDRESS", "value": "redis:6379"}])
test_conflicting_ray_options = rule_table(
    "conflicting-ray-options",
    old_form=(cluster(head=REDIS, metadata={"annotations": {"ray.io/ft-enabled": "true"}}), ""),
    token=(cluster(authOptions={"mode": "token"}, rayVersion="2.52.0"), ""),
    variable_alone=(cluster(head=REDIS), "error env[0].name"),
    both_forms=(cluster(head=REDIS, gcsFaultToleranceOptions={"redisAddress": "redis:6379"}), "error env[0].name"),
    labels=(cluster(params={"labels": "a=b"}), "error rayStartParams.labels"),
    token_on_old_ray=(cluster(authOptions={"mode": "token"}, rayVersion="2.46.0"), "error spec.rayVersion"),
)


def started_by(script, resources):
    head = pod(command=["bash", "-c", script]) | {
        "metadata": {"annotations": {"ray.io/overwrite-container-cmd": "true"}}
    }
    return cluster(params={"resources": resources}, head=head)


START = "$KUBERAY_GEN_RAY_START_CMD"
test_step_after_the_generated_command = rule_table(
    "unreachable-step",
    last=(started_by(f"python prepare.py; {START}", "{}"), ""),
    in_the_background=(started_by(f"{START} & python serve.py", "{}"), ""),
    edited=(started_by("${KUBERAY_GEN_RAY_START_CMD/--block/}; python serve.py", "{}"), ""),
    plain=(started_by(f"{START}; python serve.py", "{}"), "warning containers[0].command[2]"),
    evaluated=(started_by(f'eval "{START}" && python serve.py', "{}"), "warning containers[0].command[2]"),
)


def in_mesh(head, worker):
    content = cluster()
    groups = content["spec"]["headGroupSpec"], *content["spec"]["workerGroupSpecs"]
    for group, inject in zip(groups, (head, worker), strict=True):
        group["template"] = group["template"] | {"metadata": {"labels": {"sidecar.istio.io/inject": inject}}}
    return content


test_cluster_partly_in_a_mesh = rule_table(
    "istio-injects-sidecar",
    all_inside=(in_mesh("true", "true"), ""),
    head_inside=(in_mesh("true", "false"), ""),
    workers_inside=(in_mesh("false", "true"), 'warning labels["sidecar.istio.io/inject"]'),
)

test_invalid_ray_start_param = rule_table(
    "invalid-ray-start-param",
    unfamiliar=(cluster(params={"enable-resource-isolation": "true"}), ""),
    worked_out=(cluster(params={"num-cpus": "`nproc`"}), ""),
    quoted=(cluster(params={"resources": "'{\"a\": 1}'"}), ""),
    escaped=(cluster(params={"resources": '"{\\"a\\": 1}"'}), ""),
    unused=(cluster(params={"num_cpus": "0"}, head=pod(command=["sh", "-c", "ray start --head --block"])), ""),
    evaluated=(started_by('eval "$KUBERAY_GEN_RAY_START_CMD"', """'{"a": 1}'"""), ""),
    one_word=(started_by("$KUBERAY_GEN_RAY_START_CMD", '{"a":1}'), ""),
    split=(started_by("ulimit -n 9; $KUBERAY_GEN_RAY_START_CMD", """'{"a": 1}'"""), "error containers[0].command[2]"),
    dashes=(cluster(params={"--num-cpus": "0"}), "error rayStartParams.--num-cpus"),
    bare_json=(cluster(params={"resources": '{"a": 1}'}), "error rayStartParams.resources"),
)
BEHIND_A_SIDECAR = {"spec": {"containers": [{"name": "logs", "image": "logs:1"}, *pod(1)["spec"]["containers"]]}}


def seeing(devices):
    template = pod(2)
    template["spec"]["containers"][0]["env"] = [{"name": "CUDA_VISIBLE_DEVICES", "value": devices}]
    return template


test_ray_resources_differ = rule_table(
    "ray-resources-differ",
    equal=(cluster(group(params={"num-gpus": "2"})), ""),
    head_takes_no_tasks=(cluster(head=pod(1), params={"num-gpus": "0"}), ""),
    fewer=(cluster(group(params={"num-gpus": "1"})), "warning rayStartParams.num-gpus"),
    none_requested=(cluster(group(params={"num-gpus": "1"}, template=pod())), "warning rayStartParams.num-gpus"),
    second_container=(cluster(group(template=BEHIND_A_SIDECAR)), "warning containers[1].name"),
    all_visible=(cluster(group(template=seeing("0,1"))), ""),
    hidden=(cluster(group(template=seeing("0"))), "warning env[0].value"),
    store=(cluster(group(params={"object-store-memory": "9000000000"})), "warning rayStartParams.object-store-memory"),
)
test_ray_never_starts = rule_table(
    "ray-never-starts",
    own_start=(cluster(head=pod(command=["bash", "-c", "ray start --head\nsleep infinity\n"])), ""),
    line_break=(cluster(head=pod(args=["pip install x\n"])), "error containers[0].args[0]"),
    sleeps=(cluster(head=pod(command=["sleep", "infinity"])), "error containers[0].command[1]"),
    loses_quotes=(cluster(head=pod(command=["bash", "-c", "pip install x"])), "warning containers[0].command[0]"),
)
HEAD = pod(image="rayproject/ray:2.46.0")
test_ray_versions_differ = rule_table(
    "ray-versions-differ",
    variant=(cluster(group(template=pod(image="rayproject/ray-ml:2.46.0.0e19ea-gpu")), head=HEAD), ""),
    own_image=(cluster(group(template=pod(image="team/ray:1.0.0")), head=HEAD), ""),
    default_python=(cluster(group(template=pod(image="rayproject/ray:2.46.0-py39")), head=HEAD), ""),
    unknown_default=(
        cluster(group(template=pod(image="rayproject/ray:2.52.0-py310")), head=pod(image="rayproject/ray:2.52.0")),
        "",
    ),
    not_the_default=(
        cluster(group(template=pod(image="rayproject/ray:2.46.0-py311")), head=HEAD),
        "error containers[0].image",
    ),
    other_python=(
        cluster(group(template=pod(image="rayproject/ray:2.46.0-py311")), head=pod(image="rayproject/ray:2.46.0-py39")),
        "error containers[0].image",
    ),
    older=(cluster(group(template=pod(image="rayproject/ray:2.9.0")), head=HEAD), "error containers[0].image"),
)
test_unresolved_ray_address = rule_table(
    "unresolved-ray-address",
    own=(cluster(group(params={"address": "lab-head-svc:6379"})), ""),
    renamed=(cluster(group(params={"address": "old-head-svc:6379"})), "warning rayStartParams.address"),
)
test_invalid_ray_submission = rule_table(
    "invalid-ray-submission",
    interactive=(job(submissionMode="InteractiveMode", entrypoint=None), ""),
    own_command=(job(entrypoint=None, submitterPodTemplate=pod(spec={"restartPolicy": "Never"}, command=["a"])), ""),
    no_entrypoint=(job(entrypoint=None), "error spec.entrypoint"),
    no_cluster=(job(rayClusterSpec=None), "error spec.rayClusterSpec"),
    mode_too_early=(job(submissionMode="SidecarMode"), "error spec.submissionMode", {"kuberay": "1.4"}),
    selector_key=(job(clusterSelector={"name": "lab"}), "error spec.clusterSelector"),
    selector_retries=(job(**SELECTED, backoffLimit=2), "error spec.backoffLimit"),
    sidecar=(job(submissionMode="SidecarMode", submitterConfig={"backoffLimit": 1}), "error spec.submitterConfig"),
    submitter_restarts=(job(submitterPodTemplate=pod()), "error spec.restartPolicy"),
)
WITH_CODE = pod(
    volumeMounts=[{"name": "code", "mountPath": "/code"}], spec={"volumes": [{"name": "code", "emptyDir": {}}]}
)
IN_THE_HEAD = {"on": nodes(head=WITH_CODE), "runtimeEnvYAML": "working_dir: /code/tune\n"}
test_invalid_ray_runtime_env = rule_table(
    "invalid-ray-runtime-env",
    valid=(job(runtimeEnvYAML="pip: [torch]\nenv_vars: {A: '1'}\n"), ""),
    in_the_image=(job(runtimeEnvYAML="working_dir: /code/tune\n"), ""),
    in_the_submitter_too=(job(**IN_THE_HEAD, submitterPodTemplate=WITH_CODE), ""),
    only_in_the_head=(job(**IN_THE_HEAD), "warning working_dir"),
    no_yaml=(job(runtimeEnvYAML="pip: [torch\n"), "error spec.runtimeEnvYAML"),
    no_map=(job(runtimeEnvYAML="- torch\n"), "error spec.runtimeEnvYAML"),
    typo=(job(runtimeEnvYAML="workingDir: /code\n"), "warning workingDir"),
)
test_ray_entrypoint_splits = rule_table(
    "ray-entrypoint-splits",
    quoted=(job(entrypoint='python -c "import ray; ray.init()"'), ""),
    continued=(job(entrypoint="python tune.py \\\n  --fast\n"), ""),
    over_http=(job(entrypoint="cd a && python b", submissionMode="HTTPMode"), ""),
    no_shell_yet=(job(entrypoint="cd a && python b"), "", {"kuberay": "1.2"}),
    two_lines=(job(entrypoint="pip install x\npython b\n"), "warning spec.entrypoint"),
)
OLD_RAY = {"rayClusterSpec": nodes(rayVersion="2.46.0")}
QUERY = "python a.py --query 'FROM `events`'"
test_ray_entrypoint_loses_quotes = rule_table(
    "ray-entrypoint-loses-quotes",
    unknown_ray=(job(entrypoint=QUERY), ""),
    new_ray=(job(entrypoint=QUERY, rayClusterSpec=nodes(rayVersion="2.57.0")), ""),
    over_http=(job(entrypoint=QUERY, submissionMode="HTTPMode", **OLD_RAY), ""),
    meant_for_a_shell=(job(entrypoint="bash -c 'export PATH=/a:$PATH; python a.py `date` $PATH'", **OLD_RAY), ""),
    backticks=(job(entrypoint=QUERY, **OLD_RAY), "warning spec.entrypoint"),
    own_variable=(job(entrypoint="bash -c 'N=3; python a.py $N'", **OLD_RAY), "warning spec.entrypoint"),
)


@pytest.mark.parametrize(
    ("entrypoint", "expected"),
    [
        ("torchrun --nproc_per_node=1 a.py", []),
        ("python a.py \\\n  --fast\n", []),
        ("bash -lc 'conda activate a && python a.py'", []),
        ("bash -c 'source env.sh && python a.py'", []),
        ("sh -c 'source env.sh && python a.py'", ["bash-syntax-in-sh"]),
        ("bash -c 'pip install trl>=0.9 && python a.py'", ["misread-script-line"]),
        ("python a.py --name 'b", ["unclosed-script"]),
        ("bash -c 'python a.py\n--fast'", ["broken-script-line"]),
        ("torchrun --num_gpus=1 a.py", ["unknown-launcher-flag"]),
        ("torchrun --nnodes=1-2 a.py", ["invalid-launcher-value"]),
        ("accelerate a.py", ["wrong-launcher-program"]),
    ],
)
def test_the_launcher_and_shell_rules_read_the_entrypoint(entrypoint, expected):
    one_pod = {"headGroupSpec": {"rayStartParams": {}, "template": pod(1)}}
    findings = lint(job(entrypoint=entrypoint, rayClusterSpec=one_pod))
    assert [found.rule for found in findings if found.path in ("spec.entrypoint", "")] == expected


test_ray_entrypoint_fits_no_node = rule_table(
    "ray-entrypoint-fits-no-node",
    fits=(job(entrypointNumGpus=2), ""),
    total=(job(entrypointNumGpus=4), "error spec.entrypointNumGpus"),
)
test_missing_ray_cpus = rule_table(
    "missing-ray-cpus",
    fixed_size=(cluster(), ""),
    stated=(
        cluster(group(template=pod(resources={"limits": {"cpu": 4}})), params={"num-cpus": "0"}, **AUTOSCALING),
        "",
    ),
    unstated=(cluster(params={"num-cpus": "0"}, **AUTOSCALING), "warning limits.cpu"),
)
MOVED = {"dashboard-port": "80"}
test_missing_ray_dashboard = rule_table(
    "missing-ray-dashboard",
    named=(job(nodes(head=pod(ports=[{"name": "dashboard", "containerPort": 8265}]))), ""),
    moved=(job(nodes(head=pod(ports=[{"name": "dashboard", "containerPort": 80}]), params=MOVED)), ""),
    moved_alone=(job(nodes(params=MOVED)), "error rayStartParams.dashboard-port"),
    unnamed=(job(nodes(head=pod(ports=[{"containerPort": 8265}]))), "error ports[0].name"),
)
test_ray_cluster_outlives_job = rule_table(
    "ray-cluster-outlives-job",
    selected=(kept(**SELECTED), ""),
    deleted_by_a_rule=(kept(deletionStrategy=deletion_rules(DeleteCluster=0)), ""),
    on_purpose=(job(shutdownAfterJobFinishes=False), "info spec.shutdownAfterJobFinishes"),
    scales_to_zero=(kept(nodes(**AUTOSCALING)), "info spec.shutdownAfterJobFinishes"),
    both_ends=(kept(deletionStrategy=deleted_at(*ENDS)), ""),
    deadline_covered=(kept(deletionStrategy=deleted_at(*ENDS, "Failed"), activeDeadlineSeconds=60), ""),
    failures_are_kept=(kept(deletionStrategy=deleted_at("SUCCEEDED"), activeDeadlineSeconds=60), ""),
    keeps_gpus=(kept(), "warning spec.shutdownAfterJobFinishes"),
    deadline=(kept(deletionStrategy=deleted_at(*ENDS), activeDeadlineSeconds=60), "warning spec.activeDeadlineSeconds"),
    deadline_and_policies=(
        job(deletionStrategy=strategy("DeleteCluster"), preRunningDeadlineSeconds=60),
        "warning spec.preRunningDeadlineSeconds",
    ),
    only_failures=(kept(deletionStrategy=deleted_at("Failed")), "warning deletionStrategy.deletionRules"),
)
test_invalid_ray_cleanup = rule_table(
    "invalid-ray-cleanup",
    in_order=(kept(deletionStrategy=deletion_rules(DeleteWorkers=0, DeleteCluster=60)), ""),
    ttl_ignored=(kept(ttlSecondsAfterFinished=60), "", {"kuberay": "1.3"}),
    suspended=(kept(suspend=True), "error spec.suspend"),
    out_of_order=(
        kept(deletionStrategy=deletion_rules(DeleteWorkers=60, DeleteCluster=0)),
        "error deletionRules[1].policy",
    ),
    rules_and_shutdown=(job(deletionStrategy=deletion_rules(DeleteCluster=0)), "error spec.shutdownAfterJobFinishes"),
    one_outcome=(job(deletionStrategy={"onSuccess": {"policy": "DeleteCluster"}}), "error spec.deletionStrategy"),
    gate=(job(deletionPolicy="DeleteCluster"), "warning spec.deletionPolicy", {"kuberay": "1.4"}),
)
ELASTIC = {"labels": QUEUED, "annotations": {"kueue.x-k8s.io/elastic-job": "true"}}
NO_PARAMS = nodes() | {"headGroupSpec": {"template": pod()}}
test_kueue_rejects_ray = rule_table(
    "kueue-rejects-ray",
    elastic=(cluster(metadata=ELASTIC, **AUTOSCALING), ""),
    too_early=(cluster(metadata=ELASTIC, **AUTOSCALING), "error spec.enableInTreeAutoscaling", {"kueue": "0.13"}),
    autoscales=(cluster(metadata={"labels": QUEUED}, **AUTOSCALING), "error spec.enableInTreeAutoscaling"),
    head=(job(nodes(group("head")), labels=QUEUED), "error workerGroupSpecs[0].groupName"),
    no_params_and_no_queue=(job(NO_PARAMS), ""),
    no_params_and_suspended=(job(NO_PARAMS, labels=QUEUED, suspend=True), ""),
    no_params_for_the_schema=(job(NO_PARAMS, labels=QUEUED), "", {"kuberay": "1.3"}),
    no_params=(job(NO_PARAMS, labels=QUEUED), "error headGroupSpec.rayStartParams"),
)
test_ray_job_deletes_itself = rule_table(
    "ray-job-deletes-itself",
    by_hand=(job(deletionStrategy=strategy("DeleteSelf")), ""),
    next_sync=(delivered(job(deletionStrategy=strategy("DeleteSelf")), {}), "warning onSuccess.policy"),
    at_once=(delivered(job(deletionStrategy=strategy("DeleteSelf"))), "error onSuccess.policy"),
)
IGNORED = [{"group": "ray.io", "kind": "RayCluster", "jqPathExpressions": [".spec.workerGroupSpecs[].replicas"]}]
test_sync_fights_ray_autoscaler = rule_table(
    "sync-fights-ray-autoscaler",
    ignored=(delivered(cluster(**AUTOSCALING), ignoreDifferences=IGNORED), ""),
    no_healing=(delivered(cluster(**AUTOSCALING), {"automated": {}}), ""),
    healed=(delivered(cluster(**AUTOSCALING)), "warning workerGroupSpecs[0].replicas"),
)
SMALL_QUEUE = manifest("scheduling.volcano.sh/v1beta1", "Queue", "small", {"capability": {"nvidia.com/gpu": 2}})


def test_a_gang_must_fit_its_volcano_queue():
    on_volcano = {"labels": {"volcano.sh/queue-name": "small"}}
    assert [found.rule for found in lint([SMALL_QUEUE, cluster(metadata=on_volcano)])] == ["gang-exceeds-queue"]
    assert "gang-exceeds-queue" not in [
        found.rule for found in lint([SMALL_QUEUE, cluster(metadata=on_volcano, **AUTOSCALING)])
    ]


@pytest.mark.parametrize(("most", "found"), [(4, []), (5, ["too-many-gpus"])])
def test_a_teams_limit_counts_what_the_autoscaler_may_add(most, found):
    workers = group(params={"num-cpus": "1"}, maxReplicas=most)
    files = {"lab.yaml": cluster(workers, params={"num-cpus": "0"}, **AUTOSCALING)}
    assert [
        finding.rule for finding in lint(files | {"trainlint.yaml": {"lint": {"policies": {"maxGpus": 8}}}})
    ] == found


def in_order(*images):
    return cluster(head={"spec": {"containers": [{"name": name, "image": image} for name, image in images]}})


RAY_IMAGE = "rayproject/ray:2.46.0"
test_sidecar_before_ray = rule_table(
    "sidecar-before-ray",
    ray_first=(in_order(("main", RAY_IMAGE), ("proxy", "nginx:1.27")), ""),
    own_image_first=(in_order(("main", "train:1"), ("ray-logs", "fluent-bit:3")), ""),
    helper_on_rays_image=(in_order(("ray-head", "train:1"), ("autoscaler", RAY_IMAGE)), ""),
    before_rays_image=(in_order(("logs", "shipper:1"), ("main", RAY_IMAGE)), "warning containers[0].name"),
    known_daemon=(in_order(("proxy", "nginx:1.27"), ("ray-head", "train:1")), "warning containers[0].name"),
)


def told_of_chips(count):
    template = pod(resources={"limits": {"google.com/tpu": 8}})
    return cluster(group(params={"resources": f'"{{\\"TPU\\": {count}}}"'}, template=template))


test_ray_tpu_chips = rule_table(
    "ray-resources-differ",
    equal=(told_of_chips(8), ""),
    fewer=(told_of_chips(4), "warning rayStartParams.resources"),
    more=(told_of_chips(16), "warning rayStartParams.resources"),
)


def requesting_cpus(release, **keys):
    template = pod(image=f"rayproject/ray:{release}", resources={"requests": {"cpu": 2}})
    return cluster(group(template=template), head=template, params={"num-cpus": "0"}, **AUTOSCALING, **keys)


test_ray_cpu_requests = rule_table(
    "missing-ray-cpus",
    read=(requesting_cpus("2.41.0"), ""),
    own_autoscaler=(requesting_cpus("2.40.0", autoscalerOptions={"image": RAY_IMAGE}), ""),
    not_yet_read=(requesting_cpus("2.40.0"), "warning limits.cpu"),
)


def app_named(name):
    return {"metadata": {"labels": {"app.kubernetes.io/name": name}}, **pod()}


HIDDEN = 'error labels["app.kubernetes.io/name"]'
test_ray_head_service_not_found = rule_table(
    "ray-head-service-not-found",
    the_operators_own_value=(cluster(head=app_named("kuberay")), "", {"kuberay": "1.1"}),
    on_a_worker=(cluster(group(template=app_named("lab"))), "", {"kuberay": "1.1"}),
    later_release=(cluster(head=app_named("lab")), "", {"kuberay": "1.2"}),
    cluster=(cluster(head=app_named("lab")), HIDDEN, {"kuberay": "1.1"}),
    job=(job(nodes(head=app_named("lab"))), HIDDEN, {"kuberay": "1.1"}),
)

POD_IP = [{"name": "POD_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}]
AT_THE_ADDRESS = "warning rayStartParams.node-ip-address"


def addressed(address, **container):
    return cluster(group(params={"node-ip-address": address}, template=pod(**container)), head=pod(env=POD_IP))


test_variables_of_ray_start = rule_table(
    "unset-variable",
    set=(addressed("$POD_IP", env=POD_IP), ""),
    exported=(addressed("$POD_IP", args=["export POD_IP=$(hostname -i)"]), ""),
    from_a_secret=(addressed("$POD_IP", envFrom=[{"secretRef": {"name": "all"}}]), ""),
    with_a_default=(addressed("${POD_IP:-0.0.0.0}"), ""),
    a_program=(addressed("$(hostname -i)"), ""),
    in_a_template=(addressed("$POD_IP", image="$IMAGE"), ""),
    only_on_the_head=(addressed("$POD_IP"), AT_THE_ADDRESS),
    in_braces=(addressed("${MY_POD_IP}", env=POD_IP), AT_THE_ADDRESS),
    for_the_kubelet=(addressed("$(POD_IP)"), AT_THE_ADDRESS),
    in_its_own_command=(
        addressed("", command=["bash", "-c", "ray start --block --node-ip-address=$POD_IP"]),
        "warning containers[0].command[2]",
    ),
)
CUDA = "rayproject/ray:2.46.0-gpu"
test_gpus_of_the_host = rule_table(
    "ray-resources-differ",
    told_of_none=(cluster(head=pod(image=CUDA), params={"num-gpus": "0"}), ""),
    masked=(cluster(head=pod(image=CUDA, env=[{"name": "NVIDIA_VISIBLE_DEVICES", "value": "void"}])), ""),
    placed=(cluster(head=pod(image=CUDA, spec={"nodeSelector": {"pool": "cpu"}})), ""),
    tainted=(cluster(group(template=pod(2, {"tolerations": [{"operator": "Exists"}]})), head=pod(image=CUDA)), ""),
    no_gpu_nodes=(cluster(group(template=pod()), head=pod(image=CUDA)), ""),
    head=(cluster(head=pod(image=CUDA)), "info containers[0].image"),
    cpu_group=(cluster(group(), group("cpu", template=pod(image=CUDA))), "info containers[0].image"),
)


def logging_to(path, name="ray-logs", sidecar=None, **keys):
    head = pod(spec={"volumes": [{"name": name, "emptyDir": {}}]})
    ray = head["spec"]["containers"][0]
    ray["volumeMounts"] = [{"name": name, "mountPath": path}] if path else []
    shipper = {"name": "ship", "image": "ship:1", "volumeMounts": [{"name": name, "mountPath": sidecar}]}
    head["spec"]["containers"] += [shipper] if sidecar else []
    return cluster(head=head, **keys)


AT_THE_MOUNT = "warning volumeMounts[0].mountPath"
test_ray_logs_miss_volume = rule_table(
    "ray-logs-miss-volume",
    in_place=(logging_to("/tmp/ray", sidecar="/var/log/ray"), ""),
    above=(logging_to("/tmp"), ""),
    moved=(logging_to("/logs", params={"temp-dir": "/logs/ray"}), ""),
    other_logs=(logging_to("/var/log", "logs"), ""),
    mounted_by_kuberay=(logging_to(None, sidecar="/tmp/ray", **AUTOSCALING), ""),
    elsewhere=(logging_to("/var/log"), AT_THE_MOUNT),
    only_in_the_sidecar=(logging_to(None, "shared", sidecar="/tmp/ray"), AT_THE_MOUNT),
    left_behind=(logging_to("/tmp/ray", params={"temp-dir": "/data"}), AT_THE_MOUNT),
)
ON_SERVER = {"syncOptions": ["ServerSideApply=true"]}
NO_ENV = cluster(head=pod(env=None))
test_null_in_server_side_apply = rule_table(
    "null-in-server-side-apply",
    by_kubectl=(NO_ENV, ""),
    on_the_client=(delivered(NO_ENV), ""),
    replaced=(delivered(NO_ENV, {"syncOptions": ["ServerSideApply=true", "Replace=true"]}), ""),
    empty=(delivered(cluster(head=pod(env=[])), ON_SERVER), ""),
    with_a_default=(delivered(cluster(group(minReplicas=None)), ON_SERVER), ""),
    a_list=(delivered(NO_ENV, ON_SERVER), "warning containers[0].env"),
    a_map=(delivered(cluster(autoscalerOptions=None), ON_SERVER), "warning spec.autoscalerOptions"),
    a_text=(delivered(cluster(head=pod(imagePullPolicy=None)), ON_SERVER), "warning containers[0].imagePullPolicy"),
)
