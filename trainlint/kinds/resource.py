"""What all resources have in common. A kind is a subclass that sets `KIND`."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from trainlint.source.field import Field

from .features import Feature
from .targets import Releases, Targets, Version

R = TypeVar("R", bound="Resource")


class Kind(NamedTuple):
    group: str
    name: str
    component: str
    """The target that serves it."""
    served: Mapping[str, Releases]
    """The releases that serve each API version, the preferred version first."""
    cluster_scoped: bool = False


class ClusterContext(Protocol):
    """The cluster that a resource is deployed to, as far as the project shows it."""

    @property
    def targets(self) -> Targets: ...

    @property
    def default_namespace(self) -> str | None:
        """The namespace of a resource that names none, where that is known."""

    @property
    def cache(self) -> dict[Hashable, Any]:
        """Holds what is worked out from many resources, for as long as the project lives."""

    def all(self, kind: type[R]) -> Sequence[R]:
        """Every resource of a class in the project, but for those of other environments."""

    def mentioning(self, kind: type[R], word: str) -> Sequence[R]:
        """Those of `all` that may hold a word. Only the files that have it need to be rendered."""

    def find(self, kind: type[R], name: str, namespace: str | None = None) -> Sequence[R]:
        """The resources that a reference may mean: those of its own unit, else those of `all`.

        A namespace that is unknown on either side matches any.
        """

    def runs_forever(self, container: Any) -> bool:
        """Returns whether a `Container`'s command never ends. Commands are read a layer above, in `launch`."""


Surroundings = ClusterContext  # its released name


class View:
    """A typed look at a part of a document. A rule's first parameter names the view that it checks."""

    def __init__(self, field: Field) -> None:
        self.field = field

    def parts(self) -> Iterable["View"]:
        """The views inside this one, which rules see too."""
        return ()


class Resource(View):
    KIND: ClassVar[Kind | None] = None
    REWRITES_COMMANDS: ClassVar[bool] = False
    """As an owner, it may join the words of a container's command for a shell."""
    KEEPS_NAMES: ClassVar[bool] = False
    """As an owner, it creates what it holds under the name that is written there."""
    MAY_MERGE_DEFAULTS: ClassVar[bool] = False
    """Its controller may complete any part of a pod, such as a probe."""

    def __init__(self, field: Field, cluster: ClusterContext, owner: "Resource | None" = None) -> None:
        super().__init__(field)
        self.cluster = cluster
        self.owner = owner
        """The resource that holds this one as a template, as an Experiment holds its trial."""
        self.metadata = field["metadata"]
        self.spec = field["spec"]
        self.kind = field["kind"].string or ""
        self.api_version = field["apiVersion"].string or ""
        self.group, _, self.version = self.api_version.rpartition("/")
        self.name = self.metadata["name"].text
        """The owner of a template sets a name that is as long as the one that it will give."""

    @property
    def targets(self) -> Targets:
        return self.cluster.targets

    @property
    def component(self) -> str:
        return self.KIND.component if self.KIND else "kubernetes"

    @cached_property
    def release(self) -> Version:
        """The release of `component` that this resource is checked against."""
        serving = self.KIND.served.get(self.version, Releases()) if self.KIND else Releases()
        return self.targets.release(self.component, serving)

    def has(self, feature: Feature) -> bool:
        """Returns whether this resource's own controller has the feature. No controller has another's."""
        return feature.component == self.component and feature.holds(self.release)

    @property
    def is_served(self) -> bool:
        """Whether that release has this kind in this API version."""
        return not self.KIND or (
            self.version in self.KIND.served and self.KIND.served[self.version].holds(self.release)
        )

    @cached_property
    def namespace(self) -> str | None:
        """The namespace that it lands in. None if that is unknown, or for a kind of the whole cluster."""
        if self.KIND and self.KIND.cluster_scoped:
            return None
        written = self.metadata["namespace"]
        if written.value:
            return written.text
        return self.owner.namespace if self.owner else self.cluster.default_namespace

    @property
    def name_field(self) -> Field:
        """Where to change its name. Most templates are named after their owner."""
        return (self.owner if self.owner and not self.owner.KEEPS_NAMES else self).metadata["name"]

    @property
    def labels(self) -> Field:
        return self.metadata["labels"]

    @property
    def annotations(self) -> Field:
        return self.metadata["annotations"]

    @property
    def is_workload(self) -> bool:
        """Whether it makes pods, itself or through what it holds."""
        return False

    @property
    def is_training(self) -> bool:
        """Whether it is a workload of a training kind, or one that has accelerators and is no built-in server."""
        return False

    @property
    def unread_parts(self) -> Sequence[Field]:
        """What it holds that may start a job and could not be read."""
        return ()

    def rewrites_command(self, container: Any) -> bool:
        """Returns whether a `Container`'s words may be joined for a shell before they run."""
        return self.owner is not None and self.owner.REWRITES_COMMANDS

    def supplies_shared_memory(self, container: Any) -> bool:
        """Returns whether the controller mounts memory at a `Container`'s /dev/shm."""
        return False

    @property
    def dialled_port(self) -> int | None:
        """The port in its namespace to which its controller connects."""
        return None

    @property
    def bare_container(self) -> str | None:
        """A container that its controller adds with no `securityContext`, in words for a message."""
        return None

    @property
    def keeps_finished_jobs(self) -> bool:
        """Whether a job made from its template stays on the cluster once it has ended."""
        return True

    @property
    def needs_pods_kept(self) -> bool:
        """Whether it reads from pods that are still running when a job made from its template ends."""
        return False

    @property
    def jobs_at_once(self) -> int | None:
        """How many copies of its job run at the same time. None if that is unknown."""
        return 1

    @property
    def jobs_in_all(self) -> int | None:
        """How many copies of its job it starts in its whole life. None if there is no bound."""
        return 1

    @property
    def quantity_rewriter(self) -> str | None:
        """Its own controller, if that stores its quantities in their canonical form."""
        return None

    @property
    def default_in_atomic_list(self) -> Field | None:
        """A missing field that the cluster fills into a list which a server-side apply replaces as a whole."""
        return None

    def gets_default(self, field: Field) -> bool:
        """Whether a webhook fills in this missing or zero field, which it does before the schema is checked."""
        return False

    def lookup(self, kind: type[R], name: str | None) -> R | None:
        """The resource of that name in this one's namespace or cluster, unless the project holds none or several."""
        found = self.cluster.find(kind, name, self.namespace) if name else ()
        return found[0] if found and all(other.spec.value == found[0].spec.value for other in found) else None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"
