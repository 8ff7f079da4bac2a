"""Legal manifests that a release of their controller gets wrong."""

from collections.abc import Iterator

from trainlint.kinds.components import COMPONENTS
from trainlint.kinds.defects import Defect, defects_met_by, defects_of
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.jobs import may_meet_defects
from trainlint.policies.topics import JOBS
from trainlint.util.text import join_words


def _listing() -> str:
    return "\n".join(_entry(defect) for component in COMPONENTS for defect in defects_of(component))


def _entry(defect: Defect) -> str:
    since = f"from {defect.since}, " if defect.since != "0.0" else ""
    fixed = f"fixed in {join_words(defect.fixed)}" if defect.fixed else "not fixed"
    evidence = f"Seen on {defect.seen}" if defect.seen else "Only read"
    return f"- {defect.component} ({since}{fixed}) {defect.harm}. {evidence}: {defect.source}"


@JOBS.rule(
    id="known-defect",
    severity=Severity.WARNING,
    summary="This release of a controller gets the job wrong",
    when=may_meet_defects,
    appendix=_listing,
)
def known_defect(resource: Resource) -> Iterator[Finding]:
    """The manifest is legal, but it meets a defect or a limit of a controller's release.

    A target such as `0.14` stands for its newest patch, so a defect of earlier patches is reported only if the target,
    an image or a pinned chart names one, as `0.14.2` does. Without a target, a job's own controller is taken to be the
    newest, and the defects of others, such as Kueue, are not reported.

    Source: the fix or the code that each entry names

    Example (trainer=2.2):
          # base: runtime
          spec: {mlPolicy: {numNodes: 2, flux: {}}}
          ---
          # base: train-job
          spec:
            runtimeRef: {name: custom}
            trainer:
              command: [train]
        +     numNodes: 2
    """
    for defect, release, field in defects_met_by(resource):
        fix = defect.fix_for(release)
        upgrade = f", or upgrade to {'.'.join(map(str, fix))}" if fix else ""
        yield Finding(
            f"{defect.component} {release} {defect.harm}",
            Label(field, defect.remedy + upgrade),
            severity=Severity.INFO if defect.is_advice else None,
        )
