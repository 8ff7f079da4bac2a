"""The groups of ranks that the pods' launchers form."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from trainlint.kinds.job import Job, Role, total
from trainlint.source.field import Field
from trainlint.source.words import Word
from trainlint.util.text import pluralize

from .hosts import Dead, Target, is_loopback, resolve, virtual_service
from .launchers import Jax, Launch, NodeLauncher, surely_runs


class Member(NamedTuple):
    """Pods of one role that start alike, but for a rank that counts up."""

    role: Role
    number: int
    """The index of the first of them."""
    pods: int
    launch: Launch
    last: Launch
    """What the last of them starts."""


class Problem(Enum):
    REJECTED = auto()
    UNRESOLVED = auto()
    TOO_FEW_PODS = auto()
    TOO_MANY_PODS = auto()
    REPEATED_RANK = auto()
    RANK_OUT_OF_RANGE = auto()
    WRONG_HOST = auto()
    OWN_ID = auto()
    BEHIND_CLUSTER_IP = auto()


class Fault(NamedTuple):
    """Why a group does not form as it is asked to."""

    problem: Problem
    cause: str
    launch: Launch
    word: Word | None = None
    field: Field | None = None
    is_sure: bool = True


class World(NamedTuple):
    size: int | None
    """Its ranks: 0 if it never forms, None if that is unknown."""
    members: Sequence[Member]
    copies: int = 1
    """How many such groups form side by side, as when each pod trains alone."""
    meets_at: str | None = None
    """`host:port`. None for a group inside one pod, or one whose launcher logs in to the hosts."""
    over: str = "loopback"
    fault: Fault | None = None

    @property
    def pods(self) -> int:
        """The pods of one copy."""
        return sum(member.pods for member in self.members) // self.copies


def members_of(role: Role, count: int, launch_at: Callable[[int], Launch | None]) -> list[Member] | None:
    """Looks at the first, the second and the last pod only, so the work does not grow with the pods."""
    spans = [(0, 1), (1, count - 1)] if count > 1 else [(0, 1)]
    members = []
    for number, pods in spans:
        first = launch_at(number)
        last = launch_at(number + pods - 1) if pods > 1 else first
        if first is None or last is None or first.word.start != last.word.start or not surely_runs(first):
            return None
        members.append(Member(role, number, pods, first, last))
    return members


def rendezvous(job: Job, members: Sequence[Member], may_have_others: bool) -> list[World]:
    """Sorts pods by where they meet. `may_have_others` says that pods which were not read may join them."""
    worlds: list[World] = []
    groups: dict[Hashable, list[_Seat]] = {}
    targets: dict[str | None, Target | Dead | None] = {None: None}
    for member in members:
        launch, last = member.launch, member.last
        if not isinstance(launch, NodeLauncher) or not isinstance(last, NodeLauncher):
            worlds.append(World(None, [member]))
            continue
        (host, port), identifier = launch.endpoint, _identifier(launch)
        if host not in targets:
            targets[host] = resolve(job, host or "")
        own_name = launch.command.variables.get("HOSTNAME")
        is_own = is_loopback(host) or (host and own_name and host == own_name.text and not member.number)
        seat = _Seat(member, launch, last, Target(member.role, member.number) if is_own else targets[host])
        if world := _on_its_own(seat):
            worlds.append(world)
        elif is_loopback(host) and member.pods > 1:
            alone = seat._replace(member=member._replace(pods=1), last=launch)
            worlds.append(_world([alone], may_have_others=False)._replace(members=[member], copies=member.pods))
        else:
            place = seat.target if isinstance(seat.target, Target) else host or _spelling(launch.address)
            groups.setdefault((place, port, launch.backend, identifier), []).append(seat)
    is_vague = may_have_others or any(world.size is None for world in worlds)
    is_vague |= len(groups) > 1 and any(not seat.is_known for seats in groups.values() for seat in seats)
    return [_world(seats, is_vague) for seats in groups.values()] + worlds


class _Seat(NamedTuple):
    member: Member
    launch: NodeLauncher
    last: NodeLauncher
    target: Target | Dead | None

    @property
    def is_known(self) -> bool:
        """Whether it is known which pods it meets. A role's pods share a port that none of them makes up."""
        launch = self.launch
        made_up = (launch.command.variables.origin_of(word, _MAKES_UP) for word in (launch.address, launch.static_port))
        has_port = launch.endpoint[1] is not None or (len(launch.role.job.roles) == 1 and not any(made_up))
        is_external = (self.launch.backend or "").startswith("etcd")
        is_found = self.target is not None or (is_external and self.launch.endpoint[0] is not None)
        return is_found and self.launch.backend is not None and has_port

    @property
    def ranks(self) -> range | None:
        first, last = self.launch.rank, self.last.rank
        is_known = first is not None and last is not None and last - first < self.member.pods
        return range(min(first or 0, last or 0), max(first or 0, last or 0) + 1) if is_known else None


