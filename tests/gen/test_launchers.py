"""accelerate, DeepSpeed, Lightning and horovodrun get what they need to form one world, or `gen` says why not."""

import pytest

from support.generating import container, generate_in, job, mistakes, objects, project, spec, variables
from support.operators import process
from support.repos import write

TORCHRUNS = "--{} ${{PET_NODE_RANK}} --{} ${{PET_MASTER_ADDR}} --{} ${{PET_MASTER_PORT}}"
ACCELERATE = "--num_machines 2 " + TORCHRUNS.format("machine_rank", "main_process_ip", "main_process_port")
DEEPSPEED = "--num_nodes 2 " + TORCHRUNS.format("node_rank", "master_addr", "master_port")
ZERO = "distributed_type: DEEPSPEED\nnum_machines: 2\nnum_processes: 16\nmachine_rank: 0\n"


def files(command, config="", **keys):
    keys = {"nodes": 2, "gpus": 8, "files": ["a.yaml", "run.sh"]} | keys
    return {"specs/job.yaml": spec(f"command: {command}", **keys), "a.yaml": config, "run.sh": "deepspeed train.py\n"}


def command_of(content, role="master", **targets):
    """Returns the command as one line, with all references in one form."""
    words = process(role, container(job(content, **targets), role), {}).argv
    return (
        " ".join(words)
        .replace('"', "")
        .replace("$(PET_", "${PET_")
        .replace("K)", "K}")
        .replace("R)", "R}")
        .replace("T)", "T}")
    )


@pytest.mark.parametrize(
    ("command", "keys", "expected"),
    [
        ("python train.py --strategy deepspeed", {}, "python train.py --strategy deepspeed"),
        ("uv pip install deepspeed accelerate", {}, "uv pip install deepspeed accelerate"),
        ("deepspeed train.py", {"nodes": 1}, "\ndeepspeed train.py\n"),
        ("deepspeed train.py", {"nodes": 1, "processesPerNode": 2}, "deepspeed --num_gpus 2 train.py"),
        ("deepspeed train.py --num_gpus 1", {}, f"deepspeed {DEEPSPEED} --num_gpus 8 --no_ssh --hostfile "),
        ("accelerate launch train.py", {}, f"launch {ACCELERATE} --num_processes 16 --multi_gpu train.py"),
        ("accelerate launch train.py", {"nodes": 1, "gpus": 1}, "accelerate launch --num_processes 1 train.py"),
        ("accelerate launch --num-processes=16 --use_fsdp a.py", {}, f"{ACCELERATE} --num-processes=16 --use_fsdp"),
        ("uv run accelerate launch train.py", {}, f"uv run accelerate launch {ACCELERATE}"),
        ("python -m accelerate.commands.launch train.py", {}, f"accelerate.commands.launch {ACCELERATE}"),
        ("cd é && A=1 accelerate launch $ARGS", {}, "16 --deepspeed_multinode_launcher standard $ARGS"),
        ("accelerate launch --config_file a.yaml train.py", {}, "16 --deepspeed_multinode_launcher standard --config"),
        ("fabric run train.py", {}, "fabric run --num-nodes 2 --node-rank ${PET_NODE_RANK} --main-address"),
        ("lightning run model train.py", {}, "lightning run model --num-nodes 2 --node-rank"),
        ("python -m deepspeed.launcher.runner train.py", {}, f"runner {DEEPSPEED}"),
        ("python -W ignore -u -m accelerate.commands.launch a.py", {}, f"accelerate.commands.launch {ACCELERATE}"),
        ("sudo -E deepspeed train.py", {}, f"deepspeed {DEEPSPEED}"),
        ("gosu me accelerate launch train.py", {}, f"launch {ACCELERATE}"),
        ("nsys profile -o trace deepspeed train.py", {}, f"trace deepspeed {DEEPSPEED}"),
        ("env A=1 bash -euo pipefail -c 'accelerate launch a.py'", {}, f"launch {ACCELERATE}"),
        ("cd a && bash -c 'cd b; accelerate launch a.py'", {}, f"launch {ACCELERATE}"),
        ("python a.py fit --trainer.devices 8 | cat", {}, "fit --trainer.devices 8 --trainer.num_nodes 2 | cat"),
        ("torchrun a.py fit --trainer.devices=8", {}, "fit --trainer.devices=8 --trainer.num_nodes 2"),
    ],
)
def test_a_call_gets_the_flags_that_it_lacks(command, keys, expected):
    assert expected in command_of(files(command, ZERO, **keys))


