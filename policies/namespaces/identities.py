"""ServiceAccounts that carry a cloud identity."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import ServiceAccount
from trainlint.kinds.pod import Pod
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_have_accounts
from trainlint.policies._fixes import set_to
from trainlint.policies._neighbours import CLOUD_IDENTITIES, GCS_FUSE, csi_mount, is_unused, neighbours
from trainlint.policies.topics import NAMESPACES

_OWN_KEYS = ("AWS_ACCESS_KEY_ID", "GOOGLE_APPLICATION_CREDENTIALS")


@NAMESPACES.rule(
    id="missing-cloud-identity",
    severity=Severity.WARNING,
    summary="Pods use a bucket without the account made for it",
    when=may_have_accounts,
)
def missing_cloud_identity(job: Job) -> Iterator[Finding]:
    """On EKS and GKE a pod gets its cloud role from its own ServiceAccount. One that runs as `default` is denied the
    bucket, often only at its first checkpoint. It is reported if the job names a bucket, and an account with a role is
    used by only some of its pods, or is beside the job and used by nothing.

    Source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/troubleshooting.md@5fcdc04a, PermissionDenied

    Example:
          apiVersion: v1
          kind: ServiceAccount
          metadata: {name: trainer, annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::1:role/ml"}}
          ---
          # base: batch-job at spec.template.spec
        + serviceAccountName: trainer
          containers: [{command: [python, train.py, "--data=s3://corpus"]}]
    """
    is_sent = bool(job.entrypoint and re.search("s3://|gs://", job.entrypoint.string or ""))
    ranks = (role.pod for role in job.roles if not job.hostfile or role.pod.has_accelerators)  # no launcher
    pods = [pod for pod in ranks if not pod.account and not _has_keys(pod) and (is_sent or _uses_a_bucket(pod))]
    accounts = neighbours(job, ServiceAccount) if pods and job.is_fully_known else []
    with_role = [account for account in accounts if any(account.annotations[key] for key in CLOUD_IDENTITIES)]
    if any(account.name == "default" for account in with_role):
        return
    for account in with_role:
        is_used_here = any(pod.account.text == account.name for pod in job.pods)
        if account.name and account.namespace == job.namespace and (is_used_here or is_unused(account)):
            yield Finding(
                f"the pods run as default and not as {account.name}, so they lack its role for the bucket",
                Label(pods[0].account, f"set serviceAccountName to {account.name}"),
                [Label(account.metadata["name"], "has the role")],
                set_to(pods[0].account, account.name),
            )
            return


def _has_keys(pod: Pod) -> bool:
    return any(box.field["envFrom"] or not box.env.keys().isdisjoint(_OWN_KEYS) for box in pod.all_containers)


def _uses_a_bucket(pod: Pod) -> bool:
    """Only the driver of Cloud Storage always mounts with the pod's identity."""
    drivers = (csi_mount(pod, volume).driver for volume in pod.spec["volumes"])
    texts = (text.value for container in pod.all_containers for text in container.texts)
    return GCS_FUSE in drivers or any(re.search("s3://|gs://", text) for text in texts)
