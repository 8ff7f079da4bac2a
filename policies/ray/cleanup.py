"""What becomes of a RayJob and its cluster once the job has ended."""

from collections.abc import Iterator

from trainlint.kinds.kuberay import RayJob, features
from trainlint.kinds.queues import kueue_queue_of
from trainlint.lint import Finding, Label, Severity
from trainlint.policies._fixes import set_to
from trainlint.policies._installs import is_gate_on
from trainlint.policies._validators.checks import Violation
from trainlint.policies.topics import RAY
from trainlint.util.text import pluralize

_IN_ORDER = ("DeleteWorkers", "DeleteCluster", "DeleteSelf")


@RAY.rule(id="ray-cluster-outlives-job", severity=Severity.WARNING, summary="RayJob's cluster stays up after the job")
def ray_cluster_outlives_job(job: RayJob) -> Iterator[Finding]:
    """`shutdownAfterJobFinishes` is false unless it is set, so the cluster keeps its GPUs until someone deletes the
    RayJob. To look at the dashboard afterwards, set it together with `ttlSecondsAfterFinished`, which delays the
    shutdown and keeps the RayJob.

    A `deletionStrategy` acts on Ray's own status of the job, which a deadline leaves at RUNNING. Only a rule on
    `jobDeploymentStatus` then deletes the cluster. Rules that only cover a failure are reported too.

    It is advice where no accelerator stays taken, or where `false` is written out.

    Source: https://github.com/ray-project/kuberay/issues/1023; ray-project/kuberay
    ray-operator/controllers/ray/rayjob_controller.go@v1.7.0

    Example:
          apiVersion: ray.io/v1
          kind: RayJob
          metadata: {name: tune}
          spec:
            entrypoint: python tune.py
        +   shutdownAfterJobFinishes: true
            rayClusterSpec:
              headGroupSpec:
                rayStartParams: {}
                template:
                  spec: {containers: [{name: ray, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]}
    """
    yield from _uncovered_ends(job) if job.roles and not job.selector and not any(_strategy(job)) else ()
    if not job.skips_shutdown or job.selector or not job.roles or job.deletion_policies:
        return
    if any(_needs_shutdown(job)) or kueue_queue_of(job):  # those are errors of their own
        return
    staying = [group for group in job.roles if (group.minimum_pods if job.may_autoscale else group.count) != 0]
    is_costly = any(group.pod.has_accelerators for group in staying)
    kept = f"its {pluralize(job.gpus, 'GPU')}" if job.gpus and not job.may_autoscale else "its pods"
    yield Finding(
        f"shutdownAfterJobFinishes is off, so the cluster keeps {kept} after the job has ended",
        Label(job.shutdown, "set shutdownAfterJobFinishes: true"),
        fix=set_to(job.shutdown, True),
        severity=None
        if is_costly and (not job.shutdown or job.spec["ttlSecondsAfterFinished"].value)
        else Severity.INFO,
    )


def _uncovered_ends(job: RayJob) -> Iterator[Finding]:
    strategy = job.spec["deletionStrategy"]
    policies = [("SUCCEEDED", strategy["onSuccess"]["policy"]), ("FAILED", strategy["onFailure"]["policy"])]
    for rule in strategy["deletionRules"]:
        status = rule["condition"]["jobStatus"] or rule["condition"]["jobDeploymentStatus"]
        if status.text is None:
            return
        policies.append((status.text, rule["policy"]))
    covered = {status for status, policy in policies if policy.value in _IN_ORDER}
    deadline = job.spec["activeDeadlineSeconds"] or job.spec["preRunningDeadlineSeconds"]
    severity = None if any(group.pod.has_accelerators for group in job.roles) else Severity.INFO
    if deadline and "FAILED" in covered and "Failed" not in covered:
        has_remedy = job.has(features.DELETION_BY_DEPLOYMENT_STATUS)
        yield Finding(
            "a job that passes its deadline does not get the jobStatus FAILED, so its cluster stays up",
            Label(deadline, "needs a rule on jobDeploymentStatus" if has_remedy else "drop the deletionStrategy"),
            [Label(strategy, "does not cover it", on_key=True)],
            severity=severity,
        )
    elif covered and all(status != "SUCCEEDED" or not policy for status, policy in policies):
        message = "no rule is for the jobStatus SUCCEEDED, so the cluster of a job that ends well stays up"
        yield Finding(message, Label(strategy["deletionRules"], on_key=True), severity=severity)