@pytest.mark.parametrize(
    ("command", "config", "keys", "expected"),
    [
        ("python a.py fit --trainer.num_nodes=1", "", {}, "says --trainer.num_nodes 1, but the job has 2 nodes"),
        ("accelerate launch --num_processes 8 a.py", "", {}, "counts the processes of all nodes"),
        ("accelerate launch --num_machines 4 a.py", "", {}, "but the job has 2 nodes"),
        ("accelerate launch --machine_rank 0 a.py", "", {}, "gives several nodes the same rank"),
        ("accelerate launch --main_process_ip localhost a.py", "", {}, "in its own pod"),
        ("accelerate launch --cpu a.py", "", {}, "one process a node"),
        ("accelerate launch a.py", "", {"elastic": [1, 2]}, "needs a fixed number of nodes"),
        ("accelerate launch a.py", "", {"roles": {"master": {"gpus": 4}}}, "as many processes on each node"),
        ("accelerate launch a.py", "", {"framework": "mpi"}, "`framework: pytorch`"),
        ("deepspeed --hostfile /job/hosts a.py", "", {}, "`framework: mpi`"),
        ("deepspeed --num_gpus 4 a.py", "", {}, "`processesPerNode`"),
        ("deepspeed a.py", "", {"framework": "none"}, "`framework: pytorch`"),
        ("horovodrun -np 16 python a.py", "", {}, "`framework: horovod`"),
        ("bash run.sh", "", {}, "run.sh starts deepspeed with no --node_rank"),
    ],
)
def test_what_cannot_form_one_world_is_rejected(command, config, keys, expected):
    [mistake] = mistakes(files(command, config, **keys))
    assert mistake.startswith("1: ")
    assert expected in mistake


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        (ZERO.replace("2", "1"), "a.yaml:2: num_machines is 1, but the job job has 2 nodes (write 2, or leave it out)"),
        (ZERO.replace("16", "8"), "a.yaml:3: num_processes is 8, but the job job has 2 nodes with 8 processes on each"),
        ("distributed_type: NO", "(write MULTI_GPU)"),
        ("distributed_type: 'NO'", "(write MULTI_GPU)"),
        ("\ufeffnum_machines: 1\r\n", "a.yaml:1: num_machines is 1,"),
        ("gpu_ids: 0,1", "has 8 processes"),
        ("a: [", "a.yaml:"),
        ("deepspeed_config: {deepspeed_multinode_launcher: pdsh}", "no hostfile and no ssh"),
    ],
)
def test_a_config_that_contradicts_the_spec_is_rejected_at_its_own_line(config, expected):
    [mistake] = mistakes(files("accelerate launch --config_file=./a.yaml a.py", config))
    assert expected in mistake


def test_a_mistake_in_a_config_is_shown_once(cli, tmp_path):
    write(tmp_path, files("accelerate launch --config_file a.yaml a.py", "num_machines: 1"))
    assert cli("gen").stderr.count("error[spec]") == 1


def test_accelerates_default_config_is_read_too():
    mounted = {"/root/.cache/huggingface/accelerate/default_config.yaml": "a.yaml"}
    [mistake] = mistakes(files("accelerate launch a.py", '{"num_machines": 1}', files=mounted))
    assert mistake.startswith("a.yaml:1: num_machines is 1")


def test_lightnings_config_shows_its_command_line_and_must_fit_the_spec():
    command = "python a.py fit --config a.yaml"
    assert command_of(files(command, "model: {}")) == command
    assert command_of(files(command, "trainer: {devices: 8}")) == f"{command} --trainer.num_nodes 2"
    [mistake] = mistakes(files(command, "trainer:\n  num_nodes: 1"))
    assert mistake.startswith("a.yaml:2: num_nodes is 1")


