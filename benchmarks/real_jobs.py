"""Collects the distributed training jobs of some repos, each in a file of its own with what it refers to.

    python benchmarks/real_jobs.py REPOS JOBS

REPOS holds one repo in each of its folders. A hash of a repo's name puts its jobs in JOBS/studied or JOBS/held-back.
"""

import hashlib
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from trainlint import api
from trainlint.kinds.job import job_of
from trainlint.kinds.kubernetes import ConfigMap, Service
from trainlint.kinds.trainer.runtime import Runtime
from trainlint.launch.idling import is_idle

MOST_NEAR_COPIES = 3
TRAINS = re.compile(r"torchrun|torch\.distributed|mpirun|deepspeed|accelerate launch|horovodrun|(?i:train|fine.?tun)")
LAUNCH_WORDS = re.compile(r"torchrun|mpirun|horovodrun|deepspeed|accelerate|python|--rdzv.endpoint|--master.addr")
SERVES = re.compile(r"vllm|sglang|tritonserver")


def plain(resource: api.Resource) -> Any:
    return json.loads(json.dumps(resource.field.value, default=str))


def is_distributed(job: api.Job) -> bool:
    """Ray is left out, as its program decides on the ranks. So are servers, and pods that only sleep."""
    containers = [role.main_container for role in job.roles if role.main_container]
    commands = " ".join(container.command_line for container in containers)
    if job.LAUNCHER or all(map(is_idle, containers)) or (not job.ends and SERVES.search(commands)):
        return False
    has_devices = any(container.may_have_devices for container in containers)
    is_training = job.kind not in ("Job", "JobSet", "LeaderWorkerSet") or has_devices or TRAINS.search(commands)
    return bool(is_training) and (job.pod_count != 1 or job.gpus not in (0, 1))


def with_references(resource: api.Resource, job: api.Job) -> list[Any]:
    documents = [plain(resource)]
    for kind in (Runtime, ConfigMap, Service):
        words = set(re.findall(r"[\w-]+", json.dumps(documents)))
        names = sorted({other.name for other in job.cluster.all(kind) if other.name and other.name in words})
        documents += [plain(other) for name in names for other in job.cluster.find(kind, name, job.namespace)[:1]]
    return documents


def jobs_in(repo: Path) -> Iterator[tuple[str, list[Any]]]:
    """Yields each job's commands, images and size, and its documents."""
    for unit in api.open_project(repo).units:
        for resource in unit.resources:
            if (job := job_of(resource)) and is_distributed(job):
                lines = [role.main_container.command_line for role in job.roles if role.main_container]
                images = [pod.containers[0].field["image"].string for pod in job.pods if pod.containers]
                yield f"{job.kind} {job.gpus} {lines} {images}", with_references(resource, job)


def likeness_of(documents: list[Any]) -> str:
    """Jobs of one kind that name the same launchers and flags are near-copies."""
    return f"{documents[0]['kind']} {sorted(set(LAUNCH_WORDS.findall(json.dumps(documents))))}"


def main(repos: str, jobs: str) -> None:
    seen = set()
    for repo in sorted(Path(repos).iterdir()):
        half = "held-back" if hashlib.sha256(repo.name.encode()).digest()[0] % 2 else "studied"
        copies: Counter[str] = Counter()
        for identity, documents in jobs_in(repo.resolve()):
            likeness = likeness_of(documents)
            if identity not in seen and copies[likeness] < MOST_NEAR_COPIES:
                seen.add(identity)
                copies[likeness] += 1
                path = Path(jobs, half, f"{repo.name}-{copies.total()}.yaml")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(yaml.dump_all(documents, Dumper=yaml.CSafeDumper, sort_keys=False, width=10**6))
        print(repo.name, half, copies.total(), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
