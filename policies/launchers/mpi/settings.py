"""The ports, files and parameters with which mpirun starts its ranks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from trainlint.kinds.job import Job, Role
from trainlint.kinds.mpi import MPIJobV2
from trainlint.launch.argv import main_commands
from trainlint.launch.command import Command
from trainlint.launch.daemons import only_waits, sshd_in
from trainlint.launch.hosts import Dead, Target, resolve
from trainlint.launch.launchers import Horovodrun, Launch, Mpirun, launches
from trainlint.launch.launchers.base import names
from trainlint.launch.model import hosts_of, ssh_hosts_of
from trainlint.launch.mounts import Files, absolute
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import may_use_mpi
from trainlint.policies._words import label
from trainlint.policies.launchers._jobs import lacks_flags
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.words import Word

_SSH_PORT = r"(?i)(?<![\w-])(?:-p ?|(?:-o ?|--ssh[-_])?port[ =]+)([0-9]+)"
_CODE_FOLDER = r"code|src|scripts|app|repo|project"
_NODE_INTERFACE = r"(?:en[opsx]|bond|ib)[0-9]\w*"
_WITHIN_A_NODE = names(
    "self sm shm mm vader smcuda posix sysv cma knem xpmem cuda cuda_copy cuda_ipc gdr_copy rocm_copy rocm_ipc lo"
)


def _port_in(words: Sequence[Word]) -> Word | None:
    for word, following in zip(words, [*words[1:], None], strict=True):
        if found := re.search(_SSH_PORT, word.spelling):
            return word._replace(text=found[1])
        if word.text in ("-p", "--ssh-port", "--ssh_port") and following:
            return following
    return None


@LAUNCHERS.rule(
    id="sshd-out-of-reach",
    severity=Severity.WARNING,
    summary="Launcher cannot reach the workers' sshd",
    when=may_use_mpi,
)
def sshd_out_of_reach(job: Job) -> Iterator[Finding]:
    """The launcher's ssh calls port 22 unless it is told another, as with `-mca plm_rsh_args "-p 2222"`. On the host's
    network, the node's own sshd has port 22, and small pods that share a node share all ports. sshd must be started
    by its full path.

    An image's own ssh config may name a port. Those of mpi-operator do, and are left alone.

    Source: OpenSSH's sshd(8); https://github.com/kubeflow/mpi-operator/issues/593,
    https://github.com/deepspeedai/DeepSpeed/issues/4649

    Example:
          # base: mpirun-job at spec.mpiReplicaSpecs.Worker.template.spec
        - containers: [{name: mpi, image: "a:1", command: [/usr/sbin/sshd, -D, -p2222]}]
        + containers: [{name: mpi, image: "a:1", command: [/usr/sbin/sshd, -D]}]
    """
    for role in ssh_hosts_of(job):
        sshd, container = sshd_in(role), role.main_container
        if _may_share_a_port(role):
            yield Finding(
                f"two {role.name} pods may land on one node, where only one sshd gets the port",
                Label(role.pod.spec["hostNetwork"], "list sshd's port under ports, to keep them apart"),
            )
        if sshd and sshd.words[0].text == "sshd":
            yield Finding("sshd stops unless it is started by its full path", label(sshd.words[0], "/usr/sbin/sshd"))
        run = next((run for run in launches(job, Launch) if run.role is not role and run.spread), None)
        if not run or not container or "mpioperator/" in (container.field["image"].string or ""):
            continue
        if any("ssh" in mount.path for mount in run.container.mounts):
            continue
        variables = run.command.variables
        told = [variables[name] for name in variables if re.search("(?i)(?:rsh|ssh)_a|EXTRA_ARGS", name)]
        called = _port_in([*run.own_words, *told])
        served = _port_in(sshd.words) if sshd else None
        is_configured = run.container_mentions("ssh_config", ".ssh/config") or variables.is_open
        port = called.text if called else None if is_configured else "22"
        if served and served.text and port and port != served.text:
            yield Finding(
                f"sshd listens on port {served.text}, but {run.name} calls {port}",
                label(called or served, "the ports must agree"),
                [label(served if called else run.word)],
            )
        is_default = not (served or called or is_configured or re.search(r"sshd_config| -f", container.command_line))
        if sshd and (is_default or (served and served.text == "22")) and role.pod.spec["hostNetwork"].value is True:
            yield Finding(
                "on the host's network, the node's own sshd has port 22, so the pod's cannot listen",
                label(sshd.words[0], "give it and the launcher another port"),
                [Label(role.pod.spec["hostNetwork"])],
            )


def _may_share_a_port(role: Role) -> bool:
    """A listed port keeps pods on the host's network apart. One with more GPUs is taken to fill its node."""
    spec = role.pod.spec
    if spec["hostNetwork"].value is not True or (role.count or 0) < 2 or role.pod.gpus != 1:
        return False
    is_placed = spec["affinity"] or spec["topologySpreadConstraints"] or spec["nodeSelector"]
    return role.job.is_fully_known and not is_placed and not any(box.field["ports"] for box in role.pod.containers)


