"""The objects of a live cluster, behind the same views as those of a repo."""

from collections.abc import Sequence
from typing import Any

from trainlint.kinds.pod import Container
from trainlint.kinds.resource import R
from trainlint.kinds.targets import Targets
from trainlint.launch.daemons import serves_forever
from trainlint.source.field import Field

from .kubectl import Kubectl


class LiveCluster:
    """Lists each kind once, when it is first asked for."""

    def __init__(self, kubectl: Kubectl) -> None:
        self.targets = Targets()
        self.default_namespace = None
        self.cache: dict[Any, Any] = {}
        self._kubectl = kubectl
        self._lists: dict[str, list[Field]] = {}

    def listed(self, api_version: str, plural: str, namespace: str | None = None) -> list[Field]:
        root = "apis" if "/" in api_version else "api"
        path = f"/{root}/{api_version}/{f'namespaces/{namespace}/' if namespace else ''}{plural}"
        if path not in self._lists:
            self._lists[path] = [Field(item) for item in self._kubectl.items(path) if isinstance(item, dict)]
        return self._lists[path]

    def all(self, kind: type[R], namespace: str | None = None) -> Sequence[R]:
        assert kind.KIND
        api_version = f"{kind.KIND.group}/v1".removeprefix("/")
        typed: dict[str, Any] = {"apiVersion": api_version, "kind": kind.KIND.name}  # the items of a list have neither
        items = self.listed(api_version, f"{kind.KIND.name.lower()}s", namespace)
        return [kind(Field(item.value | typed), self) for item in items]

    def mentioning(self, kind: type[R], word: str) -> Sequence[R]:
        return self.all(kind)

    def runs_forever(self, container: Container) -> bool:
        return serves_forever(container)

    def find(self, kind: type[R], name: str, namespace: str | None = None) -> Sequence[R]:
        return [resource for resource in self.all(kind, namespace) if resource.name == name]
