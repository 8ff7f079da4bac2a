"""How a RayJob's command gets to its cluster."""

import math
import re
import shlex
from collections.abc import Iterator

from trainlint.kinds.kuberay import RayJob, features
from trainlint.kinds.kuberay.job import CLUSTER_LABEL, JOB_MODE
from trainlint.kinds.quantity import parse_quantity
from trainlint.kinds.releases import Version
from trainlint.launch.interpreters import SHELLS
from trainlint.lint import Append, Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.commands import runs_a_script
from trainlint.lint.premises.jobs import submits_variables
from trainlint.policies._fixes import correct_to, remove, set_to
from trainlint.policies._validators.checks import Violation
from trainlint.policies.topics import RAY
from trainlint.source.field import Field
from trainlint.source.loader import load_embedded
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect
from trainlint.util.suggest import misspelt, nearest
from trainlint.util.text import join_words, pluralize

_SUBMITTED_BY_HAND = ("InteractiveMode", "UserMode")
_RUNTIME_KEYS = ("env_vars", "working_dir", "py_modules", "py_executable", "excludes", "image_uri", "container")
_QUOTED_OR_ESCAPED = r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\$\([^()]*\)"""
_SCHEMES = ("https", "http", "s3", "gs", "azure", "abfss", "file", "local", "gcs")
_ARCHIVE = r"\.(?:zip|whl|tar\.gz|tgz)\b|\$"
_DASHBOARD_PORT = 8265
_SET_BY_RAY = "RAY_RUNTIME_ENV_CREATE_WORKING_DIR"
_SUBMITTER_HAS = r"\w*PATH|HOME|HOSTNAME|PWD|USER|PYTHONUNBUFFERED|RAY_DASHBOARD_ADDRESS|RAY_JOB_SUBMISSION_ID"
_VARIABLE = r"\$\{?([A-Za-z_]\w*)"
_KEPT_OR_DOUBLE_QUOTED = r"""'[^']*'|\\.|("(?:[^"\\]|\\.)*")"""


@RAY.rule(id="invalid-ray-submission", severity=Severity.ERROR, summary="RayJob cannot be submitted like this")
def invalid_ray_submission(job: RayJob) -> Iterator[Finding]:
    """A RayJob needs a cluster, a `submissionMode` of its release and, unless it is interactive, an `entrypoint`.
    The CRD checks none of this, nor which fields each mode allows. The submitter runs in a Job, so its template needs
    a `restartPolicy`. A GPU there stays idle, which is a warning.

    Source: ray-project/kuberay ray-operator/controllers/ray/{utils/validation,rayjob_controller}.go@v1.7.0

    Example:
          # base: ray-job
          spec:
        -   submissionMode: HttpMode
        +   submissionMode: HTTPMode
    """
    for violation in (*_cluster(job), *_mode(job)):
        yield violation.finding(job.rejection)
    mode, entrypoint = job.spec["submissionMode"], job.spec["entrypoint"]
    if job.mode and job.mode not in job.known_modes:
        yield Finding(
            f"KubeRay {job.release} has no {job.mode}, so the job is never submitted and its cluster stays up",
            Label(mode, f"use {join_words(job.known_modes, 'or')}"),
            fix=correct_to(mode, misspelt(job.mode, job.known_modes)),
        )
    elif job.mode not in (None, *_SUBMITTED_BY_HAND) and job.spec.is_map and not job.has_own_submit_command:
        has_typo = any(
            nearest(key, ["entrypoint"]) and not key.startswith("entrypoint") for key, _ in job.spec.entries()
        )
        if entrypoint.value in (None, "") and not has_typo:
            yield Finding("the job has no entrypoint, so it fails once its cluster is up", Label(entrypoint))
    retries = job.spec["submitterConfig"]["backoffLimit"]
    if (retries.integer or 0) < 0 and job.mode == JOB_MODE:
        yield Finding("the submitter's Job cannot have a negative backoffLimit, so it is never made", Label(retries))
    if job.submitter and job.submitter.spec.is_map:
        policy = job.submitter.spec["restartPolicy"]
        if policy.value in (None, "", "Always"):
            yield Finding(
                "the submitter's Job needs the restartPolicy Never or OnFailure, so the job is never submitted",
                Label(policy),
                fix=set_to(policy, "Never"),
            )
        gpus = [field for container in job.submitter.containers if container.gpus for field in container.gpu_fields]
        if gpus and job.mode == JOB_MODE and not job.has_own_submit_command:
            message = "the submitter only sends the job and follows its log, so it waits for a GPU and leaves it idle"
            yield Finding(message, Label(gpus[0], "remove it"), severity=Severity.WARNING)


