"""Health scripts in `argocd-cm`. They are read, never run."""

import re
from collections.abc import Iterator

from trainlint.kinds.argocd.settings import STATUSES, HealthScript, Settings
from trainlint.kinds.builtin import ConfigMap
from trainlint.lint import Finding, Fix, Label, SetValue, Severity, rule
from trainlint.source.wording import listing

from .context import is_settings

_STRING = r"""\[\[.*?(?:\]\]|\Z)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
_COMMENT = r"--\[\[.*?(?:\]\]|\Z)|--[^\n]*"
_LIBRARY_CALL = r"(?<![\w.])(?:string|math)\.\w+|:(?:find|format|gmatch|gsub|len|lower|match|rep|sub|upper)(?=\s*\()"
_SUCCESS = {
    "trainer.kubeflow.org/TrainJob": "Complete",
    "batch.volcano.sh/Job": "Completed",
    "jobset.x-k8s.io/JobSet": "Completed",
}
"""The kinds of `kubeflow.org` say Succeeded."""


def _scripts(config_map: ConfigMap) -> list[HealthScript]:
    return Settings(config_map).health_scripts if is_settings(config_map) else []


def _code(script: HealthScript, with_strings: bool = True) -> str:
    def kept(token: re.Match[str]) -> str:
        return "" if token[0].startswith("--") else token[0] if with_strings else '""'

    return re.sub(f"{_COMMENT}|{_STRING}", kept, script.lua, flags=re.DOTALL)


@rule(
    id="health-script-lacks-library", severity=Severity.ERROR, summary="Health script uses a library that is not loaded"
)
def health_script_lacks_library(config_map: ConfigMap) -> Iterator[Finding]:
    """Argo CD runs a health script without Lua's `string` and `math`, and so without methods such as `:find`, unless
    `useOpenLibs` is set for the kind. The call fails, and the health is Unknown. `..` and `tostring` do work.

    Source: argoproj/argo-cd util/lua/lua.go@v3.5.1

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: argocd-cm, namespace: argocd}
          data:
            resource.customizations.health.example.com_Dataset: |
        -     return {status = "Healthy", message = string.format("%s is ready", obj.metadata.name)}
        +     return {status = "Healthy", message = obj.metadata.name .. " is ready"}
    """
    for script in _scripts(config_map):
        if not script.has_libraries and (call := re.search(_LIBRARY_CALL, _code(script, with_strings=False))):
            yield Finding(
                f"the script for {script.kinds} uses {call[0]}, which Argo CD does not load, so the health is Unknown",
                Label(script.field, "set useOpenLibs for this kind", on_key=True),
                fix=None if script.switch is None else Fix("load the libraries", [SetValue(script.switch, "true")]),
            )


@rule(id="unknown-health-status", severity=Severity.ERROR, summary="Health script returns a status that does not exist")
def unknown_health_status(config_map: ConfigMap) -> Iterator[Finding]:
    """A script returns Healthy, Suspended, Progressing, Missing, Degraded or Unknown. Argo CD turns any other status,
    such as a job's own Failed or Running, into Unknown.

    Source: argoproj/argo-cd util/lua/lua.go@v3.5.1

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: argocd-cm, namespace: argocd}
          data:
            resource.customizations.health.example.com_Dataset: |
        -     if obj.status == nil then return {status = "Pending"} end
        +     if obj.status == nil then return {status = "Progressing"} end
              return {status = "Healthy"}
    """
    for script in _scripts(config_map):
        code = _code(script)
        returned = set(re.findall(r"\breturn\s+(\w+)", code))
        assigned = re.findall(r"""\b(\w+)\.status\s*=\s*["'](\w+)["'](?!\s*\.\.)""", code)
        statuses = [status for name, status in assigned if name in returned]
        # A first value may be one that every branch overwrites.
        doubtful = statuses[:1] if len(statuses) > 1 else []
        statuses += re.findall(r"""\breturn\s*\{\s*status\s*=\s*["'](\w+)["']""", code)
        if wrong := [status for status in dict.fromkeys(statuses) if status not in (*STATUSES, "True", "False")]:
            yield Finding(
                f"the script for {script.kinds} returns {listing(wrong)}, which Argo CD turns into Unknown",
                Label(script.field, f"use {listing(STATUSES[:-1], 'or')}", on_key=True),
                severity=Severity.WARNING if wrong == doubtful else None,
            )


@rule(id="health-script-misreads-job", severity=Severity.WARNING, summary="Health script misreads the job's status")
def health_script_misreads_job(config_map: ConfigMap) -> Iterator[Finding]:
    """A new job has no `status`. Its conditions pile up, and old ones linger as "False", so a script must test each
    one's `status` and cannot take the last. Success is Succeeded for the kinds of `kubeflow.org`, Complete for a
    TrainJob, and Completed for a JobSet and in the `status.state.phase` of a Volcano Job.

    Source: kubeflow/trainer pkg/util/status.go@v1.9.4, pkg/apis/trainer/v1alpha1/trainjob_types.go@v2.3.0;
    volcano-sh/volcano batch/v1alpha1/job.go@v1.15.1

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: argocd-cm, namespace: argocd}
          data:
            resource.customizations.health.trainer.kubeflow.org_TrainJob: |
              for _, condition in ipairs((obj.status or {}).conditions or {}) do
        -       if condition.status == "True" and condition.type == "Succeeded" then return {status = "Healthy"} end
        +       if condition.status == "True" and condition.type == "Complete" then return {status = "Healthy"} end
                if condition.status == "True" and condition.type == "Failed" then return {status = "Degraded"} end
              end
              return {status = "Progressing"}
    """
    for script in _scripts(config_map):
        is_kubeflow = re.fullmatch(r"kubeflow\.org/(\w+Job|Experiment)", script.kinds)
        success = "Succeeded" if is_kubeflow else _SUCCESS.get(script.kinds)
        if success and (fault := _misreading(_code(script), success, script.kinds.startswith("batch.volcano.sh"))):
            yield Finding(f"the script for {script.kinds} {fault}", Label(script.field, on_key=True))


def _misreading(code: str, success: str, has_phase: bool) -> str | None:
    tested = re.findall(r"\b(?:Succeeded|Completed?)\b", re.sub(r"message\s*=[^\n]*", "", code))
    if tested and success not in tested:
        return f"waits for {tested[0]}, but this kind says {success}, so a finished job is never Healthy"
    if "obj.status.phase" in code:
        return "reads status.phase, which this kind does not have"
    if "obj.status." in code and not re.search(r"obj\.status(?![.\w\[])", code):
        return "reads into status, which a new job lacks, so its health is Unknown at first"
    if not has_phase and ".conditions" in code:
        if re.search(r"conditions\[\s*#", code):
            return "takes the last condition, which need not be the current one"
        if re.search(r"\b(Running|Suspended|Restarting)\b", code) and not re.search(r"True|False", code):
            return 'does not test whether a condition is "True", though old ones linger as "False"'
    return None