def _spelling(word: Word | None) -> str:
    return word.spelling if word else ""


def _identifier(launch: NodeLauncher) -> str:
    return "" if launch.backend == "static" else _spelling(launch.setting("rdzv-id"))


def _on_its_own(seat: _Seat) -> World | None:
    """Returns the outcome for pods that do not get as far as a rendezvous with others."""
    member, launch, last, _ = seat
    if rejection := launch.rejection:
        return World(0, [member], fault=Fault(Problem.REJECTED, rejection.text, launch, rejection.word))
    if any(launch.setting(name) != last.setting(name) and _differs(launch, last, name) for name in _SHARED):
        return World(None, [member])
    is_single = launch.nodes == (1, 1) and launch.backend and is_loopback(launch.endpoint[0])
    if launch.isolation:
        is_sure = launch.nodes == (1, 1) or not launch.flag("standalone")
        return World(launch.processes if is_sure else 0 if launch.nodes else None, [member], member.pods)
    if is_single and launch.backend == "static" and (launch.rank or last.rank) and not launch.setting("master-port"):
        return World(None, [member])  # newer releases of torchrun then ignore the rank
    if is_single and (launch.backend != "static" or not (launch.rank or last.rank)):
        return World(launch.processes, [member], member.pods)
    word = launch.setting("rdzv-id") if launch.backend not in ("static", None) else None
    is_own = word and (_identifier(launch) != _identifier(last) or any(mark in word.written for mark in _NEVER_TWICE))
    if is_own and launch.nodes and launch.nodes[0] > 1:
        cause = "each pod has an --rdzv_id of its own, and only pods with the same one meet"
        return World(0, [member], fault=Fault(Problem.OWN_ID, cause, launch, word))
    return None


_SHARED = ("nnodes", "nproc-per-node", "master-addr", "master-port", "rdzv-endpoint")
_MAKES_UP = r"RANDOM|\$\([a-z(]|`"
_NEVER_TWICE = ("$RANDOM", "${RANDOM}", "uuidgen", "$HOSTNAME", "${HOSTNAME}", "$(hostname)", "$(HOSTNAME)")


def _differs(first: NodeLauncher, last: NodeLauncher, name: str) -> bool:
    return _spelling(first.setting(name)) != _spelling(last.setting(name))


def _world(seats: Sequence[_Seat], may_have_others: bool) -> World:
    members, launch = [seat.member for seat in seats], seats[-1].launch
    host, port = launch.endpoint
    static = "JAX's coordinator" if isinstance(launch, Jax) else "a TCP store"
    over = static if launch.backend == "static" else launch.backend or "a rendezvous"
    world = World(None, members, 1, host and (f"{host}:{port}" if port else host), over)
    bounds = {seat.launch.nodes for seat in seats}
    if (nodes := launch.nodes) is None or len(bounds) > 1:
        return world
    if fault := next(_faults(seats, nodes, may_have_others), None):
        is_open = not fault.is_sure or fault.problem is Problem.TOO_MANY_PODS
        return world._replace(size=None if is_open or _has_surplus(seats, nodes) else 0, fault=fault)
    pods = sum(member.pods for member in members)
    is_ranked = launch.backend != "static" or all(seat.ranks is not None for seat in seats)
    if not is_ranked or not all(seat.is_known for seat in seats) or pods < nodes[launch.backend == "static"]:
        return world
    return world._replace(
        size=total(seat.launch.processes and seat.launch.processes * seat.member.pods for seat in seats)
    )


