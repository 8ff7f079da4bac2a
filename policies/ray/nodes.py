"""How each pod of a Ray cluster starts Ray, and what it tells Ray that it has."""

import json
import re
import shlex
from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.images import ImageName
from trainlint.kinds.kuberay import RayCluster, RayGroup, RayJob, RayWorkload
from trainlint.kinds.kuberay.features import (
    PROBES_BY_RAY_VERSION,
    RAY_AUTOSCALER_READS_REQUESTS,
    RAY_IMAGES_WITH_PYTHON_3_9,
    RAY_WITH_HEALTH_ENDPOINT,
)
from trainlint.kinds.kuberay.group import START_COMMAND, RayNodes
from trainlint.kinds.kubernetes import Service
from trainlint.kinds.pod import SHARED_MEMORY, Container
from trainlint.kinds.quantity import parse_quantity
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.releases import Version
from trainlint.kinds.tpu import TPU_RESOURCE
from trainlint.launch.argv import script_of
from trainlint.launch.daemons import looks_like_daemon, serves_forever
from trainlint.lint import Finding, Fix, Label, Rename, Severity
from trainlint.policies._fixes import correct_to, remove
from trainlint.policies.topics import RAY
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt
from trainlint.util.text import pluralize

_USUAL_PARAMS = (
    "address autoscaling-config block dashboard-agent-grpc-port dashboard-agent-listen-port dashboard-host "
    "dashboard-port disable-usage-stats include-dashboard labels log-color max-worker-port memory metrics-export-port "
    "min-worker-port no-monitor node-ip-address node-manager-port num-cpus num-gpus object-manager-port "
    "object-spilling-directory object-store-memory plasma-directory port ray-client-server-port redis-password "
    "redis-username resources runtime-env-agent-port system-config temp-dir worker-port-list dashboard-grpc-port "
    "enable-object-reconstruction gcs-server-port head include-log-monitor no-redirect-output node-name "
    "plasma-store-socket-name ray-debugger-external raylet-socket-name redis-max-memory redis-shard-ports storage "
    "tracing-startup-hook"
)
_HEAD_ONLY = ("port", "redis-shard-ports", "include-dashboard")
_WHOLE_NUMBERS = ("num-cpus", "num-gpus", "memory", "object-store-memory")
_OWN_PORTS = ("port", "object-manager-port", "node-manager-port", "dashboard-port", "metrics-export-port")
_SHELL_OPTIONS = r"(?:\S*/)?(?:ba)?sh -[a-z]*c[a-z]*(?: --)?"
_RUNS_IT_UNPARSED = rf"(?m)(?:^|[;&]|\bexec) *\$\{{?{START_COMMAND}\b"
_NEEDS_THE_HEAD = r"\bray (?:job submit|status|list)\b|\bserve deploy\b|\bray\.init\(\W*(?:address\W+)?auto\b"
_MAY_GO_ON = r"(?<![&>])&(?![&>])|\|\||--address|\b(?:echo|printf|cat|alias)\b"
"""Signs that the command runs in the background, may fail, asks another cluster or is only written down."""


@RAY.rule(id="invalid-ray-start-param", severity=Severity.ERROR, summary="ray start stops at this parameter")
def invalid_ray_start_param(group: RayGroup) -> Iterator[Finding]:
    """KubeRay writes each entry of `rayStartParams` into a shell line as `--key=value`, with no quotes. `ray start`
    stops at a flag that it lacks, at one of the head's on a worker, at an amount with a unit or a fraction, and at a
    port from 10002 to 19999. The shell takes the quotes off the JSON of `resources`, so that needs a second pair.
    A script that runs `$KUBERAY_GEN_RAY_START_CMD` without `eval` keeps all quotes, and splits the JSON at its blanks.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/pod.go@v1.7.0; ray-project/ray
    python/ray/scripts/scripts.py

    Example:
          # base: ray-cluster at spec.headGroupSpec.rayStartParams
        - num_cpus: "0"
        + num-cpus: "0"
    """
    known, params = _USUAL_PARAMS.split(), group.start_flags
    for key, field in params.entries():
        if key not in known and (meant := misspelt(key, known)):
            yield Finding(
                f"ray start has no flag --{key}, so the {group.name} pods crash at start",
                Label(field, f"did you mean {meant}?", on_key=True),
                fix=None if params[meant] else Fix(f"rename it to {meant}", [Rename(field, meant)]),
            )
    for field, problem in _rejected_values(group, params):
        yield Finding(f"{problem}, so the {group.name} pods crash at start", Label(field))
    text = params["resources"].text
    is_quoted_anew = any(name.endswith(("/tpu", "/neuroncore")) for name in group.pod.requests)
    if variable := _unparsed_start(group):
        if text and re.search(r"""^["']|\s""", text):
            yield Finding(
                f"quotes in a variable do not count, so ray start gets no JSON and the {group.name} pods crash",
                Label(variable, f'write eval "${START_COMMAND}"'),
                [Label(params["resources"], "needs a shell to read it")],
            )
    elif text and "'" not in text and _is_json_map(text) and not is_quoted_anew and not _survives_shell(text):
        yield Finding(
            f"the shell takes the quotes off resources, so ray start gets no JSON and the {group.name} pods crash",
            Label(params["resources"], "needs quotes for the shell"),
            fix=correct_to(params["resources"], f"'{text}'"),
        )