@LAUNCHERS.rule(
    id="mpirun-cuts-host-names",
    severity=Severity.WARNING,
    summary="Open MPI drops the domain of its hosts",
    when=may_use_mpi,
)
def mpirun_cuts_host_names(job: Job) -> Iterator[Finding]:
    """Open MPI keeps only the part of a host's name before the first dot. Most pods resolve only with their subdomain,
    and a dot in the name of a `kubeflow.org/v1` MPIJob makes all Workers one host.

    Add `--mca orte_keep_fqdn_hostnames 1`. mpi-operator and Trainer set that, and Volcano's `ssh` plugin gives ssh the
    short names.

    Source: https://github.com/open-mpi/ompi/issues/12089, https://github.com/kubeflow/mpi-operator/issues/733

    Example:
          # base: mpirun-job-v1 at metadata
        - name: llama-3.1
        + name: llama-3-1
    """
    for run in launches(job, Mpirun) if not job.ssh_hosts else ():
        if not run.cuts_host_names or not run.hosts:
            continue
        if run.hosts.is_the_controllers and job.WRITES_HOSTFILE and "." in (job.name or ""):
            message = f"Open MPI cuts the Workers' names at the dot, so {run.name} finds none of them"
            yield Finding(message, Label(job.metadata["name"], "write - for the dot"), [label(run.word)])
            return
        has_aliases = run.container_mentions("ssh_config", ".ssh/config", "/etc/hosts", "resolv.conf")
        if job.hostfile or has_aliases or "the ssh keys" in run.role.supplied_mounts.values():
            continue
        if any(mount.path.endswith("config") for mount in run.container.mounts):
            continue
        for name in run.hosts.names[-1:]:
            short = name.partition(".")[0]
            target = resolve(job, name)
            is_remote = isinstance(target, Target) and (target.role is not run.role or target.role.count != 1)
            if is_remote and isinstance(resolve(job, short), Dead):
                message = f"Open MPI cuts {name} to {short}, which does not resolve, so {run.name} cannot log in"
                finding = lacks_flags(run, "--mca orte_keep_fqdn_hostnames 1", message)
                yield finding._replace(fix=None) if isinstance(run, Horovodrun) else finding


@LAUNCHERS.rule(
    id="invalid-mpi-setting",
    severity=Severity.WARNING,
    summary="mpirun's settings keep its ranks apart",
    when=may_use_mpi,
)
def invalid_mpi_setting(job: Job) -> Iterator[Finding]:
    """Open MPI takes a list of interfaces to include or one to exclude, and the second must keep `lo`. One `^` negates
    a whole list of components. `-mca` takes a name and a value as two words.

    The ranks run in the workers, so a script and its packages must be there. `-H localhost` keeps them in the launcher,
    as does Open MPI 5 without `--hostfile`. `-x CUDA_VISIBLE_DEVICES=0` puts all ranks of a pod on one GPU. A list of
    transports needs one that leaves the pod.

    Source: Open MPI's mpirun(1), and its guide to tuning TCP; run with Open MPI 5.0.8; UCX's FAQ

    Example:
          # base: mpi-job at spec.mpiReplicaSpecs
          Launcher:
            template:
        -     spec: {containers: [{name: mpi, image: "a:1", command: [mpirun, -mca, btl, "tcp,^openib", train]}]}
        +     spec: {containers: [{name: mpi, image: "a:1", command: [mpirun, -mca, btl, "^openib", train]}]}
          Worker: {replicas: 2, template: {spec: {containers: [{name: mpi, image: "a:1"}]}}}
    """
    for run in launches(job, Mpirun):
        workers = next((role for role in reversed(hosts_of(job)) if role is not run.role and role.count), None)
        if finding := _parameters(run, workers) or (workers and (_placement(run, workers) or _files(run, workers))):
            yield finding


