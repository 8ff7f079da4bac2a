"""Variables that are meant for a Ray cluster, and that the submitter's shell expands first."""

import re
from collections.abc import Iterator

from trainlint.kinds.kuberay import RayJob, features
from trainlint.kinds.kuberay.job import JOB_MODE
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.jobs import submits_variables
from trainlint.policies.topics import RAY
from trainlint.source.field import Field
from trainlint.source.loader import load_embedded
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

_SET_BY_RAY = "RAY_RUNTIME_ENV_CREATE_WORKING_DIR"
_SUBMITTER_HAS = r"\w*PATH|HOME|HOSTNAME|PWD|USER|PYTHONUNBUFFERED|RAY_DASHBOARD_ADDRESS|RAY_JOB_SUBMISSION_ID"
_VARIABLE = r"\$\{?([A-Za-z_]\w*)"
_KEPT_OR_DOUBLE_QUOTED = r"""'[^']*'|\\.|("(?:[^"\\]|\\.)*")"""


@RAY.rule(
    id="ray-submitter-empties-variable",
    severity=Severity.WARNING,
    summary="The submitter's shell expands a variable of the cluster",
    when=submits_variables,
)
def ray_submitter_empties_variable(job: RayJob) -> Iterator[Finding]:
    """From 1.3 KubeRay pastes the entrypoint, and the runtime environment in double quotes, into the submitter's shell
    line. That shell has neither the variables of the cluster's pods, nor `env_vars`, nor Ray's own
    `RAY_RUNTIME_ENV_CREATE_WORKING_DIR`, so it puts nothing in their place. `HTTPMode` uses no such shell.

    Source: ray-project/kuberay ray-operator/controllers/ray/common/job.go@v1.7.0;
    https://github.com/ray-project/ray/issues/59343

    Example:
          # base: ray-job
          spec:
        +   submissionMode: HTTPMode
            runtimeEnvYAML: |
              working_dir: https://example.com/tune.zip
              pip: ["-r ${RAY_RUNTIME_ENV_CREATE_WORKING_DIR}/requirements.txt"]
    """
    if job.mode not in (JOB_MODE, "SidecarMode") or job.has_own_submit_command:
        return
    submitters = job.submitter.containers[:1] if job.submitter else []
    if not job.has(features.ENTRYPOINT_IN_SHELL) or any(submitter.field["envFrom"] for submitter in submitters):
        return
    environment, entrypoint = _environment(job), job.spec["entrypoint"]
    # A variable whose value is a placeholder may be filled in everywhere before the job is applied.
    of_pods = {name for name, entry in job.head_variables.items() if entry["value"].text or entry["valueFrom"]}
    of_job = {name for name, value in environment["env_vars"].entries() if value.text}
    known = {name for submitter in submitters for name in submitter.env}
    lacking = {name for name in {_SET_BY_RAY, *of_pods, *of_job} - known if not re.fullmatch(_SUBMITTER_HAS, name)}
    texts = [(field, field.value) for field in environment.strings(lambda text: "$" in text)]
    for field, text in (*texts, (entrypoint, _expanded_part(entrypoint.string or ""))):
        if name := next((name for name in re.findall(_VARIABLE, text) if name in lacking), None):
            yield Finding(
                f"the submitter's shell has no {name}, and empties it before the cluster sees it",
                Label(field, "escape the $" if field is entrypoint else "set submissionMode to HTTPMode"),
            )


def _environment(job: RayJob) -> Field:
    text = job.spec["runtimeEnvYAML"]
    try:
        documents = load_embedded(text, Dialect.KUBECTL).documents if text.string else []
    except InputError:
        return Field(None)
    return documents[0] if documents else Field(None)


def _expanded_part(line: str) -> str:
    """Returns a shell line without what single quotes or a backslash protect."""
    return re.sub(_KEPT_OR_DOUBLE_QUOTED, lambda found: re.sub(r"\\.", " ", found[1] or " "), line, flags=re.DOTALL)