def _cluster(job: RayJob) -> Iterator[Violation]:
    if not job.selector:
        if job.spec.is_map and not any(nearest(key, ["rayClusterSpec"]) for key, _ in job.spec.entries()):
            yield Violation(job.cluster_spec, "the job has neither a rayClusterSpec nor a clusterSelector")
        return
    if job.selector.is_map and not job.selector[CLUSTER_LABEL].value:
        yield Violation(job.selector, f"clusterSelector reads only the key {CLUSTER_LABEL}")
    if job.is_suspended:
        yield Violation(job.spec["suspend"], "a job with a clusterSelector cannot be suspended")
    if (job.spec["backoffLimit"].integer or 0) > 0 and job.has(features.SELECTOR_RETRIES_VALIDATED):
        yield Violation(job.spec["backoffLimit"], "a job with a clusterSelector cannot be retried")


def _mode(job: RayJob) -> Iterator[Violation]:
    retries, deadline = job.spec["backoffLimit"], job.spec["activeDeadlineSeconds"]
    if deadline.integer is not None and deadline.integer <= 0:
        yield Violation(deadline, "activeDeadlineSeconds must be above 0", remove(deadline))
    if (retries.integer or 0) < 0:
        yield Violation(retries, "backoffLimit is negative")
    elif retries.integer and job.mode == "InteractiveMode" and job.has(features.INTERACTIVE_RETRIES_VALIDATED):
        yield Violation(retries, "a job in InteractiveMode cannot be retried", remove(retries))
    if job.mode == "SidecarMode" and job.has(features.SIDECAR_MODE):
        for field in (job.selector, job.spec["submitterPodTemplate"], job.spec["submitterConfig"]):
            if field:
                yield Violation(field, f"SidecarMode takes no {field.key}", against=job.spec["submissionMode"])
        policy = job.cluster_spec.at("headGroupSpec", "template", "spec", "restartPolicy")
        if policy.value in ("Always", "OnFailure"):
            yield Violation(policy, "in SidecarMode the head must not restart", set_to(policy, "Never"))


@RAY.rule(id="invalid-ray-runtime-env", severity=Severity.ERROR, summary="runtimeEnvYAML is not what Ray reads")
def invalid_ray_runtime_env(job: RayJob) -> Iterator[Finding]:
    """`runtimeEnvYAML` is text, so no schema checks it. It must be a YAML map, and Ray takes only strings as the values
    of `env_vars`, only an archive as a remote `working_dir`, and either `pip` or `conda`. Ray passes over a key that it
    does not know, so a typo is a warning. So is an unknown scheme, which a later release may have, and a local path
    on a volume that the submitter lacks.

    Source: ray-project/kuberay ray-operator/controllers/ray/utils/validation.go@v1.7.0; ray-project/ray
    python/ray/_private/runtime_env/validation.py

    Example:
          # base: ray-job
          spec:
            runtimeEnvYAML: |
              env_vars:
        -       EPOCHS: 3
        +       EPOCHS: "3"
    """
    text = job.spec["runtimeEnvYAML"]
    if not text.string:
        return
    try:
        documents = load_embedded(text, Dialect.KUBECTL).documents
    except InputError:
        if text.text:
            yield Finding(f"runtimeEnvYAML is not valid YAML, so {job.rejection}", Label(text))
        return
    for environment in documents[:1]:
        if not environment.is_map and text.text:
            yield Finding(f"runtimeEnvYAML is not a map, so {job.rejection}", Label(text))
        yield from _runtime_mistakes(environment)
        yield from _paths_only_the_head_has(job, environment)


