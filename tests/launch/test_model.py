"""The worlds of jobs that the real launchers are not asked about, and the way to a command."""

import json
import os
import subprocess

import pytest

from support.kubeflow import container, job, role
from support.launching import config_map, indexed, jobset, mpi, pytorch, volcano
from support.linting import lint, open_project
from support.repos import write
from trainlint.kinds.job import Job
from trainlint.kinds.tpu import TOPOLOGY_LABEL, TYPE_LABEL
from trainlint.launch.argv import commands_of
from trainlint.launch.model import launch_of
from trainlint.policies.launchers.gpus.processes import processes_exceed_gpus


@pytest.fixture
def job_in(tmp_path):
    def load(documents):
        resources = (resource for unit in open_project(write(tmp_path, documents)).units for resource in unit.resources)
        return next(resource for resource in resources if isinstance(resource, Job))

    return load


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("a ${N:-3} ${M-4}x", ["a", "3", "4x"]),
        ("source other.sh; a ${N:-3}", ["a", None]),
        ("N=2; a $((N * 3 + $RANK)) $((N / 0)) $((2 ** N))", ["a", "7", None, None]),
        ("a ${HOSTNAME##*-} ${HOSTNAME%-*} $(hostname | cut -d- -f2)", ["a", "0", "bert-worker", "worker"]),
        ('H=a,b; a ${H//,/:2,} ${H/,/+} "$(echo $H | sed "s/$/:1/")"', ["a", "a:2,b", "a+b", "a,b:1"]),
        ("echo x > /f; echo y >> /f; a $(wc -l < /f) $(cat /g)", ["a", "2", None]),
        ("echo x > /f; for y in 1; do echo y >> /f; done; a $(cat /f)", ["a", None]),
        ("a $(nvidia-smi -L | wc -l)", ["a", "2"]),
        ('F="-x $UNKNOWN -y 2"; a $F', ["a", "-x", None, "-y", "2"]),
        ('F=(-x 1); F+=(-y); a "${F[@]}"', ["a", "-x", "1", "-y"]),
        ('f() { a $2 "$@"; }; f 1 2', ["a", "2", "1", "2"]),
        ('if [ "$RANK" -eq 0 ]; then N=1; elif [[ $RANK == 1 ]]; then N=2; else N=3; fi; a $N', ["a", "2"]),
        ("if big; then N=1; fi; a $N", ["a", None]),
        ("N=1; (N=2); a $N", ["a", "1"]),
        ("N=1; for N in 2; do :; done; a $N", ["a", None]),
        ("N=1; export M=2; bash -c 'a $N $M'", ["a", None, "2"]),
        ('C="a 1"; eval "$C"', ["a", "1"]),
        ("cd /mnt && ./run.sh 5", ["a", "5"]),
        ("cp /mnt/run.sh /tmp/b; sh /tmp/b 5", ["a", "5"]),
        ("cp /mnt/run.sh /tmp/b; sed -i s/a/b/ /tmp/b; sh /tmp/b", ["sh", "/tmp/b"]),
        ("cat > /tmp/b <<'END'\na $RANK\nEND\nsh /tmp/b", ["a", "1"]),
        ("exec a; b", ["a"]),
        ('F="-x 1"; if big; then F="$F -y"; fi; a $F', ["a", "-x", "1", None]),
        ("case $U in x) N=1;; *) N=2;; esac; a $N", ["a", None]),
        ('if [ -z "$NNODES" ]; then exit 1; fi; a', ["a"]),
        ("a $(getent hosts $MASTER_ADDR | awk '{print $1}') $(getent hosts a | sort)", ["a", "bert-master-0", None]),
        ("a $(nvidia-smi -L 2>/dev/null | grep -c '^GPU' || echo 0)", ["a", "2"]),
        ("source /usr/local/gib/scripts/set_nccl_env.sh; a ${N:-3}", ["a", "3"]),
    ],
)
def test_the_last_command_of_the_first_worker(job_in, script, expected):
    worker = job_in(pytorch(script, 2, {"run.sh": "a $1"}, gpus=2)).role("Worker")
    assert [word.text for word in commands_of(worker, worker.main_container, 0)[-1].words] == expected


