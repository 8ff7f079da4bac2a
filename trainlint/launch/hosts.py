"""Which pod of a job an address leads to, by the names that its controller and the project's Services publish."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes import Service
from trainlint.kinds.pod import Workload
from trainlint.source.field import Field

_LOOPBACK = re.compile(r"localhost|127(?:\.[0-9]+){3}|0\.0\.0\.0|\[?::1?\]?")
_IN_CLUSTER = re.compile(r"(.+)\.([\w-]+)\.svc(?:\.[\w.-]+)?")
_INDEXES = r"(?:-[0-9]{1,6}){1,2}$"
_ADDED_LABEL = r"(?<!app\.)kubernetes\.io/|k8s\.io/|istio\.io/|controller-uid|[$<{]"
"""A controller or a webhook may put such a key on a pod."""
_MOST_WORDS = 32


class Target(NamedTuple):
    role: Role
    number: int


class Dead(NamedTuple):
    """An address that is meant for the job, and leads to no single pod of it."""

    cause: str
    field: Field | None = None
    """The setting that is the cause, if it is not the address."""
    is_sure: bool = True


def is_loopback(host: str | None) -> bool:
    return _LOOPBACK.fullmatch(host or "") is not None


def resolve(job: Job, host: str) -> Target | Dead | None:
    """Returns None if the project does not show where the address leads."""
    if not job.name or "," in host:
        return None
    target = _resolved(job, host)
    has_own_names = any(_may_resolve_more(role.pod.spec) for role in job.roles)
    return None if has_own_names and isinstance(target, Dead) else target


def _may_resolve_more(pod: Field) -> bool:
    return bool(pod["hostAliases"] or pod["dnsConfig"]["searches"] or pod["dnsConfig"]["nameservers"])


def _resolved(job: Job, host: str) -> Target | Dead | None:
    name, domain, namespace = _parts(job, host)
    if name.startswith(f"{job.name}-") and name.endswith("-"):
        return Dead("no host name ends with a dash", is_sure=False)
    if not domain and (services := job.cluster.find(Service, name, job.namespace)):
        target = _behind(job, services[0])
    else:
        target = _published(job, name, domain) if job.addresses else _by_identity(job, name, domain)
        if target is None and namespace in (None, job.namespace):
            target = _stray(job, name, domain)
    if isinstance(target, Target) and namespace and job.namespace and namespace != job.namespace:
        return Dead(f"the job's namespace is {job.namespace}")
    return target


def _own_domain(job: Job) -> str:
    """Returns what follows the host name of one of its pods."""
    if job.addresses:
        return job.addresses.domain
    return job.headless_service or next((role.subdomain.text or "" for role in job.roles), "")


def _parts(job: Job, host: str) -> tuple[str, str, str | None]:
    """Returns the host name, the domain and the namespace of an address."""
    namespace = None
    if found := _IN_CLUSTER.fullmatch(host):
        host, namespace = found.groups()
    name, _, domain = host.partition(".")
    before, _, last = domain.rpartition(".")
    if namespace or not domain:
        return name, domain, namespace
    if not job.namespace:  # so any word after its own domain may be the namespace
        return (name, before, last) if before and before == _own_domain(job) else (name, domain, None)
    is_own = last == job.namespace and domain != job.name
    has_domains = job.ssh_hosts or any(role.subdomain for role in job.roles)
    follows_domain = before == _own_domain(job) and (before or (job.addresses and not has_domains))
    return (name, before, last) if is_own or follows_domain else (name, domain, None)


def virtual_service(job: Job, host: str) -> Service | None:
    """Returns the Service of that name, if it has a cluster IP of its own instead of its pod's address."""
    name, _, domain = host.partition(".")
    is_service = not domain or domain.partition(".")[0] == job.namespace or _IN_CLUSTER.fullmatch(host)
    services = job.cluster.find(Service, name, job.namespace) if is_service else ()
    is_virtual = all(service.spec["clusterIP"].text_or("") not in ("None", None) for service in services)
    return services[0] if services and is_virtual else None


def _published(job: Job, name: str, domain: str) -> Target | Dead | None:
    addresses = job.addresses
    if addresses and not addresses.domain and job.ssh_hosts and domain == job.name:
        domain = ""  # mpi-operator publishes its pods under the job's name as well
    for role in job.roles:
        spelled = role.name if addresses and role.name in addresses.roles else role.name.lower()
        found = re.fullmatch(rf"{re.escape(f'{job.name}-{spelled}')}((?:-[0-9]{{1,6}})+)", name)
        if not addresses or not found or (domain and not addresses.domain):
            continue
        indexes = [int(index) for index in found[1].split("-")[1:]]
        if addresses.domain and not domain:
            return Dead(f"other pods resolve it only as {name}.{addresses.domain}")
        if domain != addresses.domain and job.cluster.find(Service, domain, job.namespace):
            return None
        if obstacle := addresses.obstacle(spelled, indexes, domain):
            return Dead(obstacle.cause)
        size = addresses.roles[spelled].indexes[-1].size or 0
        return Target(role, indexes[-1] + (indexes[0] * size if len(indexes) > 1 else 0))
    return None


def _by_identity(job: Job, name: str, domain: str) -> Target | Dead | None:
    for role in job.roles:
        address = job.identity(role, role.main_container, 0).address if role.main_container else None
        if address == f"{name}.{domain}":
            return Target(role, 0)
        if address and address.startswith(f"{name}.") and not job.cluster.find(Service, domain, job.namespace):
            return Dead(f"other pods resolve it only as {address}", is_sure=False)
    return _in_subdomain(job, name, domain)