def _parameters(run: Mpirun, workers: Role | None) -> Finding | None:
    words = run.flags.get("mca", [])
    if joined := next((word for word in words[::2] if re.match(r"\w+=", word.spelling)), None):
        return Finding("-mca takes a name and a value as two words", label(joined, "write a blank for ="))
    values = {name.removeprefix("OMPI_MCA_"): word for name, word in run.command.variables.items() if "_MCA_" in name}
    values |= {name.spelling: value for name, value in zip(words[::2], words[1::2], strict=False)}
    for name, word in values.items():
        items = (word.text or "").split(",")
        if name in ("btl", "pml", "mtl", "coll") and any(item.startswith("^") for item in items[1:]):
            return Finding(f"^ may stand only at the start of {name}, so {run.name} stops", label(word))
        if name.endswith("_if_exclude") and name.replace("exclude", "include") in values:
            return Finding(f"{name} cannot go with its include list, so TCP is not used", label(word, "keep one"))
        if name == "btl_tcp_if_exclude" and workers and word.text and not re.search(r"\blo\b|127\.", word.text):
            return Finding(f"{name} replaces the default, so ranks call each other on lo", label(word, "add lo"))
        is_of_node = name.endswith("_tcp_if_include") and all(re.fullmatch(_NODE_INTERFACE, item) for item in items)
        pod = workers.pod if workers and is_of_node else None
        if pod and not pod.spec["hostNetwork"].value and not pod.metadata["annotations"]:
            return Finding(f"off the host network a pod has no {word.text}", label(word, "write eth0"))
    return _transports(run, values) if run.spread.hosts != 1 and run.is_remote else None


def _transports(run: Mpirun, parameters: dict[str, Word]) -> Finding | None:
    """Open MPI passes over a layer that cannot connect, so a list counts only for the layer that it is told to use."""
    layer = parameters["pml"].text if "pml" in parameters else None
    if not run.is_open_mpi:
        lists, settings = ["I_MPI_FABRICS", "FI_PROVIDER", "I_MPI_OFI_PROVIDER"], dict(run.command.variables)
        pairs = run.flags.get("genv", [])
        settings |= {name.spelling: value for name, value in zip(pairs[::2], pairs[1::2], strict=False)}
    elif layer == "ob1":
        lists, settings = ["btl", "btl_tcp_if_include"], parameters
    else:
        has_hpc_x = re.search(r"hpc-?x|^nvcr\.io/", run.container.field["image"].string or "")
        uses_ucx = layer == "ucx" or (layer is None and has_hpc_x)
        lists, settings = ["UCX_TLS", "UCX_NET_DEVICES"] if uses_ucx else [], run.passed_variables
    for name in lists:
        if (word := settings.get(name)) and word.text and set(word.text.split(",")) <= _WITHIN_A_NODE:
            return Finding(f"nothing in {name} leaves a pod, so the ranks cannot connect", label(word, "remove it"))
    return None


def _placement(run: Mpirun, workers: Role) -> Finding | None:
    path, own = run.flag("hostfile", "machinefile"), run.role.job.hostfile
    if reason := run.confinement:
        return Finding(f"{run.name} starts no rank in the {workers.name} pods: {reason.text}", label(reason.word))
    if path and path.text and own and path.text != own.path and not run.command.files.may_hold(path.text):
        is_guessed = path.text.startswith(("/etc/mpi/", "/etc/volcano/", "/job/")) and not run.command.variables.is_open
        if is_guessed and run.role.job.WRITES_HOSTFILE and len(run.steps) == 1:
            return Finding(f"the hostfile is {own.path}, so {run.name} finds none", label(path, f"write {own.path}"))
    gpus, each = workers.pod.gpus or 0, run.spread.each or 0
    for word in run.flags.get("x", ()):
        found = re.fullmatch(r"CUDA_VISIBLE_DEVICES=([0-9,]+)", word.text or "")
        if found and (visible := found[1].count(",") + 1) < min(gpus, each):
            return Finding(f"the {each} ranks of a pod see only {visible} of its GPUs", label(word, "remove it"))
    texts = [word.spelling for word in run.program]
    if texts and texts[0].endswith("_perf") and "-g" in texts[:-1]:
        word = run.program[texts.index("-g") + 1]
        if gpus and (word.integer or 0) * each > gpus:
            return Finding(f"each of a pod's {each} ranks takes {word.text} of its {gpus} GPUs", label(word, "write 1"))
    return None


