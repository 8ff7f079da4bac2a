"""A plain Pod that trains, seen as a job of one pod."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..facts import Identity
from ..job import Job, Role
from ..kueue.features import LWS_BY_DEFAULT
from ..pod import Container
from ..resource import View
from ..runnable import KueueIntegration


class TrainingPod(Job):
    """The Pod holds it as a part, so that it gets the job rules and is still delivered as a Pod."""

    ROLE_PATHS = ()
    IMMUTABLE = ()
    KUEUE = KueueIntegration("pod", enabled=LWS_BY_DEFAULT.releases)  # the same release lists both
    STATUS = None
    DEADLINE = ("activeDeadlineSeconds",)
    IS_SELF_CONTAINED = False

    @cached_property
    def roles(self) -> Sequence[Role]:
        return [Role(self.field, self, "pod", self.field["kind"], 1, self.field)]

    def parts(self) -> Iterable[View]:
        """The Pod itself gets the rules on templates."""
        return self.roles

    def injected(self, role: Role, container: Container) -> dict[str, str | None]:
        return {}

    def identity(self, role: Role, container: Container, index: int) -> Identity:
        return Identity(self.spec["hostname"].text_or(self.name or "") or None)

    @property
    def addresses(self) -> None:
        return None

    @property
    def has_known_mounts(self) -> bool:
        return True