def _stray(job: Job, name: str, domain: str) -> Dead | None:
    """Covers an address that is made like those of the job's pods, and that nothing in the project publishes."""
    own, addresses = _own_domain(job), job.addresses
    if name == own and not domain and (addresses or job.headless_service):
        return Dead(f"the Service {name} selects all its pods, so each caller reaches another", is_sure=False)
    stem = re.sub(_INDEXES, "", name)
    role = next((role for role in (addresses.roles if addresses else ()) if stem.endswith(f"-{role}")), None)
    other_name = stem.removesuffix(f"-{role}")
    if stem == name:
        is_alike = role is not None and other_name == job.name and domain in ("", own)
    elif domain and domain == own:
        is_alike = stem != job.name
    elif domain == stem:  # as before a kustomize prefix
        is_alike = stem != job.name and stem in (job.name or "")
    elif role:
        is_alike = other_name != job.name and domain == (other_name if own else "")
    else:
        is_alike = bool(addresses) and not domain and stem.startswith(f"{job.name}-")
    if not is_alike or any(role.pod.spec["hostname"] for role in job.roles) or _is_another(job, stem, domain):
        return None
    hosts = [job.identity(role, box, 0).host or "" for role in job.roles if (box := role.main_container)]
    if stem != name and any(re.sub(_INDEXES, "", host) == stem for host in hosts):
        return None  # it is one of those names
    return Dead(f"its pods have names such as {hosts[0]}", is_sure=False) if hosts and hosts[0] else None


def _is_another(job: Job, stem: str, domain: str) -> bool:
    """Returns whether another workload or Service of the project may have such a name."""
    words = stem.split("-")[:_MOST_WORDS]
    names = {"-".join(words[:end]) for end in range(1, len(words) + 1)} - {job.name}
    has_service = domain not in ("", _own_domain(job)) and job.cluster.find(Service, domain, job.namespace)
    return bool(has_service) or any(job.cluster.find(Workload, name or "", job.namespace) for name in names)


def _in_subdomain(job: Job, name: str, domain: str) -> Target | Dead | None:
    """A pod's own name resolves under its `subdomain`, if a headless Service of that name selects it."""
    found = re.fullmatch(rf"{re.escape(job.name or '')}-([0-9]{{1,6}})", name)
    role = job.roles[0] if len(job.roles) == 1 else None
    if not found or not role or not role.main_container or role.pod.spec["hostname"] or job.owner or "." in domain:
        return None
    number, subdomain = int(found[1]), role.subdomain
    identity = job.identity(role, role.main_container, number)
    if identity.host != name and "job-name" in identity.labels:
        return Dead("only the pods of an Indexed Job have such host names")
    if identity.host != name or identity.address:
        return None
    if not subdomain:
        return Dead("the pods have no subdomain, so their host names are not published", subdomain)
    if not subdomain.text or not role.count:
        return None
    if domain != subdomain.text:
        return Dead(f"other pods resolve it only as {name}.{subdomain.text}")
    if number >= role.count:
        return Dead(f"only {role.count} pods run, and indexes count from 0", is_sure=False)
    if not (services := job.cluster.find(Service, domain, job.namespace)):
        return Dead(f"the project has no headless Service named {domain}", subdomain, is_sure=False)
    spec = services[0].spec
    if spec["selector"] and _selects(spec["selector"], role, number) is False:
        return Dead(f"the Service {domain} does not select the job's pods", spec["selector"])
    for key, value in spec["selector"].entries() if not role.pod.metadata["labels"].string else ():
        if key not in (*role.pod.labels, *identity.labels) and not re.search(_ADDED_LABEL, key) and value.text:
            return Dead(f"the Service {domain} selects {key}, which the job's pods lack", value, is_sure=False)
    if spec["clusterIP"].text_or("") not in ("None", None):
        return Dead(f"the Service {domain} is not headless", spec["clusterIP"], is_sure=False)
    return Target(role, number)


def _behind(job: Job, service: Service) -> Target | Dead | None:
    selector = service.spec["selector"]
    verdicts = list(_verdicts(job, selector)) if selector else []
    chosen = [target for target, verdict in verdicts if verdict]
    if not chosen or any(verdict is None for _, verdict in verdicts):
        return None
    cause = f"the Service {service.name} selects several pods, so each caller reaches another"
    return chosen[0] if len(chosen) == 1 else Dead(cause, selector, is_sure=False)


def _verdicts(job: Job, selector: Field) -> Iterator[tuple[Target, bool | None]]:
    for role in job.roles:
        for number in range(min(role.count or 0, 2)):
            yield Target(role, number), _selects(selector, role, number)


def _selects(selector: Field, role: Role, number: int) -> bool | None:
    """A label with a prefix that the template lacks may come from a controller."""
    own = role.job.identity(role, role.main_container, number).labels if role.main_container else {}
    labels = {**role.pod.labels, **own}
    verdicts = set()
    for key, value in selector.entries():
        is_known = labels.get(key) is not None if key in labels else not re.search("/|controller-uid", key)
        verdicts.add(labels.get(key) == value.text if is_known and value.text is not None else None)
    return False if False in verdicts else None if None in verdicts else True