def _files(run: Mpirun, workers: Role) -> Finding | None:
    container = workers.main_container
    is_copied = run.container_mentions("scp ", "rsync ", "preload", "kubectl cp")
    steps = main_commands(workers)
    is_prepared = len(steps) > 1 and not all(map(only_waits, steps))
    if not container or is_copied or is_prepared or not run.role.job.is_fully_known:
        return None
    theirs = Files(container)
    for word in run.program:
        path = absolute((word.text or "").rpartition("=")[2], run.command.folder) or ""
        if not path or theirs.may_hold(path):
            continue
        message = f"only the launcher has {path}, but the ranks run in the {workers.name} pods"
        if run.command.read(path):
            return Finding(message, Label(container.field["volumeMounts"], "mount it here too"), [label(word)])
        is_a_path = "/" in word.spelling or word.spelling.endswith((".py", ".sh"))
        if is_a_path and (step := next((step for step in run.steps if _fetches(step, path)), None)):
            return Finding(message, label(step.words[0], "write it to a volume that all pods mount"), [label(word)])
    return _packages(run, workers) if all(map(only_waits, steps)) else None


def _fetches(step: Command, path: str) -> bool:
    """Returns whether a step puts a file at a path. A copy into a folder may only add to what the image has there."""
    texts = [word.text or "" for word in step.words]
    named = [value for flag, value in pairwise(texts) if flag in ("-O", "-o", "--local-dir")]
    if step.program in ("wget", "curl", "huggingface-cli", "hf"):
        return any(f"{path}/".startswith(f"{absolute(value, step.folder)}/") for value in named)
    operands = [text for text in texts[1:] if not text.startswith("-")]
    is_copy = step.program == "cp" or (step.program in ("aws", "gsutil") and {"cp", "sync"} & {*operands})
    if len(operands) < 2 or not (is_copy or texts[:2] == ["git", "clone"]) or not operands[-1]:
        return False
    target, name = absolute(operands[-1], step.folder), operands[-2].rstrip("/.*").rpartition("/")[2]
    is_whole = not is_copy or "sync" in operands or re.fullmatch(_CODE_FOLDER, name)
    return path == target or f"{path}/".startswith(f"{target}/" if is_whole else f"{target}/{name}/")


def _packages(run: Mpirun, workers: Role) -> Finding | None:
    """A launcher that runs nothing else has no use of its own for what it installs."""
    installs = [step for step in run.steps if step.is_pip_install]
    others = [step for step in run.steps if not (step.is_pip_install or step is run.command or step.program == "cd")]
    may_be_shared = run.container_mentions("--target", " -t ", "--user", "--prefix", "horovod")
    if not installs or may_be_shared or not all(map(only_waits, others)) or not run.hosts or run.hosts.is_local:
        return None
    message = f"pip installs only in the launcher, but the ranks run in the {workers.name} pods"
    return Finding(message, label(installs[0].words[0], "put the packages into the image"))


@LAUNCHERS.rule(
    id="wrong-mpi-implementation", severity=Severity.WARNING, summary="mpirun is of another MPI than the job names"
)
def wrong_mpi_implementation(job: MPIJobV2) -> Iterator[Finding]:
    """`mpiImplementation`, OpenMPI by default, picks the hostfile's format and the variable that names that file.

    Another MPI finds no hosts there. Some flags show which MPI the command is written for.

    Source: kubeflow/mpi-operator pkg/controller/mpi_job_controller.go@v0.8.0 (newConfigMap)

    Example:
          # base: mpi-job
          metadata: {name: pi}
          spec:
        -   mpiImplementation: Intel
        +   mpiImplementation: OpenMPI
            mpiReplicaSpecs:
              Launcher:
                template: {spec: {containers: [{name: mpi, image: "a:1", command: [mpirun, --allow-run-as-root, pi]}]}}
              Worker: {replicas: 2, template: {spec: {containers: [{name: mpi, image: "a:1"}]}}}
    """
    field = job.spec["mpiImplementation"]
    if (named := field.text_or("OpenMPI")) not in ("OpenMPI", "Intel", "MPICH") or not job.role("Worker"):
        return
    for run in launches(job, Mpirun):
        if isinstance(run, Horovodrun) or run.names_hosts:
            continue
        if named == "OpenMPI":
            flag, meant = run.flag("genv", "genvall", "ppn", "perhost"), "Intel MPI or MPICH"
        else:
            flag, meant = run.flag("allow-run-as-root", "mca", "npernode"), "Open MPI"
        if flag:
            yield Finding.between(
                f"the command is written for {meant}, but the operator prepares the hosts for {named}, "
                f"so {run.name} cannot start ranks on the Workers",
                Label(field, "" if field else "mpiImplementation defaults to OpenMPI"),
                label(flag, f"for {meant}"),
            )
            return
