"""A StatefulSet whose pods are the ranks of one training."""

import re
from collections.abc import Sequence
from functools import cached_property

from trainlint.source.field import Field, FieldPath

from ..facts import Identity, NameLimit
from ..job import Job, Role
from ..kueue.features import LWS_BY_DEFAULT, STATEFUL_SET_INTEGRATION
from ..names import MAX_LABEL_LENGTH, REVISION_HASH
from ..pod import Container, Workload
from ..runnable import Immutable, KueueIntegration, is_under
from ..status import Conditions, Readiness
from . import SETS_UP_RANKS, StatefulSet

_SERVES = (
    r"\bvllm serve|\bvllm\.entrypoints|\bsglang(?: serve|\.launch_server)|trtllm-serve|tritonserver|uvicorn"
    r"|(?<![\w-])(?:[\w-]*[-_])?serv(?:e|er|ing)(?:[-_]\w+)?\.py|-m [\w.]*[._]serve(?:r)?\b"
)
"""A large model is served by ranks too."""


class Ranks(Role):
    @property
    def subdomain(self) -> Field:
        return self.field["serviceName"]

    @property
    def decides_success(self) -> bool:
        return False


class TrainingSet(Job, StatefulSet):
    ROLE_PATHS = ("",)
    IMMUTABLE = (
        Immutable(("selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"), "the API server"),
    )
    KUEUE = KueueIntegration("statefulset", STATEFUL_SET_INTEGRATION.releases, LWS_BY_DEFAULT.releases)
    STATUS = Readiness(Conditions("Ready"))
    IS_SELF_CONTAINED = False

    @staticmethod
    def is_shown_by(stateful_set: Workload) -> bool:
        """Most sets with accelerators hold servers, each of which works alone."""
        pod = stateful_set.pods[0]
        texts = (text for container in pod.containers for text in (container.command_line, *container.env))
        is_limited = any(container.gpu_limits for container in pod.containers)  # claims would need other resources
        line = " ".join(container.command_line for container in pod.containers)
        serves = re.search(_SERVES, line) and not re.search(r"\b(?:pre)?train|fine_?tun", line)
        return is_limited and not serves and any(re.search(SETS_UP_RANKS, text) for text in texts)

    @property
    def is_training(self) -> bool:
        return True

    @cached_property
    def roles(self) -> Sequence[Role]:
        replicas = self.spec["replicas"]
        return [Ranks(self.spec, self, "set", replicas, replicas.integer_or(1), self.spec["template"])]

    def injected(self, role: Role, container: Container) -> dict[str, str | None]:
        return {}

    def identity(self, role: Role, container: Container, index: int) -> Identity:
        start = self.spec["ordinals"]["start"].integer_or(0)
        ordinal = None if start is None else str(start + index)
        host = ordinal and self.name and f"{self.name}-{ordinal}"
        labels = {"statefulset.kubernetes.io/pod-name": host, "apps.kubernetes.io/pod-index": ordinal}
        return Identity(host, labels=labels)

    @property
    def addresses(self) -> None:
        return None

    def needs_cluster_dns(self, role: Role) -> bool:
        return role.count != 1

    @property
    def name_limit(self) -> NameLimit:
        return NameLimit(MAX_LABEL_LENGTH - len(REVISION_HASH), "the API server rejects the revision label of its pods")

    def restarts_on_edit(self, path: FieldPath) -> bool:
        return is_under(path, "template") and self.spec["updateStrategy"]["type"].value != "OnDelete"

    def effect_of_edit(self, resizes: bool) -> str:
        return ": pods are added or deleted, and the others keep running" if resizes else ": the pods keep running"
