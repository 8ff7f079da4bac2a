"""Which paths the known webhook servers answer, by release."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from trainlint.source.field import Field

from ..images import ImageName
from ..pod import Container, Pod
from ..targets import Version
from .configurations import MutatingConfiguration, ValidatingConfiguration, WebhookConfiguration

VOLCANO_SERVICE = "volcano-admission-service"
VOLCANO_DEFAULT_PATHS = (
    "/jobs/mutate",
    "/jobs/validate",
    "/podgroups/mutate",
    "/pods/mutate",
    "/pods/validate",
    "/queues/mutate",
    "/queues/validate",
)
"""What every release serves without `--enabled-admission`, whatever its own manifests hold."""

# For each component: paths, and the first release that lacks them.
_REMOVED = {
    "training-operator": {r"/validate-kubeflow-org-v1-mxjob": (1, 9)},
    "kueue": {
        r"/\w+-ray-io-v1alpha1-rayjob": (0, 7),
        r"/validate-kueue-x-k8s-io-v1beta1-(admissioncheck|localqueue)": (0, 7),
        r"/\w+-kubeflow-org-v1-mxjob": (0, 11),
        r"/\w+-kueue-x-k8s-io-v1alpha1-cohort": (0, 13),
        r"/\w+-kueue-x-k8s-io-v1beta1-\w+": (0, 15),
    },
}
# And paths with the first release that has them.
_ADDED = {
    "training-operator": {r"/validate-kubeflow-org-v1-\w+": (1, 8), r"/validate-kubeflow-org-v1-jaxjob": (1, 9)},
    "trainer": {r"/mutate-trainer-kubeflow-org-v1alpha1-trainjob": (2, 2)},
    "kueue": {r"/\w+-kueue-x-k8s-io-v1beta2-\w+": (0, 15)},
}


class Flag(NamedTuple):
    value: str | None
    """None if unknown."""
    field: Field


class Server:
    """A container that runs the webhooks of a known component."""

    def __init__(self, container: Container, image: ImageName) -> None:
        self.container = container
        self.image_field = container.field["image"]
        self.component = image.component or ""
        self.version: Version | None = image.version

    def lacks(self, path: str) -> str | None:
        """Why it answers 404 there. None if it serves the path, or if that is unknown."""
        if self.version is None:
            return None
        removed = (first for form, first in _REMOVED.get(self.component, {}).items() if re.fullmatch(form, path))
        added = (first for form, first in _ADDED.get(self.component, {}).items() if re.fullmatch(form, path))
        if any(self.version >= first for first in removed):
            return f"{self.component} {self.version} no longer serves {path}"
        return (
            f"{self.component} {self.version} does not yet serve {path}"
            if any(self.version < f for f in added)
            else None
        )

    @property
    def served_by(self) -> Field:
        """What decides its paths."""
        return self.image_field

    def flag(self, name: str) -> Flag | None:
        argv, found = self.container.argv, None
        for index, field in enumerate(argv):
            if field.string == f"--{name}" and index + 1 < len(argv):
                found = Flag(argv[index + 1].text, argv[index + 1])
            elif written := re.search(rf"(?<!\S)--{name}[= ](\S*)", field.string or ""):
                found = Flag(None if field.text is None else written[1].strip("'\""), field)
        return found


class VolcanoAdmission(Server):
    @cached_property
    def enabled_flag(self) -> Flag | None:
        return self.flag("enabled-admission")

    @cached_property
    def paths(self) -> list[str] | None:
        """None if unknown."""
        if self.enabled_flag is None:
            return list(VOLCANO_DEFAULT_PATHS)
        listed = self.enabled_flag.value
        return None if listed is None else [path.strip() for path in listed.split(",") if path.strip()]

    @property
    def served_by(self) -> Field:
        return self.enabled_flag.field if self.enabled_flag else self.image_field

    def lacks(self, path: str) -> str | None:
        if self.paths is None or path in self.paths:
            return None
        which = "--enabled-admission" if self.enabled_flag else "the default of --enabled-admission"
        return f"{path} is not in {which}, and Volcano serves only what is"

    @property
    def makes_configurations(self) -> bool:
        """At each start, with no owner. Later releases only write their CA into those of the manifests."""
        return self.version is not None and self.version < (1, 7)

    def configuration_name(self, path: str) -> str | None:
        flag = self.flag("webhook-service-name") if self.makes_configurations else None
        prefix = flag.value if flag else VOLCANO_SERVICE
        return prefix and prefix + path.replace("/", "-")

    @staticmethod
    def configuration_class(path: str) -> type[WebhookConfiguration]:
        return MutatingConfiguration if path.endswith("/mutate") else ValidatingConfiguration

    @property
    def exempt_namespaces(self) -> list[str] | None:
        """Those that the configurations which it makes leave alone. None if unknown."""
        if self.version is None or self.version < (1, 6):
            return []
        if (flag := self.flag("ignored-namespaces")) is None:
            return ["volcano-system", "kube-system"]
        return None if flag.value is None else flag.value.split(",")


def servers_in(pod: Pod) -> Iterator[Server]:
    for container in pod.containers:
        image = ImageName.parse(container.field["image"].text or "")
        if image.program == "vc-webhook-manager":
            if not any(word.string == "./gen-admission-secret.sh" for word in container.argv):
                yield VolcanoAdmission(container, image)
        elif image.component not in (None, "volcano"):
            yield Server(container, image)