def _paths_only_the_head_has(job: RayJob, environment: Field) -> Iterator[Finding]:
    head = job.head.main_container if job.head else None
    if job.mode != JOB_MODE or job.has_own_submit_command or not head:
        return
    submitters = job.submitter.containers[:1] if job.submitter else []
    for path in (environment["working_dir"], environment["pip"], environment["conda"], *environment["py_modules"]):
        mount = head.mount_above(path.text) if path.text and path.text.startswith("/") else None
        if mount and not any(submitter.mount_above(path.value) for submitter in submitters):
            yield Finding(
                f"the submitter reads {path.value} to send it to the cluster, but has no volume there",
                Label(path, "mount it in the submitterPodTemplate"),
                [Label(mount.field["mountPath"], "only the head's")],
                severity=Severity.WARNING,
            )


def _runtime_mistakes(environment: Field) -> Iterator[Finding]:
    for key, field in environment.entries():
        if key not in _RUNTIME_KEYS and (meant := misspelt(key, _RUNTIME_KEYS)):
            label = Label(field, f"did you mean {meant}?", on_key=True)
            yield Finding(f"Ray does not read {key} in a runtime environment", label, severity=Severity.WARNING)
    rejected = "so Ray rejects the job once its cluster is up"
    if environment["pip"] and environment["conda"]:
        yield Finding(f"pip and conda cannot go together, {rejected}", Label(environment["pip"], on_key=True))
    if environment["env_vars"].is_list:
        yield Finding(f"env_vars is a list and not a map, {rejected}", Label(environment["env_vars"], on_key=True))
    for source in (environment["working_dir"], *environment["py_modules"]):
        if re.match(r"(?:https|s3|gs)://", source.text or "") and not re.search(_ARCHIVE, source.value):
            yield Finding(f"a remote folder must be an archive such as a .zip, {rejected}", Label(source))
        elif (scheme := re.match(r"([a-z+0-9]+)://", source.text or "")) and scheme[1] not in _SCHEMES:
            message = f"Ray fetches nothing from {scheme[0]}, {rejected}"
            yield Finding(message, Label(source, "use https, s3 or gs"), severity=Severity.WARNING)
    for name, value in environment["env_vars"].entries():
        if isinstance(value.value, int | float):
            message = f"the value of {name} is no string, so Ray rejects the job once its cluster is up"
            yield Finding(message, Label(value, "quote it"))


@RAY.rule(id="ray-entrypoint-splits", severity=Severity.WARNING, summary="Part of the entrypoint runs in the submitter")
def ray_entrypoint_splits(job: RayJob) -> Iterator[Finding]:
    """From 1.3 KubeRay pastes the entrypoint into the submitter's shell line, after `ray job submit --`. Only the first
    command goes to the cluster. What follows `&&`, `;` or a line break runs in the submitter, which has neither the
    GPUs nor the volumes, and the job's status is that of the first command.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/job.go@v1.7.0;
    https://github.com/ray-project/kuberay/issues/3802

    Example:
          # base: ray-job
          spec:
        -   entrypoint: cd /code && python tune.py
        +   entrypoint: bash -c 'cd /code && python tune.py'
    """
    entrypoint = job.spec["entrypoint"]
    if job.mode not in (JOB_MODE, "SidecarMode") or job.has_own_submit_command:
        return
    script = (entrypoint.string or "").strip()
    bare = re.sub(_QUOTED_OR_ESCAPED, "", script, flags=re.DOTALL)
    if job.has(features.ENTRYPOINT_IN_SHELL) and re.search(r"(?:&&|[;\n])\s*\S", bare) and "{{" not in script:
        yield Finding(
            "only the first command of the entrypoint goes to the cluster, and the rest runs in the submitter",
            Label(entrypoint, "wrap it in bash -c '...'"),
            fix=Fix("wrap it in a shell", [SetValue(entrypoint, f"bash -c {shlex.quote(script)}")]),
        )


