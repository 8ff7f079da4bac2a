"""The policies by which a Volcano Job or task answers an event."""

from typing import NamedTuple

from trainlint.source.field import Field

from ..failures import JOB_IS_ABORTED, JOB_IS_TERMINATED

_ALWAYS = (0, 0)
EVENTS = {
    **dict.fromkeys(("*", "PodFailed", "PodEvicted", "TaskCompleted", "TaskFailed", "Unknown", "JobUpdated"), _ALWAYS),
    "PodPending": (1, 11),
}
"""What the webhook accepts, and from which release."""
ACTIONS = {
    **dict.fromkeys(("AbortJob", "RestartJob", "RestartTask", "TerminateJob", "CompleteJob", "ResumeJob"), _ALWAYS),
    "RestartPod": (1, 11),
    "RestartPartition": (1, 14),
}
ENDING_ACTIONS = ("CompleteJob", "TerminateJob", "AbortJob")
EFFECTS = {
    "RestartJob": "all pods restart; the job fails if try {runs} fails",
    "RestartTask": "the task's pods restart",
    "RestartPartition": "the partition's pods restart",
    "RestartPod": "the pod is created again, alone",
    "AbortJob": JOB_IS_ABORTED,
    "TerminateJob": JOB_IS_TERMINATED,
    "CompleteJob": "the job ends as Completed",
}
"""What each action does, in words for `describe`."""


class LifecyclePolicy(NamedTuple):
    field: Field

    @property
    def events(self) -> list[Field]:
        return [event for event in (*self.field["events"], self.field["event"]) if event.value]

    @property
    def action(self) -> Field:
        return self.field["action"]

    def answers(self, event: str) -> bool:
        return any(written.value in (event, "*") for written in self.events)


def policies_in(holder: Field) -> list[LifecyclePolicy]:
    return [LifecyclePolicy(field) for field in holder["policies"] if field.is_map]
