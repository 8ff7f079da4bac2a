"""Checks that Volcano's own components are of one release."""

from collections.abc import Iterator

from trainlint.kinds.images import ImageName
from trainlint.kinds.kubernetes import Deployment
from trainlint.kinds.volcano.features import POD_GROUP_COUNTS_QUOTA_RESOURCES
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.units import has_deployments
from trainlint.policies.topics import VOLCANO
from trainlint.project.unit import Unit
from trainlint.source.field import Field
from trainlint.util.text import join_words

_LATEST = "latest"


@VOLCANO.rule(
    id="mixed-volcano-versions",
    severity=Severity.WARNING,
    summary="Volcano's components are not of one release",
    when=has_deployments,
)
def mixed_volcano_versions(unit: Unit) -> Iterator[Finding]:
    """Volcano's controller, scheduler and webhook are made to run as one release. A controller from 1.6 puts
    `count/pods` into each PodGroup, which an older scheduler takes for a device that no node has: every job stays
    Pending with "pod group is not ready". That pair is an error, and any other mix a warning.

    `latest` has the same effect once a node has an older image cached, so pin all three to one tag. Where all are
    `latest` and always pulled, as in Volcano's manifest for development, that is advice.

    Source: volcano-sh/volcano pkg/scheduler/api/resource_info.go@v1.5.1 and v1.6.0;
    https://github.com/volcano-sh/volcano/issues/2299

    Example:
          # base: webhook-server
          spec:
            selector: {matchLabels: {app: controllers}}
            template:
              metadata: {labels: {app: controllers}}
              spec: {containers: [{name: main, image: "volcanosh/vc-controller-manager:v1.6.0"}]}
          ---
          # base: webhook-server
          spec:
            selector: {matchLabels: {app: scheduler}}
            template:
              metadata: {labels: {app: scheduler}}
        -     spec: {containers: [{name: main, image: "volcanosh/vc-scheduler:v1.5.1"}]}
        +     spec: {containers: [{name: main, image: "volcanosh/vc-scheduler:v1.6.0"}]}
    """
    images = _images(unit)
    releases = {name.program: name.version for _, name in images if name.version}
    floating = [(field, name) for field, name in images if name.tag in ("", _LATEST) and not name.digest]
    if len(images) < 2 or not (floating or len({name.version for _, name in images} - {None}) > 1):
        return
    newest = max((name for _, name in images if name.version), key=lambda name: name.version or (), default=None)
    behind = floating + [pair for pair in images if newest and pair[1].version not in (None, newest.version)]
    controller, scheduler = releases.get("vc-controller-manager"), releases.get("vc-scheduler")
    hangs = controller and scheduler and scheduler < POD_GROUP_COUNTS_QUOTA_RESOURCES.since <= controller
    if hangs:
        effect = 'the scheduler cannot read the PodGroups, so every job stays Pending ("pod group is not ready")'
    else:
        effect = "nodes may run different releases" if floating else "they are made to run as one release"
    policies = {(field.parent or field)["imagePullPolicy"].value for field, _ in images}
    follows_latest = len(floating) == len(images) and policies == {"Always"}
    ordered = behind + [pair for pair in images if pair not in behind]
    edits = [SetValue(field, f"{name.repository}:{newest.tag}") for field, name in behind] if newest else []
    yield Finding.between(
        f"Volcano runs as {join_words(f'{name.program}:{name.tag or _LATEST}' for _, name in images)}: {effect}",
        *(Label(field, name.tag or _LATEST) for field, name in ordered),
        fix=Fix(f"use {newest.tag} for all", edits) if newest else None,
        severity=Severity.ERROR if hangs else Severity.INFO if follows_latest else None,
    )


def _images(unit: Unit) -> list[tuple[Field, ImageName]]:
    deployments = [resource for resource in unit.resources if isinstance(resource, Deployment)]
    fields = [container.field["image"] for deployment in deployments for container in deployment.pods[0].containers]
    named = [(field, ImageName.parse(field.text)) for field in fields if field.text]
    return [(field, name) for field, name in named if name.component == "volcano"]