def _unparsed_start(group: RayGroup) -> Field | None:
    """Returns the script that runs the generated command straight from its variable."""
    script = script_of(group.main_container) if group.main_container and group.has_own_command else None
    return script if script and re.search(_RUNS_IT_UNPARSED, script.string or "") else None


def _rejected_values(group: RayGroup, params: Field) -> Iterator[tuple[Field, str]]:
    for key, field in params.entries():
        text = field.text
        if text is None or "$" in text or "`" in text:
            continue
        if key in _HEAD_ONLY and not group.is_head:
            yield field, f"--{key} is only for the head"
        elif key in _WHOLE_NUMBERS and text not in ("true", "false") and not re.fullmatch(r"[\"']?[0-9_]+[\"']?", text):
            yield field, f"--{key} takes a whole number with no unit"
        elif key == "resources" and (own := re.search(r'"(CPU|GPU|memory|object_store_memory)\\?"', text)):
            yield field, f"{own[1]} has a flag of its own and may not be among the resources"
        elif key in _OWN_PORTS and _is_worker_port(params, text):
            yield field, f"the port {text} is among those that Ray keeps for its worker processes"


def _is_worker_port(params: Field, port: str) -> bool:
    texts = (params["min-worker-port"].text_or("10002"), port, params["max-worker-port"].text_or("19999"))
    numbers = [int(text) for text in texts if text and re.fullmatch(r"[1-9][0-9]{0,4}", text)]
    return len(numbers) == 3 and numbers == sorted(numbers) and not params["worker-port-list"]