@RAY.rule(
    id="ray-entrypoint-loses-quotes",
    severity=Severity.WARNING,
    summary="A second shell expands what is in single quotes",
    when=runs_a_script,
)
def ray_entrypoint_loses_quotes(job: RayJob) -> Iterator[Finding]:
    """Up to Ray 2.55, `ray job submit` joins its arguments again with double quotes, and a shell on the cluster reads
    that line. It runs what stands in backticks, and expands a variable of a `bash -c` script before the script sets it.
    Put the text into a file, or use `submissionMode: HTTPMode`.

    Source: ray-project/ray python/ray/dashboard/modules/job/cli.py; https://github.com/ray-project/ray/pull/63797,
    https://github.com/ray-project/kuberay/issues/3764

    Example:
          # base: ray-job
          spec:
        -   entrypoint: python tune.py --query 'SELECT * FROM `events`'
        +   entrypoint: python tune.py --query-file events.sql
            rayClusterSpec: {rayVersion: 2.46.0}
    """
    entrypoint, ray = job.spec["entrypoint"], Version.parse(job.cluster_spec["rayVersion"].text or "")
    is_submitted = job.mode in (JOB_MODE, "SidecarMode") and not job.has_own_submit_command
    if not is_submitted or not ray or ray > features.LAST_RAY_WITH_DOUBLE_QUOTES:
        return
    line = (entrypoint.string or "").strip()
    is_script = line.partition(" ")[0].rpartition("/")[2] in SHELLS
    for quoted in (text for text in re.findall(_QUOTED_OR_ESCAPED, line, re.DOTALL) if text.startswith("'")):
        if is_script and (name := _set_and_used(quoted)):
            effect = f"expands ${name} before the script sets it"
        elif not is_script and (found := re.search(r"(?<!\\)`[^`]{1,80}`", quoted)):
            effect = f"runs {found[0]} as a command"
        else:
            continue
        yield Finding(f"Ray {ray} drops the single quotes, so a shell {effect}", Label(entrypoint, "move it to a file"))
        return


def _set_and_used(script: str) -> str | None:
    """Returns a variable that a script sets, not from its own old value, and then reads."""
    for found in re.finditer(r"(?:^'|[;&\n]) *(?:export )?(\w+)=([^;&\n]*)", script[:10_000]):
        use = re.compile(rf"(?<!\\)\$\{{?{found[1]}\b")
        if not use.search(found[2]) and use.search(script, found.end()):
            return found[1]
    return None


