"""Jobs for programs. Keys may be added, never changed."""

from collections.abc import Sequence
from typing import Any

from trainlint.report.escaping import as_json

from .facts import JobFacts


def render(jobs: Sequence[JobFacts]) -> str:
    return as_json({"version": 1, "jobs": [_job(facts) for facts in jobs]})


def _job(facts: JobFacts) -> dict[str, Any]:
    job, queue = facts.job, facts.queue
    roles = [
        {
            "name": role.name,
            "pods": role.pods,
            "gpusPerPod": role.gpus_per_pod,
            "tpusPerPod": role.tpus_per_pod,
            "processesPerPod": role.processes_per_pod,
            "onCrash": role.failures.crash,
            "onEviction": role.failures.eviction,
        }
        for role in facts.roles
    ]
    return {
        "kind": job.kind,
        "apiVersion": job.api_version,
        "namespace": job.namespace,
        "name": facts.name,
        "madeBy": facts.made_by,
        "unit": facts.unit,
        "pods": job.pod_count,
        "gpus": job.gpus,
        "copies": facts.copies,
        "launcher": facts.launch.launcher,
        "worlds": facts.launch.worlds,
        "meetsAt": list(dict.fromkeys(world.meets_at for world in facts.launch.groups if world.meets_at)),
        "unknown": facts.launch.unknowns,
        "roles": roles,
        "queue": queue and {"system": queue.system, "name": queue.name, "gpus": queue.gpu_quota, "room": queue.room},
        "afterwards": facts.afterwards,
    }
