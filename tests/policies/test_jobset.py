from support.scheduling import resource, template
from support.tables import table, verdicts_of
from support.trainjobs import replicated, torch

verdicts = verdicts_of("trainer", "schema", "pods")
FAIL_FAST = {"rules": [{"action": "FailJob", "onExitCodes": {"operator": "In", "values": [1]}}]}


def jobset(policy=None, **jobs):
    entries = [{"name": name, "template": {"spec": {"template": template(), **spec}}} for name, spec in jobs.items()]
    return resource("jobset.x-k8s.io/v1alpha2", "JobSet", "bert", {"replicatedJobs": entries, "successPolicy": policy})


DEFAULT_RESTART, SSHD = {"template": template(restartPolicy=None)}, {"template": template("sshd -D")}


@table(
    {
        "restart-policy-is-filled-in": (jobset(node=DEFAULT_RESTART), ""),
        "not-indexed": (jobset(node={"parallelism": 4, "completionMode": "NonIndexed"}), ""),
        "trainer-writes-the-counts": (torch(replicated(job={"parallelism": 1})), ""),
        "fails-fast": (jobset(node={"podFailurePolicy": FAIL_FAST}), ""),
        "all-serve": (jobset(a=SSHD, b=SSHD), ""),
        "launcher-decides": (jobset({"operator": "All", "targetReplicatedJobs": ["a"]}, a={}, b=SSHD), ""),
        "no-completions": (jobset(node={"parallelism": 4}), "invalid-replicated-job"),
        "always": (jobset(node={"template": template(restartPolicy="Always")}), "invalid-replicated-job"),
        "negative-in-a-runtime": (torch(replicated(job={"backoffLimit": -1})), "invalid-replicated-job"),
        "fails-fast-but-restarts": (
            jobset(node=DEFAULT_RESTART | {"podFailurePolicy": FAIL_FAST}),
            "invalid-replicated-job",
        ),
        "waits-for-sshd": (jobset(a={}, b=SSHD), "jobset-never-completes?"),
    }
)
def test_jobs(content, expected, targets):
    assert verdicts(content, **targets) == expected


def calling(address, network=None, name="bert", **spec):
    job = jobset(node={"parallelism": 2, "completions": 2, "template": template(f"train --at {address}:29500"), **spec})
    job["metadata"]["name"], job["spec"]["network"] = name, network
    return job


@table(
    {
        "second-pod": (calling("bert-node-0-1.bert.ml.svc"), ""),
        "own-subdomain": (calling("bert-node-0-0.peers", {"subdomain": "peers"}), ""),
        "a-file": (calling("bert-node-0.log"), ""),
        "something-else": (calling("redis-node-0.redis"), ""),
        "index-from-a-variable": (calling("bert-node-0-$I.bert"), ""),
        "one-index": (calling("bert-node-0.bert"), "unresolved-jobset-address?"),
        "third-pod": (calling("bert-node-0-2.bert"), "unresolved-jobset-address?"),
        "second-job": (calling("bert-node-1-0.bert"), "unresolved-jobset-address?"),
        "renamed": (calling("bert-node-0-0.bert", name="prod-bert"), "unresolved-jobset-address?"),
        "other-subdomain": (calling("bert-node-0-0.bert", {"subdomain": "peers"}), "unresolved-jobset-address?"),
        "no-names": (calling("bert-node-0-0.bert", {"enableDNSHostnames": False}), "unresolved-jobset-address?"),
        "not-indexed": (calling("bert-node-0-0.bert", completionMode="NonIndexed"), "unresolved-jobset-address?"),
    }
)
def test_addresses(content, expected, targets):
    assert verdicts(content, **targets) == expected
