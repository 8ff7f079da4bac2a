"""Plants launch mistakes in real jobs, one at a time, and counts those that get a new error or warning.

    python benchmarks/planted_launch_mistakes.py JOBS/held-back [-v]

`real_jobs.py` writes JOBS. A plant is made by the text alone, so that what trainlint cannot follow counts against it,
and only where it does harm. This also counts the jobs whose groups of ranks are known. `-v` names each miss.
"""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from trainlint import api
from trainlint.kinds.job import job_of
from trainlint.launch.model import launch_of
from trainlint.policies._index import RULES

BREAK = "\x1f"
"""Stands between the items of `command` and `args`, so that one pattern fits them and a script."""
VALUE = r"""(?:"[^"\n]*"|\$\(\(.*?\)\)|\$\([^()]*\)|\{\{.*?\}\}|[^\s\x1f"';])+"""
TORCHRUN = r"(?:torchrun|python3?\s-m\storch\.distributed\.(?:run|launch))"
LAUNCHER = rf"(?:{TORCHRUN}|accelerate\slaunch|deepspeed|mpirun|horovodrun|python3?(?= +(?:-u )?\S*train\S*\.py))"
CALL = rf"(?m:^) *(?:\S*/)?{LAUNCHER} (?:\\\n|[^\n|;&]|>&)*"
NODES, PROCESSES = "--(?:nnodes|num.machines)", "--nproc.per.node"
ADDRESS, RANK = "--(?:master.addr|rdzv.endpoint|main.process.ip)", "--(?:node|machine).rank"
WITHOUT_SET_E = r"(?<=set -)([a-z]*)e|(?<=\x1f-)([a-z]*)e(?=[a-z]*\x1f)", r"\1\2x"
ADAPTER = r"(?m)^ *(?=\S+/)\S*(?:/efa|rdma|mlnx|roce|sriov|hostdev)\S*: (?!'?0).*\n"
LINES_TO_KEEP_APART = (
    rf"(: |- )\|([-+]?\n( +)\S.*\n(?:\3.*\n|\n)*?\3(?:cd|export|pip|echo) [^;&|\n]*[^\\;&|\n]\n\3{LAUNCHER} )"
)
Plants = Iterator[tuple[str, str]]
"""Each kind of mistake, with a job's text that has it. The text is unchanged where the job has no such place."""


class Dumper(yaml.CSafeDumper):
    def represent_text(self, text: str) -> yaml.Node:
        if "\n" not in text:
            return self.represent_str(text)
        return self.represent_scalar("tag:yaml.org,2002:str", re.sub(r"(?m)(?<![\\ ]) +$", "", text), "|")


Dumper.add_representer(str, Dumper.represent_text)


def dumped(documents: list[Any]) -> str:
    return yaml.dump_all(documents, Dumper=Dumper, sort_keys=False, width=10**6)


def edited(value: Any, edit: Callable[[str], str], key: str = "") -> Any:
    """Edits each script, command line and variable. A variable is shown as `NAME=value`."""
    if isinstance(value, dict) and value.keys() == {"name", "value"}:
        before = f"{value['name']}={value['value']}"
        return value if edit(before) == before else value | {"value": edit(before).partition("=")[2]}
    if isinstance(value, dict):
        return {name: edited(part, edit, name) for name, part in value.items()}
    if isinstance(value, list) and value and key in ("command", "args"):
        line = BREAK.join(map(str, value))
        return value if edit(line) == line else edit(line).split(BREAK)
    if isinstance(value, list):
        return [edited(part, edit, key) for part in value]
    return edit(value) if isinstance(value, str) and key.endswith(".sh") else value


class Sample:
    def __init__(self, path: Path) -> None:
        self.documents = list(yaml.load_all(path.read_text(), yaml.CSafeLoader))
        self.text = dumped(self.documents)
        self._scripts: dict[str, str] = {}
        edited(self.documents, lambda text: self._scripts.setdefault(text, text))
        self.code = re.sub(r"(?m)^ *(?:#|echo ).*", "", "\n".join(self._scripts))

    def ends_with(self, pattern: str) -> bool:
        return any(re.search(rf"{pattern}\s*\Z", script) for script in self._scripts)

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.code) is not None

    def replaced(self, pattern: str, new: str, *more: tuple[str, str]) -> str:
        def edit(text: str) -> str:
            for change in ((pattern, new), *more):
                text = re.sub(*change, text)
            return text

        documents = edited(self.documents, edit)
        return self.text if documents == self.documents else dumped(documents)

    def with_flag(self, flag: str, value: object) -> str:
        """Changes a flag, or the variable that gives it a number."""
        if not (found := re.search(rf"(?:{flag})[ =\x1f]+({VALUE})", self.code)):
            return self.text
        name = re.sub(r"\W", "", found[1])
        if "$" in found[1] and len(re.findall(rf"\b{name}=", self.code)) == 1 and self.has(rf'\b{name}="?[0-9]+\b'):
            return self.replaced(rf'(\b{name}="?)[0-9]+', rf"\g<1>{value}")
        return self.replaced(rf"((?:{flag})[ =\x1f]+){VALUE}", rf"\g<1>{value}")