@pytest.mark.parametrize(
    "script",
    [
        "N=3; a $(( (N + 1) * 2 )) $(expr $N \\* 2) $(( (1 - N * 2) % 3 )) $(( (1 - N * 2) / 3 ))",
        "[[ $HOSTNAME =~ -([0-9]+)$ ]] || exit 1; a ${BASH_REMATCH[1]}",
        'if [[ $HOSTNAME == *"-master-"* || $RANK -lt 1 ]]; then a 1; elif (( RANK > 0 )); then a 2; fi',
        "case $HOSTNAME in *-master-0) N=0;; x|*-worker-*) N=1;; *) N=2;; esac; a $N",
        'H=(x); H+=("n$RANK"); a ${#H[@]} ${H[1]}',
        'if [ -z "$NNODES" ]; then NNODES=4; fi; a $NNODES ${NNODES:+-x} ${UNSET:+-y}',
        "N=1; while [ $# -gt 0 ]; do N=$1; shift; done; a $N",
        'F=""; F+=" -x 1"; F+=" -y"; a $F',
        'N=2; C="\n a -x="$N" \\\n -y 3"; C="cd . && $C 2>&1"; eval $C',
        "N=2\ncat > next.sh <<END\na $N\nEND\n. /dev/null; N=3; bash next.sh",
        "bash -c 'a $0 $#' zero one",
        "export N=2; bash <<'END'\na $N\nEND",
    ],
)
def test_follows_a_script_as_bash_runs_it(job_in, tmp_path_factory, script):
    worker = job_in(pytorch(script, 2)).role("Worker")
    words = commands_of(worker, worker.main_container, 0)[-1].words
    real = f'a() {{ echo a "$@"; }}; export -f a; HOSTNAME=bert-worker-0 RANK=1\n{script}'
    folder, variables = tmp_path_factory.mktemp("bash"), {"PATH": os.environ["PATH"]}
    printed = subprocess.check_output(["bash", "-c", real], cwd=folder, env=variables, text=True)
    assert [word.text for word in words] == printed.split()


@pytest.mark.parametrize(("make", "name"), [(volcano, "bert-worker-0"), (indexed, None)])
def test_a_pods_name_is_known_unless_a_job_makes_it_up(job_in, make, name):
    documents = make("a $POD")
    spec = documents[0]["spec"]
    [box] = spec.get("tasks", [spec])[-1]["template"]["spec"]["containers"]
    box["env"] = [{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}]
    last = job_in(documents).roles[-1]
    assert commands_of(last, last.main_container, 0)[-1].words[1].text == name


def test_a_jobsets_pods_count_through_its_jobs_under_its_own_subdomain(job_in):
    [manifest] = jobset("torchrun --nnodes=$N --node_rank=$R --master_addr=bert-node-0-0.bert a.py", 1, replicas=3)
    pod = manifest["spec"]["replicatedJobs"][0]["template"]["spec"]["template"]["spec"]
    pod["subdomain"] = "bert"
    pod["containers"][0]["env"] = [
        {"name": name, "valueFrom": {"fieldRef": {"fieldPath": f"metadata.labels['jobset.sigs.k8s.io/{label}']"}}}
        for name, label in (("N", "global-replicas"), ("R", "job-global-index"))
    ]
    assert launch_of(job_in([manifest])).worlds == [3]


def test_follows_a_file_beside_the_script(job_in):
    files = {"run.sh": 'D="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"; . $D/env.sh; a $N', "env.sh": "N=2"}
    worker = job_in(pytorch("bash /mnt/run.sh", files=files)).role("Worker")
    assert commands_of(worker, worker.main_container)[-1].line == "a 2"


@pytest.mark.parametrize("script", ["f() { f; }; f", "f() { f; f; }; f", "bash /mnt/run.sh", "source /mnt/run.sh"])
def test_a_script_without_end_is_unknown(job_in, script):
    assert launch_of(job_in(pytorch(f"{script}; torchrun a.py", files={"run.sh": script}))).worlds is None


BRANCHES = """if [ $JOB_COMPLETION_INDEX = 0 ]; then ADDRESS=localhost; else ADDRESS=bert-node-0-0.bert; fi
torchrun --nnodes=3 --node_rank=$JOB_COMPLETION_INDEX --master_addr=$ADDRESS a.py"""
JAX = "python a.py --coordinator_address=bert-0.ranks:1234 --num_processes 2 --process_id $JOB_COMPLETION_INDEX"
FABRIC = "fabric run a.py --devices=2 --num-nodes=2 --node-rank=$RANK --main-address=$MASTER_ADDR"
LIGHTNING = "import lightning as L\nL.Trainer(devices=4, num_nodes=2).fit(net)"
STATIC = "--nnodes=2 --node_rank=$JOB_COMPLETION_INDEX --master_addr=bert-0.ranks"
LEADER = """if [ $JOB_COMPLETION_INDEX != 0 ]; then exec /usr/sbin/sshd -D; fi
mpirun -H bert-0.ranks:2,bert-1.ranks:2 python a.py; mpirun -np 1 -H bert-1.ranks touch /done"""
MAXTEXT = "JAX_COORDINATOR_IP=bert-0.ranks JAX_COORDINATOR_PORT=1 NNODES=2 NODE_RANK=$JOB_COMPLETION_INDEX python a.py"
SLICE = {"nodeSelector": {TYPE_LABEL: "tpu-v6e-slice", TOPOLOGY_LABEL: "4x4"}}
TPUS = {"pod": SLICE, "resources": {"limits": {"google.com/tpu": 4}}}
FROM_MAP = {"envFrom": [{"configMapRef": {"name": "sizes"}}]}