@RAY.rule(
    id="ray-submitter-empties-variable",
    severity=Severity.WARNING,
    summary="The submitter's shell expands a variable of the cluster",
    when=submits_variables,
)
def ray_submitter_empties_variable(job: RayJob) -> Iterator[Finding]:
    """From 1.3 KubeRay pastes the entrypoint, and the runtime environment in double quotes, into the submitter's shell
    line. That shell has neither the variables of the cluster's pods, nor `env_vars`, nor Ray's own
    `RAY_RUNTIME_ENV_CREATE_WORKING_DIR`, so it puts nothing in their place. `HTTPMode` uses no such shell.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/job.go@v1.7.0;
    https://github.com/ray-project/ray/issues/59343

    Example:
          # base: ray-job
          spec:
        +   submissionMode: HTTPMode
            runtimeEnvYAML: |
              working_dir: https://example.com/tune.zip
              pip: ["-r ${RAY_RUNTIME_ENV_CREATE_WORKING_DIR}/requirements.txt"]
    """
    if job.mode not in (JOB_MODE, "SidecarMode") or job.has_own_submit_command:
        return
    submitters = job.submitter.containers[:1] if job.submitter else []
    if not job.has(features.ENTRYPOINT_IN_SHELL) or any(submitter.field["envFrom"] for submitter in submitters):
        return
    environment, entrypoint = _environment(job), job.spec["entrypoint"]
    # A variable whose value is a placeholder may be filled in everywhere before the job is applied.
    of_pods = {name for name, entry in job.head_variables.items() if entry["value"].text or entry["valueFrom"]}
    of_job = {name for name, value in environment["env_vars"].entries() if value.text}
    known = {name for submitter in submitters for name in submitter.env}
    lacking = {name for name in {_SET_BY_RAY, *of_pods, *of_job} - known if not re.fullmatch(_SUBMITTER_HAS, name)}
    texts = [(field, field.value) for field in environment.strings(lambda text: "$" in text)]
    for field, text in (*texts, (entrypoint, _expanded_part(entrypoint.string or ""))):
        if name := next((name for name in re.findall(_VARIABLE, text) if name in lacking), None):
            yield Finding(
                f"the submitter's shell has no {name}, and empties it before the cluster sees it",
                Label(field, "escape the $" if field is entrypoint else "set submissionMode to HTTPMode"),
            )


def _environment(job: RayJob) -> Field:
    text = job.spec["runtimeEnvYAML"]
    try:
        documents = load_embedded(text, Dialect.KUBECTL).documents if text.string else []
    except InputError:
        return Field(None)
    return documents[0] if documents else Field(None)


def _expanded_part(line: str) -> str:
    """Returns a shell line without what single quotes or a backslash protect."""
    return re.sub(_KEPT_OR_DOUBLE_QUOTED, lambda found: re.sub(r"\\.", " ", found[1] or " "), line, flags=re.DOTALL)


@RAY.rule(id="ray-entrypoint-fits-no-node", severity=Severity.ERROR, summary="Entrypoint asks for more than a pod has")
def ray_entrypoint_fits_no_node(job: RayJob) -> Iterator[Finding]:
    """`entrypointNumGpus` is reserved for the script itself, on one node. It is not the job's total. The same
    goes for `entrypointNumCpus`. A name in `entrypointResources` that no group offers is a warning.

    Source: ray-project/ray python/ray/dashboard/modules/job/job_manager.py

    Example:
          # base: ray-job
          spec:
        -   entrypointNumGpus: 8
            rayClusterSpec:
              workerGroupSpecs:
                - groupName: gpu
                  replicas: 2
                  rayStartParams: {}
                  template:
                    spec: {containers: [{name: ray, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 4}}}]}
    """
    yield from _too_many_cpus(job)
    yield from _unknown_resources(job)
    asked = job.spec["entrypointNumGpus"]
    if type(asked.value) not in (int, float) or job.selector or not job.roles:
        return
    most = 0
    for group in job.roles:
        container = group.main_container
        is_told_otherwise = group.params["num-gpus"].value not in (None, "0") or group.field["resources"]
        if not container or container.gpus is None or is_told_otherwise or group.has_own_command:
            return
        if not container.gpus and container.may_have_devices:
            return
        most = max(most, container.gpus)
    if asked.value > most:
        yield Finding(
            f"the entrypoint asks for {asked.value} GPUs on one node, but no pod has more than "
            f"{pluralize(most, 'GPU')}, so it never starts",
            Label(asked),
            fix=remove(asked),
        )