def wrong_sizes(sample: Sample, job: api.Job) -> Plants:
    gpus = max((role.pod.gpus or 0 for role in job.roles), default=0)
    if job.pod_count:
        yield "node count", sample.with_flag(NODES, job.pod_count + 1)
    if gpus:
        yield "ranks per node", sample.with_flag(PROCESSES, gpus * 2)
    if gpus > 1:
        yield "ranks per node", sample.with_flag(PROCESSES, gpus // 2)
        yield "plain python", sample.replaced(rf"{TORCHRUN}[ \x1f](?:\\\n|[^\n;&])*?([ \x1f]\S+\.py\b)", r"python\1")
    if not job.gpus or job.gpus < 2 or not sample.has("mpirun|horovodrun"):
        return
    yield "slots or -np", sample.with_flag(r"(?<![\w-])--?np", job.gpus * 2)
    if not sample.has(r"-g\s+(?!1\b)"):  # nccl-tests' GPUs for each rank
        yield "slots or -np", sample.with_flag(r"(?<![\w-])--?np", job.gpus // 2)
    if not sample.has(r"\s-(?:np|n|N|-?npernode)\b|ppr:"):
        yield "slots or -np", sample.text.replace(f"slotsPerWorker: {gpus}\n", f"slotsPerWorker: {gpus * 2}\n")
    if gpus > 1 and not sample.has(r"oversubscribe|\s-(?:H|-?host)\b"):
        yield "slots or -np", sample.text.replace(f"slotsPerWorker: {gpus}\n", f"slotsPerWorker: {gpus // 2}\n")


def wrong_meetings(sample: Sample, job: api.Job) -> Plants:
    address = rf"{ADDRESS}[ =\x1f]+"
    if sample.has(NODES) or job.kind in ("PyTorchJob", "TrainJob"):
        yield "address", sample.replaced(rf"({address}){VALUE}", r"\1localhost", ("(endpoint.localhost)", r"\1:29400"))
        if not sample.has("c10d|etcd"):
            yield "constant rank", sample.replaced(rf"({RANK}[ =\x1f]+){VALUE}", r"\g<1>0")
    if job.kind in ("Job", "JobSet", "StatefulSet", "LeaderWorkerSet") and sample.has(NODES) and not sample.has("PET_"):
        yield "address", sample.replaced(rf"[ \x1f]{address}{VALUE}", "")
    if job.name:
        own_name = rf'((?:{address}|MASTER_ADDR=)"?{re.escape(job.name)})(-[\w-]*0)'
        yield "address", sample.replaced(own_name, r"\1-v1\2")
    if "privileged: true" not in sample.text and "/dev/infiniband" not in sample.text:
        yield "adapter", re.sub(ADAPTER, "", sample.text)


def wrong_scripts(sample: Sample, job: api.Job) -> Plants:
    yield "backslash", sample.replaced(rf"(?m)^( *(?:exec )?(?:\S*/)?{LAUNCHER} (?:.*\\\n)?.*)\\\n(?= *\S)", r"\1\n")
    yield "folded", re.sub(LINES_TO_KEEP_APART, r"\1>\2", sample.text)
    if not job.ends or sample.has(r"\btrap\b|PIPESTATUS|\$\?"):
        return
    if sample.ends_with(CALL):
        yield "exit code", sample.replaced(rf"({CALL})\s*\Z", r"\1\necho done\n", WITHOUT_SET_E)
    if sample.ends_with(rf"{CALL}\n(?:\s*(?:echo|ls|date|cp|sleep)\b.*)+"):
        yield "exit code", sample.replaced(*WITHOUT_SET_E)
    if sample.has(rf"{CALL}\|&? *tee") and not sample.has("grep"):
        yield "exit code", sample.replaced("pipefail", "nounset")


def checked(text: str) -> tuple[api.Job, set[tuple[str, str]]]:
    """Returns the job, and the topic and id of each rule that reports an error or a warning."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.yaml").write_text(text)
        project = api.open_project(folder)
        result = api.check(project)
        job = next(filter(None, (job_of(resource) for unit in project.units for resource in unit.resources)))
        launch_of(job)  # while its files are there
    for crash in result.crashes:
        print(f"  {crash}")
    return job, {
        (RULES[found.rule][0], found.rule) for found in result.diagnostics if found.severity > api.Severity.INFO
    }


def measure(path: Path) -> Iterator[tuple[str, bool]]:
    sample = Sample(path)
    job, before = checked(sample.text)
    if sample.has(rf"\b(?:{LAUNCHER}|python3?|mpiexec)(?:\s|$)"):  # else the launcher is in the image
        yield "worlds known", launch_of(job).worlds is not None
    if any(topic in ("launchers", "fabric") for topic, _ in before):
        return
    meetings = wrong_meetings(sample, job) if job.pod_count != 1 else ()
    for mistake, text in (*wrong_sizes(sample, job), *meetings, *wrong_scripts(sample, job)):
        if text != sample.text:
            yield mistake, bool(checked(text)[1] - before)


def main(folder: str, *flags: str) -> None:
    counts: Counter[tuple[str, bool]] = Counter()
    paths = sorted(Path(folder).iterdir())
    for path in paths:
        for name, is_met in measure(path):
            counts[name, is_met] += 1
            if "-v" in flags and not is_met:
                print(f"  missed {name}: {path.name}")
    print(f"{len(paths)} jobs")
    for name in sorted({name for name, _ in counts}):
        print(f"{name}: {counts[name, True]} of {counts[name, True] + counts[name, False]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