def _has_surplus(seats: Sequence[_Seat], nodes: tuple[int, int]) -> bool:
    """Which pods then get in depends on who comes first."""
    return sum(seat.member.pods for seat in seats) > nodes[1]


def _faults(seats: Sequence[_Seat], nodes: tuple[int, int], may_have_others: bool) -> Iterator[Fault]:
    launch, target = seats[-1].launch, seats[-1].target
    pods, is_static = sum(seat.member.pods for seat in seats), launch.backend == "static"
    if isinstance(target, Dead) and launch.role.job.pod_count != 1:
        cause = f"{launch.endpoint[0]} does not lead to the first pod, since {target.cause}"
        yield Fault(Problem.UNRESOLVED, cause, launch, launch.address, target.field, target.is_sure)
    if isinstance(target, Target) and nodes[1] > 1:
        yield from _behind_cluster_ip(seats, target)
    if is_static and nodes[1] > 1:
        yield from _repeated_ranks(seats)
    needed = nodes[1] if is_static else nodes[0]
    if pods > nodes[1]:
        cause = f"it takes {pluralize(nodes[1], 'node')}, but {pods} pods call"
        yield Fault(Problem.TOO_MANY_PODS, cause, launch, launch.setting("nnodes"))
    if pods < needed and not may_have_others and all(seat.is_known for seat in seats):
        cause = f"it waits for {needed} nodes, but gets {pods}"
        yield Fault(Problem.TOO_FEW_PODS, cause, launch, launch.setting("nnodes"))
    for seat in seats if is_static else ():
        ranks, word = seat.ranks, seat.launch.setting("node-rank")
        if ranks and (ranks[0] < 0 or ranks[-1] >= needed):
            cause = f"a pod has the rank {ranks[-1]}, but {pluralize(needed, 'node')} count from 0 to {needed - 1}"
            yield Fault(Problem.RANK_OUT_OF_RANGE, cause, seat.launch, word)
    if is_static and isinstance(target, Target):
        yield from _wrong_host(seats, target)


def _behind_cluster_ip(seats: Sequence[_Seat], target: Target) -> Iterator[Fault]:
    """A cluster IP forwards only the Service's ports. A c10d store starts only in the pod that owns its address."""
    launch, role = seats[-1].launch, target.role
    host, port = launch.endpoint
    service = virtual_service(role.job, host or "")
    if not service or not role.main_container:
        return
    ports = [entry["port"].integer for entry in service.spec["ports"]]
    own_names = role.job.identity(role, role.main_container, target.number).host, role.pod.spec["hostname"].text
    is_told = any(seat.launch.setting("rdzv-conf") or seat.launch.mentions("is_host") for seat in seats)
    if launch.backend == "c10d" and host not in own_names and not is_told:
        cause = f"the Service {service.name} has a cluster IP, which no pod takes for its own, so none hosts the store"
        yield Fault(Problem.BEHIND_CLUSTER_IP, cause, launch, launch.address, service.spec["clusterIP"], is_sure=False)
    elif port and ports and None not in ports and port not in map(str, ports):
        cause = f"the Service {service.name} has a cluster IP, and does not forward the port {port}"
        yield Fault(Problem.BEHIND_CLUSTER_IP, cause, launch, launch.address, service.spec["ports"], is_sure=False)


def _repeated_ranks(seats: Sequence[_Seat]) -> Iterator[Fault]:
    known = sorted((ranks[0], order, ranks) for order, seat in enumerate(seats) if (ranks := seat.ranks))
    highest = -1
    for _, order, ranks in known:
        seat = seats[order]
        if len(ranks) < seat.member.pods or 0 <= ranks[0] <= highest:
            cause = f"several pods have the node rank {ranks[0]}"
            yield Fault(Problem.REPEATED_RANK, cause, seat.launch, seat.launch.setting("node-rank"))
        highest = max(highest, ranks[-1])


def _wrong_host(seats: Sequence[_Seat], target: Target) -> Iterator[Fault]:
    """Only the pod with rank 0 listens."""
    first = next((seat for seat in seats if seat.launch.rank == 0), None)
    if first and target != (first.member.role, first.member.number):
        launch = seats[-1].launch
        cause = f"only the pod with rank 0 listens, and {launch.endpoint[0]} is another"
        yield Fault(Problem.WRONG_HOST, cause, launch, launch.address)