@pytest.mark.parametrize(
    ("command", "framework", "hints"),
    [
        ("torchrun --standalone a.py", "none", []),
        ("torchrun $ARGS", "none", []),
        ("mpirun -H a,b train", "pytorch", []),
        ("deepspeed --hostfile /etc/mpi/hostfile a.py", "mpi", []),
        ("make-hosts > /job/hostfile; deepspeed --hostfile /job/hostfile a.py", "mpi", []),
        ("deepspeed --hostfile /job/hostfile a.py", "mpi", ["leave it out to get the job's own"]),
        ("ds a.py", "pytorch", ["write `deepspeed`, which is told of them"]),
        ("ds a.py", "mpi", ["write `deepspeed`, which is told of them"]),
        ("mpirun -np 16 python a.py", "pytorch", ["write `framework: mpi`"]),
        ("torchrun a.py", "jax", ["write `framework: pytorch`"]),
        ("torchrun a.py", "horovod", ["write `framework: pytorch`"]),
    ],
)
def test_a_launcher_that_is_not_wired_gets_a_warning(tmp_path, command, framework, hints):
    warnings = generate_in(write(tmp_path, project(files(command, framework=framework)))).warnings
    assert list({warning.hint for warning in warnings}) == hints


def test_a_flag_wins_over_the_config():
    command = "accelerate launch --config_file a.yaml --num_machines 2 --num_processes 16 a.py"
    assert objects(files(command, "num_machines: 1\nnum_processes: 8"))


@pytest.mark.parametrize(
    ("command", "targets", "expected"),
    [
        ("horovodrun -np 16 python a.py", {}, "horovodrun --hostfile /etc/mpi/hostfile -np 16 python"),
        ("deepspeed a.py", {}, "deepspeed --hostfile /etc/mpi/hostfile a.py"),
        (
            "cd a && horovodrun python a.py",
            {"mpi_operator": "0.8"},
            "--hostfile /etc/mpi/hostfile -np 16",
        ),
        ("horovodrun -np 2 -H a,b python a.py", {}, "horovodrun -np 2 -H a,b"),
    ],
)
def test_an_mpi_launcher_gets_the_hostfile(command, targets, expected):
    assert expected in command_of(files(command, framework="horovod"), "launcher", **targets)


def test_an_mpirun_behind_a_wrapper_is_not_started_under_another():
    assert command_of(files("env A=1 mpirun train", framework="mpi"), "launcher") == "env A=1 mpirun train"


def test_a_plain_script_gets_lightnings_variables_and_torchrun_does_not():
    plain, under_torchrun = (job(files(f"{name} a.py")) for name in ("python", "torchrun"))
    assert variables(container(plain)).items() >= {"NODE_RANK": "0", "PL_TRAINER_NUM_NODES": "2"}.items()
    assert container(plain, "worker")["command"] == ["env", "NODE_RANK=$(RANK)", "python", "a.py"]
    assert container(under_torchrun, "worker")["command"] == ["torchrun", "a.py"]


def test_a_mounted_lightning_script_gets_its_nodes_under_torchrun_too():
    content = files("torchrun a.py", files=["a.py"]) | {"a.py": "import lightning\n"}
    assert variables(container(job(content)))["PL_TRAINER_NUM_NODES"] == "2"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ('echo "deepspeed starts"; deepspeed a.py', ""),
        ('CMD="deepspeed --no_ssh --node_rank $RANK a.py"; $CMD', ""),
        ('PACKAGES="deepspeed peft"; pip install $PACKAGES; torchrun a.py', ""),
        ('CMD="deepspeed a.py"; eval $CMD', "inside a string"),
        ('CMD="deepspeed a.py"; exec ${CMD} --fast', "inside a string"),
        ('CMD="deepspeed a.py"; CMD="$CMD --fast"; bash -c "$CMD"', "inside a string"),
        ('cd a; eval "deepspeed a.py"', "inside a string"),
        ("./launch", "./launch starts deepspeed with no --node_rank"),
    ],
)
def test_a_launcher_that_cannot_be_given_flags_is_rejected(command, expected):
    content = files(command, files=["launch"]) | {"launch": "#!/bin/bash\ndeepspeed a.py\n"}
    assert [expected in mistake for mistake in mistakes(content)] == [True] * bool(expected)


@pytest.mark.parametrize(("flags", "warnings"), [("--trainer.num_nodes 2", 0), ("$@", 0), ("", 1)])
def test_lightning_in_a_mounted_script_gets_one_warning(tmp_path, flags, warnings):
    content = files("bash run.sh") | {"run.sh": f"python a.py fit --trainer.devices 8 {flags}\n"}
    assert len(generate_in(write(tmp_path, project(content))).warnings) == warnings