def _is_json_map(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _survives_shell(text: str) -> bool:
    try:
        return shlex.split(text) == [text]
    except ValueError:
        return False


@RAY.rule(
    id="ray-resources-differ", severity=Severity.WARNING, summary="Ray is told of other resources than the pod has"
)
def ray_resources_differ(group: RayGroup) -> Iterator[Finding]:
    """Ray schedules by what `ray start` is told, and KubeRay takes that from the limits of the pod's first container
    unless `rayStartParams` says otherwise. With too many GPUs, tasks get devices that do not exist. With too few, or
    with the GPUs on a later container, they stay idle while tasks wait. The same goes for `TPU` in `resources`. An
    object store needs room in the memory limit and in `/dev/shm`, and `CUDA_VISIBLE_DEVICES` must show all GPUs that
    Ray is told of.

    With neither, Ray counts the GPUs that it sees. Its CUDA images show all those of the node, where NVIDIA's runtime
    is the default. That is advice, for a pod without GPUs if nothing suggests that it stays off the GPU nodes.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/pod.go@v1.7.0

    Example:
          # base: ray-cluster at spec.workerGroupSpecs[0]
        - rayStartParams: {num-gpus: "8"}
        + rayStartParams: {num-gpus: "4"}
          template:
            spec: {containers: [{name: ray, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 4}}}]}
    """
    if (container := group.main_container) is None:
        return
    params = group.start_flags
    told, gpus = params["num-gpus"], container.gpus
    number = int(told.value) if re.fullmatch(r"[0-9]{1,6}", told.text or "") else None
    if number is not None and gpus is not None and number != gpus:
        is_hidden_on_purpose = group.is_head and number == 0
        may_have_more = number > gpus and (container.may_see_all_gpus or (not gpus and container.may_have_devices))
        if not is_hidden_on_purpose and not may_have_more:
            effect = "tasks get GPUs that do not exist" if number > gpus else "the rest stay idle"
            yield Finding.between(
                f"Ray is told of {pluralize(number, 'GPU')}, but each {group.name} pod has {gpus}, so {effect}",
                Label(told),
                *(Label(field, "the container's GPUs") for field in container.gpu_fields),
                fix=remove(told) if gpus else None,
            )
    elif gpus == 0 and not group.has_own_command:
        for other in group.pod.containers[1:]:
            if other.gpus and not other.argv:
                yield Finding(
                    f"KubeRay starts Ray in the first container, {container.name}, so Ray gets no GPU of {other.name}",
                    Label(other.field["name"], "make it the first container"),
                )
    if not told and gpus == 0 and _sees_host_gpus(group, container):
        yield Finding(
            f"on a GPU node this image shows Ray all GPUs, so the {group.name} pods offer those of other pods",
            Label(container.field["image"], 'set num-gpus: "0" in rayStartParams'),
            severity=Severity.INFO,
        )
    mask = container.env["CUDA_VISIBLE_DEVICES"]["value"] if "CUDA_VISIBLE_DEVICES" in container.env else None
    visible = len(mask.value.split(",")) if mask and re.fullmatch(r"[0-9,]+", mask.text or "") else None
    offered = gpus if number is None else number
    if mask and visible and offered and visible < offered and not group.has_own_command:
        yield Finding(f"Ray is told of {offered} GPUs and sees only {visible}, so ray start fails", Label(mask))
    yield from _wrong_chips(group, params["resources"])
    store, limit = params["object-store-memory"], container.field["resources"]["limits"]["memory"]
    size, room = parse_quantity(store.text), parse_quantity(limit.value)
    if size and room and size >= room:
        message = f"the object store alone fills the memory limit of {limit.value}, so Ray fails to start or is killed"
        yield Finding.between(message, Label(store), Label(limit, "the limit"))
    elif size and (shm := _shm_below(container, size)) and not params["plasma-directory"]:
        message = f"the object store does not fit into {SHARED_MEMORY}, so Ray fails to start or keeps it on the disk"
        yield Finding.between(message, Label(shm, "too small"), Label(store))


def _shm_below(container: Container, size: Decimal) -> Field | None:
    limits = (mount.volume["emptyDir"]["sizeLimit"] for mount in container.mounts if mount.path == SHARED_MEMORY)
    return next((limit for limit in limits if 0 < (parse_quantity(limit.value) or 0) < size), None)


def _sees_host_gpus(group: RayGroup, container: Container) -> bool:
    if not re.search(r"\brayproject/[\w-]+:.*\b(?:gpu|cu[0-9]+)\b", container.field["image"].text or ""):
        return False
    is_masked = any(name.endswith("_VISIBLE_DEVICES") for name in container.env) or container.field["envFrom"]
    if is_masked or group.has_own_command or group.field["resources"] or group.pod.gpus != 0:
        return False
    keys = ("nodeSelector", "affinity", "tolerations", "runtimeClassName", "nodeName")
    is_placed = any(pod.spec[key].value for pod in group.job.pods for key in keys)
    return not is_placed and not kueue_queue_of(group.job) and any(pod.gpus for pod in group.job.pods)


def _wrong_chips(group: RayGroup, resources: Field) -> Iterator[Finding]:
    told = re.search(r"\"TPU\\?\": *([0-9]{1,6})(?![0-9.])", resources.text or "")
    chips = group.pod.requests.get(TPU_RESOURCE)
    if told and chips and int(told[1]) != chips:
        effect = "tasks get chips that do not exist" if int(told[1]) > chips else "the rest stay idle"
        yield Finding.between(
            f"Ray is told of {pluralize(int(told[1]), 'TPU chip')}, but each {group.name} pod has {chips}, so {effect}",
            Label(resources),
            *(Label(field, "the pod's chips") for field in group.pod.request_fields(TPU_RESOURCE)),
        )


@RAY.rule(
    id="sidecar-before-ray",
    severity=Severity.WARNING,
    summary="KubeRay starts Ray in a sidecar",
    silences=("ray-node-too-small",),
    affects="spec",
)
def sidecar_before_ray(group: RayGroup) -> Iterator[Finding]:
    """KubeRay puts `ray start` into a pod's first container, whatever its name and image. A sidecar in that place has
    no Ray and crashes, and the container that was meant for Ray runs its image's entry point.

    Source: https://github.com/ray-project/kuberay/pull/1379

    Example:
          # base: ray-cluster at spec.headGroupSpec.template.spec
        - containers: [{name: proxy, image: "nginx:1.27"}, {name: ray, image: "train:1.0"}]
        + containers: [{name: ray, image: "train:1.0"}, {name: proxy, image: "nginx:1.27"}]
    """
    first = group.main_container
    if first is None or group.has_own_command or group.pod.gpus:  # ray-resources-differ follows the GPUs
        return
    image = first.field["image"].text
    if not image or _names_ray(first, "image") or _names_ray(first, "name"):
        return
    for other in group.pod.containers[1:]:
        is_meant = _names_ray(other, "image") or (_names_ray(other, "name") and looks_like_daemon(first))
        if is_meant and not other.argv and other.field["image"].text != image:
            yield Finding(
                f"KubeRay starts Ray in the first container, {first.name}, and not in {other.name}",
                Label(first.field["name"], f"move it after {other.name}"),
                [Label(other.field["name"], "meant for Ray")],
            )
            return


def _names_ray(container: Container, key: str) -> bool:
    name = (container.field[key].text or "").rpartition("/")[2]
    return re.search(r"\bray\b", name) is not None


@RAY.rule(id="ray-never-starts", severity=Severity.ERROR, summary="Container's command keeps Ray from starting")
def ray_never_starts(group: RayGroup) -> Iterator[Finding]:
    """KubeRay joins the `command` and `args` of the first container with spaces, and appends `&& ray start`. A command
    that never ends keeps Ray from starting, and after a final line break or `;` the `&&` is a syntax error. A script
    behind `bash -c` loses its quotes, so its first command runs without arguments, which is a warning. So is a command
    of the head that connects to Ray, such as `ray job submit`: it runs before Ray is up.

    The annotation `ray.io/overwrite-container-cmd: "true"` leaves the command alone, which must then start Ray.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/pod.go@v1.7.0

    Example:
          # base: ray-cluster at spec.headGroupSpec.template.spec.containers[0]
        - args: ["pip install lightgbm;"]
        + args: ["pip install lightgbm"]
    """
    container = group.main_container
    if not container or not container.argv or group.has_own_command or START_COMMAND in container.command_line:
        return
    last, words = container.argv[-1], [word.string or "" for word in container.argv]
    line = container.command_line
    if words[-1].rstrip(" ").endswith(("\n", ";")) and not words[-1].rstrip().endswith(("\\", "\\;")):
        yield Finding(
            "KubeRay appends `&& ray start` after the end of this script, which is a syntax error, so Ray never starts",
            Label(last, "must not end in a line break or ;"),
        )
    elif serves_forever(container):
        yield Finding("KubeRay starts Ray after this command, which never ends", Label(last, "never ends"))
    elif group.is_head and re.search(_NEEDS_THE_HEAD, line) and not re.search(_MAY_GO_ON, line):
        yield Finding(
            "KubeRay starts Ray after this command, so it finds no cluster to connect to",
            Label(last, "submit it as a RayJob instead"),
            severity=Severity.WARNING,
        )
    elif re.fullmatch(_SHELL_OPTIONS, " ".join(words[:-1])) and re.match(r"[\w./-]+ +[\w./-]", words[-1]):
        yield Finding(
            f"KubeRay joins these words without quotes, so {words[-1].split()[0]} runs without its arguments",
            Label(container.argv[0], "leave the shell out: KubeRay adds one"),
            severity=Severity.WARNING,
        )


@RAY.rule(id="ray-versions-differ", severity=Severity.ERROR, summary="Workers run another release of Ray than the head")
def ray_versions_differ(workload: RayWorkload) -> Iterator[Finding]:
    """A node joins only a head with the same releases of Ray and of Python. They are read from the tags of the
    `rayproject` images. From Ray 2.11 to 2.48, a tag that names no Python has 3.9.

    From KubeRay 1.6, a `rayVersion` of 2.53 or later also picks probes that an older Ray does not answer.

    Source: ray-project/ray python/ray/_private/utils.py, check_version_info

    Example:
          # base: ray-cluster
          spec:
            headGroupSpec:
              template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.46.0"}]}}
            workerGroupSpecs:
              - groupName: gpu
                replicas: 2
                rayStartParams: {}
        -       template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.44.1-gpu"}]}}
        +       template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.46.0-gpu"}]}}
    """
    head = _ray_image(workload.head) if workload.head else None
    stated = workload.cluster_spec["rayVersion"]
    if head and workload.head and workload.has(PROBES_BY_RAY_VERSION):
        actual, told = Version.parse(head[1]), Version.parse(stated.text or "")
        has_own_probe = workload.head.pod.spec["containers"][0]["readinessProbe"]
        if actual and told and actual < RAY_WITH_HEALTH_ENDPOINT <= told and not has_own_probe:
            yield Finding.between(
                f"KubeRay probes the pods as Ray {stated.text}, but they run {head[1]}, so they never become ready",
                Label(stated),
                Label(head[0], "the head's image"),
                fix=correct_to(stated, head[1]),
                severity=Severity.WARNING,
            )
    for group in workload.workers:
        own = _ray_image(group)
        if not head or not own:
            continue
        for program, mine, theirs in (("Ray", own[1], head[1]), ("Python", _python_of(*own), _python_of(*head))):
            if mine and theirs and mine != theirs:
                yield Finding.between(
                    f"the group {group.name} runs {program} {mine} and the head runs {theirs}, "
                    "so the workers cannot join",
                    Label(own[0]),
                    Label(head[0], "the head's image"),
                )
                break


def _python_of(image: Field, ray: str) -> str | None:
    if named := re.search(r"-py3([0-9]+)", image.value):
        return f"3.{named[1]}"
    first, last = RAY_IMAGES_WITH_PYTHON_3_9
    is_default = re.search(r"/ray(?:-ml)?:", image.value) and first <= (Version.parse(ray) or ()) <= last
    return "3.9" if is_default else None


def _ray_image(group: RayGroup) -> tuple[Field, str] | None:
    """Returns the image and its release of Ray, unless a command may install another."""
    container = group.main_container
    if container is None or "install" in container.command_line:
        return None
    image = ImageName.parse(container.field["image"].text or "")
    release = re.match(r"[0-9]{1,6}\.[0-9]{1,6}\.[0-9]+", image.tag)
    return (container.field["image"], release[0]) if release and "/rayproject/" in f"/{image.repository}" else None


@RAY.rule(
    id="unresolved-ray-address", severity=Severity.WARNING, summary="Workers look for the head of another cluster"
)
def unresolved_ray_address(workload: RayWorkload) -> Iterator[Finding]:
    """The head's Service is `<name>-head-svc`. An `address` that is written out goes stale when the cluster is
    renamed, as by a kustomize prefix. Without it, KubeRay passes the right one.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/pod.go,
    ray-operator/controllers/ray/utils/util.go@v1.7.0

    Example:
          # base: ray-cluster
          metadata: {name: prod-lab}
          spec:
            workerGroupSpecs:
              - groupName: gpu
                replicas: 2
        -       rayStartParams: {address: "lab-head-svc:6379"}
        +       rayStartParams: {}
                template: {spec: {containers: [{name: ray, image: "train:1.0"}]}}
    """
    if not workload.name or not workload.head or workload.head.field["headService"]["metadata"]["name"]:
        return
    for group in workload.workers:
        address = group.start_flags["address"]
        found = re.fullmatch(r"(([-a-z0-9]+)-head-svc)(?::[0-9]+)?", address.text or "")
        if not found or found[2] == workload.name or workload.cluster.find(Service, found[1], workload.namespace):
            continue
        if not any(workload.cluster.find(kind, found[2], workload.namespace) for kind in (RayCluster, RayJob)):
            yield Finding(
                f"the head's Service is {workload.name}-head-svc, so the workers wait for {found[1]} in vain",
                Label(address),
                fix=remove(address),
            )


@RAY.rule(id="missing-ray-cpus", severity=Severity.WARNING, summary="Autoscaler cannot tell how large a node is")
def missing_ray_cpus(group: RayGroup) -> Iterator[Finding]:
    """The autoscaler reads each group's CPUs from the RayCluster, and crashes if it finds none. A LimitRange does not
    help, as it changes only the pods. Before Ray 2.41 a request does not count either.

    Source: https://github.com/ray-project/kuberay/issues/1943; ray-project/ray
    python/ray/autoscaler/_private/kuberay/autoscaling_config.py

    Example:
          # base: ray-job at spec.rayClusterSpec
          enableInTreeAutoscaling: true
          headGroupSpec:
        -   rayStartParams: {}
        +   rayStartParams: {num-cpus: "0"}
    """
    container = group.main_container
    if group.job.autoscaling.value is not True or not container or group.params["num-cpus"] or group.field["resources"]:
        return
    resources = container.field["resources"]
    is_unknown = any(field.string for field in (group.params, resources, resources["limits"], resources["requests"]))
    has_cpus = resources["limits"]["cpu"] or ("cpu" in container.requests and not _reads_only_limits(group.job))
    if not has_cpus and not is_unknown:
        yield Finding(
            f"the {group.name} group has neither num-cpus nor a CPU limit, so the autoscaler crashes",
            Label(resources["limits"]["cpu"], "set a CPU limit"),
        )


def _reads_only_limits(nodes: RayNodes) -> bool:
    """The autoscaler runs the head's image, unless `autoscalerOptions` names another."""
    head = next((group for group in nodes.roles if isinstance(group, RayGroup) and group.is_head), None)
    if head is None or (head.field.parent and head.field.parent["autoscalerOptions"]["image"]):
        return False
    image = _ray_image(head)
    return image is not None and Version(*map(int, image[1].split(".")[:2])) < RAY_AUTOSCALER_READS_REQUESTS