@RAY.rule(id="invalid-ray-cleanup", severity=Severity.ERROR, summary="KubeRay rejects these clean-up settings")
def invalid_ray_cleanup(job: RayJob) -> Iterator[Finding]:
    """`suspend` and a TTL need `shutdownAfterJobFinishes`, and `deletionRules` cannot stand beside it. A deletion
    policy cannot delete a selected cluster, or only the workers of one that autoscales. Before 1.6 any such policy
    needs the feature gate `RayJobDeletionPolicy`, which is a warning.

    Source: ray-project/kuberay ray-operator/controllers/ray/utils/validation.go@v1.7.0

    Example:
          # base: ray-job
          spec:
            ttlSecondsAfterFinished: 600
        -   shutdownAfterJobFinishes: false
        +   shutdownAfterJobFinishes: true
    """
    for violation in (*_needs_shutdown(job), *_policies(job), *_strategy(job)):
        yield violation.finding(job.rejection)


def _needs_shutdown(job: RayJob) -> Iterator[Violation]:
    ttl = job.spec["ttlSecondsAfterFinished"]
    if (ttl.integer or 0) < 0 and job.has(features.TTL_VALIDATED):
        yield Violation(ttl, "the TTL is negative")
    if not job.skips_shutdown:
        return
    if (ttl.integer or 0) > 0 and job.has(features.TTL_VALIDATED):
        yield Violation(ttl, "a TTL needs shutdownAfterJobFinishes", set_to(job.shutdown, True))
    elif job.is_suspended and not job.selector and not kueue_queue_of(job):
        yield Violation(job.spec["suspend"], "suspend needs shutdownAfterJobFinishes", set_to(job.shutdown, True))


def _policies(job: RayJob) -> Iterator[Violation]:
    policies = job.deletion_policies
    if policies and not job.has(features.DELETION_BY_DEFAULT) and not is_gate_on(job, "RayJobDeletionPolicy"):
        problem = f"KubeRay {job.release} ships with the feature gate RayJobDeletionPolicy off"
        yield Violation(policies[0], problem, severity=Severity.WARNING)
    for policy in policies:
        if job.selector and policy.value in ("DeleteCluster", "DeleteWorkers"):
            yield Violation(policy, f"{policy.value} cannot delete from a selected cluster", against=job.selector)
        elif policy.value == "DeleteWorkers" and job.autoscaling.value is True:
            yield Violation(policy, "DeleteWorkers does not work with autoscaling", against=job.autoscaling)
        elif policy.value == "DeleteNone" and job.shutdown.value is True and "deletionRules" not in policy.path:
            yield Violation(policy, "DeleteNone contradicts shutdownAfterJobFinishes", against=job.shutdown)


def _strategy(job: RayJob) -> Iterator[Violation]:
    strategy = job.spec["deletionStrategy"]
    rules, outcomes = strategy["deletionRules"], [strategy[key] for key in ("onSuccess", "onFailure")]
    if rules and any(outcomes):
        yield Violation(rules, "deletionRules cannot stand beside onSuccess and onFailure")
    elif rules.value and job.shutdown.value is True:
        yield Violation(job.shutdown, "shutdownAfterJobFinishes cannot stand beside deletionRules", against=rules)
    elif strategy.is_map and not rules and not all(outcome["policy"] for outcome in outcomes):
        yield Violation(strategy, "deletionStrategy needs deletionRules, or a policy for both onSuccess and onFailure")
    delays: dict[tuple[str | None, ...], dict[int, int]] = {}
    for rule in rules:
        condition, policy = rule["condition"], rule["policy"].text
        if condition.is_map and bool(condition["jobStatus"]) == bool(condition["jobDeploymentStatus"]):
            yield Violation(condition, "a condition needs exactly one of jobStatus and jobDeploymentStatus")
        delay = condition["ttlSeconds"].integer_or(0)
        if policy not in _IN_ORDER or delay is None:
            continue
        step = _IN_ORDER.index(policy)
        others = delays.setdefault((condition["jobStatus"].string, condition["jobDeploymentStatus"].string), {})
        if step in others:
            yield Violation(rule["policy"], f"{policy} has two rules for one outcome")
        elif any((step - other) * (delay - seconds) < 0 for other, seconds in others.items()):
            yield Violation(
                rule["policy"], "the delays must not shrink from DeleteWorkers to DeleteCluster to DeleteSelf"
            )
        others[step] = delay