@pytest.mark.parametrize(
    ("documents", "launcher", "worlds"),
    [
        pytest.param(pytorch("torchrun a.py", 10**8, gpus=8), "torchrun", [8 * 10**8 + 8], id="any-number-of-pods"),
        pytest.param(jobset(BRANCHES, 3), "torchrun", [3], id="the-first-pod-differs"),
        pytest.param(pytorch("python a.py", 2), "python", [3], id="plain-python"),
        pytest.param(indexed("python a.py"), "python", [1, 1], id="plain-python-alone"),
        pytest.param(pytorch("python a.py --spawn", gpus=2), "python", None, id="starts-its-own"),
        pytest.param(indexed(JAX, gpus=4), "jax", [2], id="jax"),
        pytest.param([job("JAXJob", {"Worker": role(3, container("python a.py"))})], "jax", [3], id="jax-job"),
        pytest.param([job("TFJob", each=role(1, container("python a.py")))], "python", [2], id="tensorflow"),
        pytest.param(pytorch(FABRIC), "lightning", [4], id="fabric"),
        pytest.param(
            pytorch("NODE_RANK=$RANK python /mnt/a.py", files={"a.py": LIGHTNING}), "lightning", [8], id="in-the-code"
        ),
        pytest.param(
            [*pytorch("torchrun --nproc_per_node=$N a.py", **FROM_MAP), config_map({"N": "3"}, "sizes")],
            "torchrun",
            [6],
            id="from-a-config-map",
        ),
        pytest.param(mpi("deepspeed -H /etc/mpi/hostfile a.py", slotsPerWorker=4), "deepspeed", [8], id="over-ssh"),
        pytest.param(mpi("horovodrun -np 2 --hostfile /etc/mpi/hostfile python a.py"), "horovodrun", [2], id="horovod"),
        pytest.param(
            indexed(f"source /x.sh; torchrun {STATIC} --nproc_per_node=2 $SCRIPT"), "torchrun", [4], id="flags"
        ),
        pytest.param(indexed(f"torchrun {STATIC} $ARGS"), "torchrun", None, id="more-flags"),
        pytest.param(indexed(f"until torchrun {STATIC} a.py; do sleep 1; done"), "torchrun", [2], id="retried"),
        pytest.param(
            indexed(f"if big; then torchrun {STATIC} a.py; else python train.py; fi"), "torchrun", None, id="either"
        ),
        pytest.param(
            indexed(f"torchrun {STATIC} a.py", pod={"dnsConfig": {"options": []}}), "torchrun", [2], id="dns-options"
        ),
        pytest.param(
            indexed(f"torchrun {STATIC}.$NS.svc --master_port=$PORT a.py"), "torchrun", [2], id="placeholders"
        ),
        pytest.param(indexed(f"torchrun {STATIC} --master_port=$RANDOM a.py"), "torchrun", None, id="random-port"),
        pytest.param(
            indexed(f"A=a; if big; then A=bert-0.ranks.$NS.svc; fi; torchrun {STATIC} --master_addr=$A a.py"),
            "torchrun",
            None,
            id="one-of-two-addresses",
        ),
        pytest.param(
            indexed(f"until A=$(dig +short bert-0.ranks); do sleep 1; done; torchrun {STATIC} --master_addr=$A a.py"),
            "torchrun",
            [2],
            id="awaited-address",
        ),
        pytest.param(indexed(LEADER, gpus=2), "mpirun", [4], id="the-first-pod-leads"),
        pytest.param(indexed(MAXTEXT, gpus=8), "jax", [2], id="maxtext"),
        pytest.param(indexed("python -um maxtext.train", 4, **TPUS), "python", [4], id="jax-on-a-slice"),
        pytest.param(indexed("python xla.py", 4, **TPUS), "python", None, id="pytorch-on-a-slice"),
        pytest.param(pytorch("composer --world_size 8 --node_rank $RANK a.py", gpus=4), "composer", [8], id="composer"),
        pytest.param(pytorch("ds a.py", gpus=4), "deepspeed", [4, 4], id="deepspeeds-short-name"),
        pytest.param(indexed("ray start --head --block"), "ray", None, id="ray"),
        pytest.param(pytorch(["/entrypoint.sh"]), None, None, id="in-the-image"),
        pytest.param(pytorch("torchrun --master_addr=$(lookup) a.py", gpus=1), "torchrun", None, id="found-at-start"),
    ],
)
def test_worlds(job_in, documents, launcher, worlds):
    launch = launch_of(job_in(documents))
    assert (launch.launcher, launch.worlds, bool(launch.unknowns)) == (launcher, worlds, worlds is None)


@pytest.mark.needs("helm")
def test_a_finding_is_at_the_line_of_a_script_among_the_values():
    [manifest, *_] = indexed(["bash", "/mnt/run.sh"], 1, files={"run.sh": ""}, gpus=1)
    script = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: files}\ndata:\n  run.sh: |-\n"
    chart = {
        "Chart.yaml": "apiVersion: v2\nname: job\nversion: 1.0.0\n",
        "trainlint.yaml": "charts: [{path: ., values: [bert.yaml]}]\n",
        "bert.yaml": "script: |-\n  set -e\n  torchrun --nproc-per-node=4 a.py\n",
        "templates/job.yaml": json.dumps(manifest),
        "templates/script.yaml": script + "    {{- .Values.script | nindent 4 }}\n",
    }
    assert [(f.at.span.file, f.at.span.line) for f in lint(chart, processes_exceed_gpus)] == [("bert.yaml", 3)]
