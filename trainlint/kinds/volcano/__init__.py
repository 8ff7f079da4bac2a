"""Volcano's kinds."""

from .job import CronJob, Task, VolcanoJob
from .lifecycle import LifecyclePolicy
from .plugins import PLUGINS, Plugin
from .scheduling import GROUP_ANNOTATION, QUEUE_ANNOTATION, HyperNode, NodeShard, Numatopology, PodGroup, Queue

__all__ = [
    "GROUP_ANNOTATION",
    "PLUGINS",
    "QUEUE_ANNOTATION",
    "CronJob",
    "HyperNode",
    "LifecyclePolicy",
    "NodeShard",
    "Numatopology",
    "Plugin",
    "PodGroup",
    "Queue",
    "Task",
    "VolcanoJob",
]