def _unknown_resources(job: RayJob) -> Iterator[Finding]:
    """Ray finds some resources by itself, such as `TPU` and `accelerator_type:A100`. Those have capitals or a colon."""
    asked = job.spec["entrypointResources"]
    if not asked.text or job.selector or any(group.has_own_command or group.field["resources"] for group in job.roles):
        return
    offered = " ".join(group.params["resources"].text_or("") or "$" for group in job.roles if group.params["resources"])
    is_overridden = any("RAY_OVERRIDE_RESOURCES" in box.env for pod in job.pods for box in pod.containers)
    for name in () if is_overridden or "$" in offered else re.findall(r'"([a-z][a-z0-9_-]*)"', asked.text):
        if name not in offered and not name.startswith(("neuron", "memory")):
            message = f"no group has {name} in the resources of its rayStartParams, so the entrypoint never starts"
            yield Finding(message, Label(asked), severity=Severity.WARNING)


def _too_many_cpus(job: RayJob) -> Iterator[Finding]:
    asked = job.spec["entrypointNumCpus"]
    if type(asked.value) not in (int, float) or job.selector:
        return
    amounts = []
    for group in job.roles:
        limit = group.pod.spec["containers"][0]["resources"]["limits"]["cpu"]
        is_plain = not group.has_own_command and not group.field["resources"]
        amounts.append(parse_quantity((group.params["num-cpus"] or limit).value) if is_plain else None)
    most = max((math.ceil(amount or 0) for amount in amounts), default=0)
    if amounts and None not in amounts and asked.value > most:
        message = f"the entrypoint asks for {asked.value} CPUs, but no node has more than {most}, so it never starts"
        yield Finding(message, Label(asked), fix=remove(asked))


@RAY.rule(id="missing-ray-dashboard", severity=Severity.ERROR, summary="KubeRay cannot reach the job's dashboard")
def missing_ray_dashboard(job: RayJob) -> Iterator[Finding]:
    """KubeRay submits and watches a job through the port of the head's Service that is named `dashboard`. The Service
    has Ray's usual ports only if the head's container lists none. A `dashboard-port` among the `rayStartParams` must be
    that port, and the dashboard must be on and listen beyond its own pod.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/service.go,
    ray-operator/controllers/ray/utils/util.go@v1.7.0

    Example:
          # base: ray-job at spec.rayClusterSpec.headGroupSpec.template.spec.containers[0]
          ports:
            - {name: gcs, containerPort: 6379}
        +   - {name: dashboard, containerPort: 8265}
    """
    head = job.head
    if job.selector or not head or not head.main_container:
        return
    host, switch = head.params["dashboard-host"], head.params["include-dashboard"]
    is_local = host.value in ("localhost", "127.0.0.1") and len(head.pod.containers) == 1
    if (is_local or (switch.text or "").lower() == "false") and not head.has_own_command:
        place, state = (host, "listens only inside the head's pod") if is_local else (switch, "is off")
        yield Finding(f"the dashboard {state}, so KubeRay cannot submit the job", Label(place), fix=remove(place))
    ports = head.main_container.field["ports"]
    names = [port["name"].text_or("") for port in (*ports, *head.field["headService"]["spec"]["ports"])]
    served, named = head.params["dashboard-port"], ports.named("dashboard")
    expected = named["containerPort"].integer if named else None if names else _DASHBOARD_PORT
    if expected and (served.text or "").isdecimal() and served.value != str(expected) and not head.has_own_command:
        yield Finding(
            f"the dashboard listens on {served.value}, but KubeRay submits the job to port {expected}",
            Label(served, "must be the container's port named dashboard"),
        )
    elif ports[0] and not {"dashboard", None} & set(names):
        usual = next((port for port in ports if port["containerPort"].value == _DASHBOARD_PORT), None)
        added = Append(ports, {"name": "dashboard", "containerPort": _DASHBOARD_PORT})
        yield Finding(
            "the head lists ports but none named dashboard, so the cluster comes up and never gets the job",
            Label(usual["name"] if usual else ports),
            fix=Fix("name the dashboard's port", [SetValue(usual["name"], "dashboard") if usual else added]),
        )
