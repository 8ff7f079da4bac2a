"""What launchers, shells and libraries make of a pod's command and variables. Each table has its legal cases first."""

import json

from support.kubeflow import container, job, role
from support.launching import bash, indexed, mpi, pytorch
from support.scheduling import resource
from support.tables import rule_table

SCRIPT = "containers[0].command[2]"
WARNING, ERROR, VALUE = f"warning {SCRIPT}", f"error {SCRIPT}", "warning env[0].value"
AT_ITS_LINE = "warning "
"""A finding inside a text of several lines has no path."""
RANKS = "torchrun --nnodes=2 --node_rank=$JOB_COMPLETION_INDEX --master_addr={} a.py"
JOINS = "dist.init_process_group('nccl')"
TYPE = "node.kubernetes.io/instance-type"


def single(command="torchrun a.py", gpus=1, **main):
    return indexed(command, 1, gpus=gpus, **main)


def warns(command, **main):
    return single(command, **main), WARNING


def warns_at_its_line(script):
    return single(script), AT_ITS_LINE


def limits(amounts):
    return {"resources": {"limits": amounts}}


def from_pod(objects, name, path):
    """Gives an indexed Job a variable from the downward API."""
    main = objects[0]["spec"]["template"]["spec"]["containers"][0]
    main["env"] = [{"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}}]
    return objects


def mounting(command, source, path="/data", mount=None, **main):
    mounts = [{"name": "data", "mountPath": path, **(mount or {})}]
    return single(command, pod={"volumes": [{"name": "data", **source}]}, volumeMounts=mounts, **main)


def ray_job(entrypoint, workers=2):
    group = {"groupName": "gpu", "replicas": workers, "template": {"spec": {"containers": [container(gpus=8)]}}}
    cluster = {"headGroupSpec": {"template": {"spec": {"containers": [container()]}}}, "workerGroupSpecs": [group]}
    return resource("ray.io/v1", "RayJob", "rl", {"entrypoint": entrypoint, "rayClusterSpec": cluster})


def over_ssh(launcher, worker, **pod):
    roles = {"Launcher": role(1, container(bash(launcher)), **pod), "Worker": role(2, container(worker), **pod)}
    return job("MPIJobV2", roles)


test_unknown_launcher_flag = rule_table(
    "unknown-launcher-flag",
    shortened=(single("torchrun --nproc_per=1 --max_restart 3 -r 3 a.py"), ""),
    of_the_older_launcher=(single("python -m torch.distributed.launch --use_env a.py"), ""),
    of_a_family=(single("accelerate launch --fsdp_version 2 a.py"), ""),
    of_the_script=(single("deepspeed a.py --epochs 3"), ""),
    of_uv=(single("uv run --no-sync --with trl torchrun a.py"), ""),
    typo=warns("torchrun --nproc_per_nodes=1 a.py"),
    typographic_dash=warns("python a.py \u2013epochs 3"),
    dropped=warns("torchrun --use_env a.py"),
    of_another_launcher=warns("accelerate launch --nnodes 1 a.py"),
    before_the_script=warns("deepspeed --epochs 3 a.py"),
)

ACCELERATE = "accelerate launch --config_file /mnt/a.yaml a.py"
test_invalid_launcher_value = rule_table(
    "invalid-launcher-value",
    address_of_a_static_rendezvous=(single("torchrun --standalone --master_addr=a:1 a.py"), ""),
    elastic=(single("torchrun --nnodes=1:2 --rdzv_backend=c10d --rdzv_endpoint=[::1]:29400 a.py"), ""),
    placeholder=(single("torchrun --nnodes=NUM_NODES a.py"), ""),
    unread_backend=(single("torchrun --standalone --rdzv_backend=nccl a.py"), ""),
    unread_address=(single("torchrun --master_addr=a:1 --rdzv_endpoint=localhost:1 a.py"), ""),
    filled_in_config=(
        pytorch("cat > /tmp/a.yaml <<E\nmachine_rank: $RANK\nE\n" + ACCELERATE.replace("mnt", "tmp")),
        "",
    ),
    range_with_a_dash=(single("torchrun --nnodes=1-2 a.py"), ERROR),
    collective_backend=(single("torchrun --rdzv_backend=nccl a.py"), ERROR),
    scheme=(single("torchrun --rdzv_endpoint=tcp://a:1 a.py"), ERROR),
    port_in_the_host=(indexed(RANKS.format("bert-0.ranks:29500")), ERROR),
    no_port=(single("deepspeed --master_port=123456 a.py"), ERROR),
    host_name_as_rank=(indexed("torchrun --nnodes=2 --node_rank=$HOSTNAME a.py"), ERROR),
    pod_name_as_rank=(from_pod(indexed("torchrun --node_rank=$POD a.py"), "POD", "metadata.name"), ERROR),
    end_of_the_name=(from_pod(indexed("torchrun --node_rank=${POD##*-} a.py"), "POD", "metadata.name"), WARNING),
    variable_in_config=(single(ACCELERATE, files={"a.yaml": "machine_rank: $RANK"}), 'warning data["a.yaml"]'),
)

test_wrong_launcher_program = rule_table(
    "wrong-launcher-program",
    module_named_like_a_flag=(single("torchrun -m role"), ""),
    module=(single("torchrun -m pkg.train"), ""),
    no_python=(single("torchrun --no-python bash run.sh"), ""),
    hidden=(single("torchrun --nnodes 1 $ARGS"), ""),
    asks_for_help=(single("torchrun --help"), ""),
    python=warns("accelerate launch python a.py"),
    shell_script=warns("torchrun run.sh"),
    module_as_file=warns("deepspeed pkg.train"),
    file_as_module=warns("torchrun -m a.py"),
    no_script=warns_at_its_line("torchrun --nnodes 1\na.py"),
    no_subcommand=warns("accelerate a.py"),
    command_as_module=warns("python -m torchrun a.py"),
    flag_for_python=warns("python --nproc_per_node=1 a.py"),
    second_variable=(mpi("mpirun -x A=1 B=2 python a.py"), WARNING),
    elastic_flag_without_dashes=(mpi("horovodrun -np 2 min-np 1 python a.py"), WARNING),
    count_without_dashes=warns("torchrun nproc_per_node=1 a.py"),
)

test_flag_after_script = rule_table(
    "flag-after-script",
    scripts_own_config=(single("accelerate launch a.py --config_file /mnt/a.yaml", files={"a.yaml": "lr: 1"}), ""),
    repeated_for_the_script=(single("deepspeed --num_gpus 1 a.py --num_nodes 1"), ""),
    accelerate=warns("accelerate launch a.py --num_processes 1"),
    config=warns("accelerate launch a.py --config_file /mnt/a.yaml", files={"a.yaml": "distributed_type: FSDP"}),
    deepspeed=warns("deepspeed a.py --num_gpus=1"),
    mpirun=(mpi("mpirun python a.py -np 2"), WARNING),
    the_launcher_itself=warns("python a.py -m torch.distributed.launch"),
)

MEGATRON = "torchrun --nproc_per_node=8 a.py --tensor-model-parallel-size "
VERL = "python -m verl.trainer.main_ppo trainer.n_gpus_per_node=8 trainer.nnodes="
test_sizes_differ_from_gpus = rule_table(
    "sizes-differ-from-gpus",
    divides=(single(MEGATRON + "2 --pipeline-model-parallel-size 2", 8), ""),
    batch_fits=(single(MEGATRON + "2 --micro-batch-size 2 --global-batch-size 16", 8), ""),
    uneven_stages=(single(MEGATRON + "1 --pp 4 --num-layers 30 --decoder-last-pipeline-num-layers 6", 8), ""),
    two_models=(ray_job(VERL + "2 actor.tensor_model_parallel_size=8 rollout.tensor_model_parallel_size=8"), ""),
    left_to_the_program=(single("torchrun --nproc_per_node=8 a.py --parallelism.data_parallel_shard_degree -1", 8), ""),
    too_large=warns(MEGATRON + "8 --pipeline-model-parallel-size 2", gpus=8),
    no_divisor=warns(MEGATRON + "3", gpus=8),
    batch=warns(MEGATRON + "2 --micro-batch-size 2 --global-batch-size 12", gpus=8),
    heads=warns(MEGATRON + "8 --num-attention-heads 12", gpus=8),
    server=warns("vllm serve model --tensor-parallel-size 4", gpus=2),
    scripts_own_count=warns("python train.py --num_gpus 8", gpus=4),
    in_a_config=(
        single("torchrun a.py /mnt/a.yaml", files={"a.yaml": "model: {tensor_model_parallel_size: 2}"}),
        'warning data["a.yaml"]',
    ),
    more_than_ray_has=(ray_job(VERL + "4"), "warning spec.entrypoint"),
    ray_train=(ray_job("python a.py --num-workers 32 --use-gpu"), "warning spec.entrypoint"),
    less_than_ray_has=(ray_job(VERL + "1"), "warning spec.entrypoint"),
)


def deepspeed(config, flags=""):
    text = config if isinstance(config, str) else json.dumps(config)
    return single(f"deepspeed a.py --deepspeed /mnt/ds.json {flags}", files={"ds.json": text})


test_invalid_mounted_file = rule_table(
    "invalid-mounted-file",
    newer_python=(single("python /mnt/a.py", files={"a.py": "type Batch[T] = list[T]\n"}), ""),
    json_lines=(single("python a.py --data /mnt/a.json", files={"a.json": '{"a": 1}\n{"a": 2}\n'}), ""),
    read_by_deepspeed=(single("deepspeed a.py --deepspeed_config /mnt/a.json", files={"a.json": '{"a": 1,}'}), ""),
    sections=(single(ACCELERATE, files={"a.yaml": "fsdp_config: {fsdp_version: 2}\ntpu_env: []"}), ""),
    indent=(single("python /mnt/a.py", files={"a.py": "def f():\nreturn 1\n"}), AT_ITS_LINE),
    yaml=(single("python a.py /mnt/a.yaml", files={"a.yaml": "a: 1\n b: 2\n"}), AT_ITS_LINE),
    comma=(deepspeed('{"a": 1,}'), 'warning data["ds.json"]'),
    key=(single(ACCELERATE, files={"a.yaml": "num_process: 1"}), 'warning data["a.yaml"]'),
)

test_conflicting_options = rule_table(
    "conflicting-options",
    pool_of_p4_machines=(single("python a.py --bf16", pod={"nodeSelector": {"pool": "train-p4"}}), ""),
    one_is_off=(single("python a.py --fp16 False --bf16 True"), ""),
    auto=(deepspeed({"gradient_accumulation_steps": "auto"}, "--gradient_accumulation_steps 8"), ""),
    same_number=(deepspeed({"optimizer": {"params": {"lr": 0.0001}}}, "--learning_rate 1e-4"), ""),
    ampere=(single("python a.py --bf16", pod={"nodeSelector": {TYPE: "p4d.24xlarge"}}), ""),
    no_launcher=warns("python train.py --fsdp full_shard", gpus=2),
    model_on_all_gpus=warns("torchrun --nproc_per_node=2 a.py --device_map auto", gpus=2),
    both=warns("python a.py --fp16 --bf16"),
    turing=warns("python a.py --bf16", pod={"nodeSelector": {TYPE: "g4dn.xlarge"}}),
    steps=(deepspeed({"gradient_accumulation_steps": 4}, "--gradient_accumulation_steps 8"), 'warning data["ds.json"]'),
    precision=(deepspeed({"fp16": {"enabled": True}}, "--bf16"), 'warning data["ds.json"]'),
)

SHELL = "warning containers[0].command[0]"
test_bash_syntax_in_sh = rule_table(
    "bash-syntax-in-sh",
    posix=(single(["sh", "-c", '. ./env.sh; [ "$A" = 1 ] && torchrun a.py --x=${A:-1}']), ""),
    bash=(single("source env.sh; torchrun a.py"), ""),
    red_hat=(single(["sh", "-c", "source env.sh; torchrun a.py"], image="ubi9/python-311:1"), ""),
    tries_first=(single(["sh", "-c", "(set -o pipefail) 2>/dev/null && set -o pipefail; torchrun a.py | tee log"]), ""),
    source=(single(["sh", "-c", "source env.sh; torchrun a.py"]), SHELL),
    pipefail=(single(["sh", "-c", "set -euo pipefail; torchrun a.py"]), SHELL),
    ignored_first_line=(single(["sh", "/mnt/a.sh"], files={"a.sh": "#!/bin/bash\nA=(1 2)\ntorchrun a.py"}), SHELL),
    any_program_of_a_launcher=(mpi(["sh", "-c", "HOSTS=(a b); bench $HOSTS"]), SHELL),
)

test_unclosed_script = rule_table(
    "unclosed-script",
    closed=(single("cat > a.py <<EOF\nprint('if')\nEOF\nif true; then torchrun a.py; fi # don't"), ""),
    block=warns_at_its_line("for try in 1 2; do\ntorchrun a.py\n"),
    quote=warns_at_its_line('echo "start\ntorchrun a.py\n'),
    here_document=warns_at_its_line("cat > a.py <<EOF\nprint(1)\n  EOF\ntorchrun a.py\n"),
    mounted=(single(["bash", "/mnt/a.sh"], files={"a.sh": "if true; then\ntorchrun a.py\n"}), AT_ITS_LINE),
)

test_misread_script_line = rule_table(
    "misread-script-line",
    empty_value=(single("export A= B=1; A= torchrun a.py"), ""),
    quoted_version=(single("pip install 'trl>=0.9' accelerate 2>&1 >/dev/null; torchrun a.py"), ""),
    hook=(single("source /opt/conda/etc/profile.d/conda.sh; conda activate a"), ""),
    answered=(single("apt-get install -qy git"), ""),
    no_dependencies=(single("apt install unzip"), ""),
    escaped_for_flux=(single("echo $${A} $$$$"), ""),
    element=(single('[ -n "$A" ] && [[ $A == ${B[0]} ]]'), ""),
    substring=(single("SHA=${SHA:7}; NAME=${NAME:0:7}; PORT=${PORT:-6001}; python a.py"), ""),
    cuts_its_own_value=(single("ID=$HOSTNAME; ID=${ID:12}; python a.py"), ""),
    assignment=warns("NODES = 2"),
    default_without_dash=warns("PORT=${PORT:6001}; python a.py"),
    brackets=warns("if [$RANK -eq 0]; then echo; fi"),
    glued=warns_at_its_line("python a.py --epochs 3\\\n--lr 1"),
    version=warns("pip install trl>=0.9"),
    array=warns("ARGS=(--nnodes 1); torchrun $ARGS a.py"),
    quoted_flags=warns('ARGS="--lr 1 --epochs 2"; torchrun a.py "$ARGS"'),
    conda=warns("conda activate a"),
    question=warns("apt-get install git"),
    process_id=warns("kill $$"),
    no_separator=warns("cd /app torchrun a.py"),
)

test_unreachable_step = rule_table(
    "unreachable-step",
    background=(single("/usr/sbin/sshd -D & torchrun a.py"), ""),
    other_branch=(single("if worker; then sleep infinity; fi; torchrun a.py"), ""),
    last_exec=(single("cd /app; exec torchrun a.py"), ""),
    after_exec=warns("exec torchrun a.py; cp -r out /data"),
    handler_under_set_e=warns("set -e; torchrun a.py; code=$?; cp log /data; exit $code"),
    after_a_server=warns("ray start --head --block; python train.py"),
)

test_idles_after_training = rule_table(
    "idles-after-training",
    waits_for_the_training=(single("nvidia-smi -l 5 & torchrun a.py & wait $!"), ""),
    monitor_is_stopped=(single("nvidia-smi -l 5 & torchrun a.py; kill %1; wait"), ""),
    monitor_counts=(single("nvidia-smi dmon -c 9 & torchrun a.py & wait"), ""),
    one_look=(single("nvidia-smi -L & torchrun a.py & wait"), ""),
    only_after_a_failure=(single("torchrun a.py || sleep infinity"), ""),
    briefly=(single("torchrun a.py && sleep 30"), ""),
    forever=warns("torchrun a.py && tail -f /dev/null"),
    waits_for_a_monitor=warns("nvidia-smi -l 5 & torchrun a.py & wait"),
    waits_for_sshd=warns("/usr/sbin/sshd -D & torchrun a.py; wait"),
    under_a_profiler=warns("nsys profile -o out python train.py; sleep infinity"),
)

test_invalid_ray_command = rule_table(
    "invalid-ray-command",
    worker=(single("ray start --address=lab:6379 --block"), ""),
    follows_the_logs=(single("ray job submit --no-wait -- python a.py; ray job logs -f a"), ""),
    no_head=warns("ray start --block"),
    dashboard=warns("ray start --address=lab:8265 --block"),
    too_many_gpus=warns("ray start --head --num-gpus=8 --block"),
    does_not_wait=warns("ray job submit --no-wait -- python a.py"),
)

SSHD = ["/usr/sbin/sshd", "-D", "-p", "2222"]
test_sshd_out_of_reach = rule_table(
    "sshd-out-of-reach",
    port_of_the_ranks=(over_ssh("mpirun -x MASTER_PORT=29500 -mca plm_rsh_args '-p 2222' a", SSHD), ""),
    same_port=(over_ssh("mpirun -mca plm_rsh_args '-p 2222' a", SSHD), ""),
    configured=(over_ssh("echo Port $PORT >> /etc/ssh/ssh_config; mpirun a", SSHD), ""),
    horovod=(over_ssh("horovodrun -p 2222 --hostfile /etc/mpi/hostfile a", SSHD), ""),
    other_port=(over_ssh("mpirun -mca plm_rsh_args '-p 2022' a", SSHD), WARNING),
    default_port=(over_ssh("mpirun a", SSHD), "warning containers[0].command[3]"),
    nodes_port=(over_ssh("mpirun a", SSHD[:2], hostNetwork=True), SHELL),
    relative_path=(over_ssh("mpirun a", ["sshd", "-D"]), SHELL),
)

test_invalid_mpi_setting = rule_table(
    "invalid-mpi-setting",
    usual=(mpi("mpirun -mca pml ^cm,ucx -mca btl_tcp_if_exclude lo,docker0 all_reduce_perf -g 1"), ""),
    both_lists=(mpi("mpirun -mca btl_tcp_if_include eth0 -mca btl_tcp_if_exclude lo a"), WARNING),
    loopback_is_back=(mpi("mpirun -mca btl_tcp_if_exclude docker0 a"), WARNING),
    nodes_interface=(mpi("mpirun -mca btl_tcp_if_include ens5 a"), WARNING),
    one_word=(mpi("mpirun -mca btl=^openib python a.py"), WARNING),
    localhost=(mpi("horovodrun -np 2 -H localhost:2 python a.py"), WARNING),
    other_hostfile=(mpi("mpirun --hostfile /etc/mpi/hosts a"), WARNING),
    one_gpu_for_all=(mpi("mpirun -x CUDA_VISIBLE_DEVICES=0 a", gpus=2, slotsPerWorker=2), WARNING),
    script_in_the_launcher=(
        mpi("mpirun python /mnt/a.py", files={"a.py": "pass"}),
        "warning containers[0].volumeMounts",
    ),
)

test_unexpanded_variable = rule_table(
    "unexpanded-variable",
    for_the_kubelet=(single(env={"RUN": "a", "OUT": "/ckpt/$(RUN)"}), ""),
    for_envsubst=(single(env={"DATA": "${BUCKET}/a", "OUT": "$DATA/b"}), ""),
    put_into_the_script=(single("torchrun a.py $(FLAGS)", env={"FLAGS": "--id=$RUN", "RUN": "a"}), ""),
    service_link=(single(env={"STORE": "$(ETCD_SERVICE_HOST):2379"}), ""),
    images_path=(single(env={"PATH": "/opt/bin:$PATH"}), VALUE),
    images_path_for_the_kubelet=(single(env={"PYTHONPATH": "/app:$(PYTHONPATH)"}), VALUE),
    unset=(single(env={"OUT": "/ckpt/$(POD_NAME)"}), VALUE),
    command=(single(env={"RUN": "run-$(date +%s)"}), VALUE),
    argument=warns(["python", "a.py", "--lr=$LR"], env={"LR": "1"}),
)

test_unset_variable = rule_table(
    "unset-variable",
    default=(single("torchrun --nproc_per_node=${GPUS:-1} a.py"), ""),
    sourced=(single("source env.sh; torchrun --nproc_per_node=$GPUS a.py"), ""),
    maybe_from_the_image=(single("torchrun a.py --data $DATA"), ""),
    template=(single("torchrun --nproc_per_node=$GPUS a.py", image="${IMAGE}"), ""),
    count=warns("torchrun --nproc_per_node=$GPUS a.py"),
    slurm=warns("python a.py --id $SLURM_PROCID"),
    typo=warns("python a.py --epochs $EPOCH", env={"EPOCHS": "3"}),
    single_quotes=warns("python a.py --epochs '$EPOCHS'", env={"EPOCHS": "3"}),
    run_as_a_program=warns("export LR=1; python a.py --lr $(LR)"),
)

test_variable_not_exported = rule_table(
    "variable-not-exported",
    for_one_command=(single("NCCL_DEBUG=INFO torchrun a.py"), ""),
    already_exported=(single("NCCL_DEBUG=INFO; torchrun a.py", env={"NCCL_DEBUG": "WARN"}), ""),
    used=(single("HF_HOME=/cache; torchrun a.py --cache $HF_HOME"), ""),
    rank=warns("RANK=$JOB_COMPLETION_INDEX; python train.py"),
)


def beside_master(env, **service):
    return [*single("python a.py", env=env), resource("v1", "Service", "master", {"ports": [{"port": 1}], **service})]


test_service_sets_variable = rule_table(
    "service-sets-variable",
    headless=(beside_master({"MASTER_ADDR": "master"}, clusterIP="None"), ""),
    overridden=(beside_master({"MASTER_ADDR": "master", "MASTER_PORT": "1"}), ""),
    linked=(beside_master({"MASTER_ADDR": "master"}), "warning metadata.name"),
)

test_accelerator_switched_off = rule_table(
    "accelerator-switched-off",
    no_gpu=(single("python train.py --no-cuda", 0), ""),
    offload=(deepspeed({"zero_optimization": {"offload_optimizer": {"device": "cpu"}}}), ""),
    earlier_step=(single("CUDA_VISIBLE_DEVICES= python prepare.py; torchrun a.py"), ""),
    flag=warns("python train.py --device cpu"),
    accelerate=warns("accelerate launch --cpu a.py"),
    build_for_cpus=warns("pip install jax && python train.py"),
    empty_mask=(single(env={"CUDA_VISIBLE_DEVICES": ""}), VALUE),
    no_compute=(single(env={"NVIDIA_DRIVER_CAPABILITIES": "utility"}), VALUE),
)

IMAGE = "warning containers[0].image"
test_image_for_other_device = rule_table(
    "image-for-other-device",
    fits=(single(image="nvcr.io/nvidia/pytorch:24.01-py3"), ""),
    installs_its_own=(single("pip install tensorflow[and-cuda]", image="tensorflow/tensorflow:2.16.1"), ""),
    cpu=(single(image="rayproject/ray:2.9.0-cpu"), IMAGE),
    rocm=(single(image="rocm/pytorch:6.2"), IMAGE),
    cuda=(single(gpus=0, image="pytorch/pytorch:2.5.1-cuda12.1", **limits({"amd.com/gpu": 1})), IMAGE),
)

test_visible_devices_overridden = rule_table(
    "visible-devices-overridden",
    whole_node=(single(gpus=8, env={"NVIDIA_VISIBLE_DEVICES": "all"}), ""),
    part_of_a_node=(single(env={"NVIDIA_VISIBLE_DEVICES": "0"}), VALUE),
)

test_several_gpu_slices = rule_table(
    "several-gpu-slices",
    a_slice=(single(gpus=0, **limits({"nvidia.com/mig-1g.10gb": 1})), ""),
    shares=(
        single(gpus=0, **limits({"nvidia.com/gpu.shared": 2})),
        'warning limits["nvidia.com/gpu.shared"]',
    ),
)

test_missing_gpu_request = rule_table(
    "missing-gpu-request",
    on_cpus=(single("torchrun a.py --backend gloo", 0), ""),
    in_the_workers=(mpi("mpirun python a.py --device cuda"), ""),
    by_runtime_class=(single("python a.py --device cuda", 0, pod={"runtimeClassName": "nvidia"}), ""),
    nccl=(single("torchrun a.py --backend nccl", 0), "warning resources.limits"),
)

HTTP = {"httpGet": {"port": 8080}}
test_probe_kills_training = rule_table(
    "probe-kills-training",
    patient=(single(livenessProbe={**HTTP, "initialDelaySeconds": 600}), ""),
    by_a_command=(single(livenessProbe={"exec": {"command": ["nvidia-smi"]}}), ""),
    at_once=(single(livenessProbe=HTTP), "warning containers[0].livenessProbe"),
    short_start=(single(livenessProbe=HTTP, startupProbe=HTTP), "warning containers[0].startupProbe"),
)

MEETING = RANKS.format("bert-0.ranks")
test_readiness_hides_peers = rule_table(
    "readiness-hides-peers",
    published=(indexed(MEETING, readinessProbe=HTTP, service={"publishNotReadyAddresses": True}), ""),
    on_the_rendezvous=(indexed(MEETING, readinessProbe={"tcpSocket": {"port": 29500}}), ""),
    deadlock=(indexed(MEETING, readinessProbe=HTTP), "warning spec.publishNotReadyAddresses"),
)

HOOK = {"lifecycle": {"preStop": {"exec": {"command": ["sh", "-c", "kill 1; sleep 60"]}}}}
test_hook_outlasts_grace = rule_table(
    "hook-outlasts-grace",
    fits=(single(pod={"terminationGracePeriodSeconds": 90}, **HOOK), ""),
    default_grace=(single(**HOOK), "warning exec.command"),
)

MEMORY = {"emptyDir": {"medium": "Memory"}}
test_unusable_shm = rule_table(
    "unusable-shm",
    memory=(mounting("torchrun a.py", MEMORY, "/dev/shm"), ""),
    other_folder=(mounting("torchrun a.py", MEMORY, "/shared"), ""),
    typo=(mounting("torchrun a.py", MEMORY, "/dev/shmem"), "warning volumeMounts[0].mountPath"),
    disk=(mounting("torchrun a.py", {"emptyDir": {}}, "/dev/shm"), "warning volumes[0].emptyDir"),
)

CLAIM, READ_ONLY = {"persistentVolumeClaim": {"claimName": "data"}}, {"readOnly": True}
test_output_not_writable = rule_table(
    "output-not-writable",
    input_only=(mounting("python train.py --data_dir /data/in", CLAIM, mount=READ_ONLY), ""),
    first_model=(mounting("python a.py --checkpoint_dir /data/llama --out_dir /out", CLAIM, mount=READ_ONLY), ""),
    offline=(mounting("python train.py", CLAIM, mount=READ_ONLY, env={"HF_HOME": "/data", "HF_HUB_OFFLINE": "1"}), ""),
    mount=(
        mounting("python train.py --output_dir /data/a", CLAIM, mount=READ_ONLY),
        "warning volumeMounts[0].readOnly",
    ),
    cache=(
        mounting("python train.py", CLAIM, mount=READ_ONLY, env={"HF_HOME": "/data"}),
        "warning volumeMounts[0].readOnly",
    ),
    root=(single(securityContext={"readOnlyRootFilesystem": True}), "warning securityContext.readOnlyRootFilesystem"),
)


def pair(master, worker):
    return job("PyTorchJob", {"Master": role(1, master), "Worker": role(1, worker)})


test_roles_train_differently = rule_table(
    "roles-train-differently",
    other_option=(pair(container("torchrun a.py --log a"), container("torchrun a.py --log b")), ""),
    plain_script=(pair(container("python train.py --epochs 3"), container("python train.py --epochs 5")), ""),
    epochs=(pair(container("torchrun train.py --epochs 3"), container("torchrun train.py --epochs 5")), WARNING),
    no_launcher=(pair(container("torchrun a.py"), container("python a.py")), WARNING),
    one_shards=(pair(container("torchrun a.py --fsdp full_shard"), container("torchrun a.py")), WARNING),
    algorithm=(pair(*(container("torchrun a.py", env={"NCCL_ALGO": name}) for name in ("Ring", "Tree"))), VALUE),
)

BY_HAND = {"WORLD_SIZE": "2", "MASTER_ADDR": "bert-0.ranks", "MASTER_PORT": "29500"}
test_pods_never_meet = rule_table(
    "pods-never-meet",
    rank_by_hand=(indexed("RANK=$JOB_COMPLETION_INDEX python train.py", env=BY_HAND), ""),
    told_to_the_factory=(pytorch("NNODES=2 NODE_RANK=$RANK llamafactory-cli train a.yaml", gpus=8), ""),
    no_rank=(indexed("python train.py", env=BY_HAND), VALUE),
    own_address=(indexed(RANKS.format("$(hostname -i)")), WARNING),
    own_ip=(from_pod(indexed(RANKS.format("$IP")), "IP", "status.podIP"), WARNING),
    own_flags=(pytorch("python a.py --world-size 2 --rank $RANK --dist-url tcp://127.0.0.1:1"), WARNING),
    copies=(indexed("torchrun --standalone a.py", gpus=1), WARNING),
    factory_alone=(pytorch("llamafactory-cli train a.yaml", gpus=8), WARNING),
    tune_alone=(pytorch("tune run --nnodes 2 recipe", gpus=1), WARNING),
    worker_sleeps=(pair(container("torchrun a.py"), container(["sleep", "infinity"])), "warning containers[0].command"),
)

test_library_variables = rule_table(
    "invalid-fabric-variable",
    allocator=(single(env={"PYTORCH_CUDA_ALLOC_CONF": "expandable_segments:True,max_split_size_mb:512"}), ""),
    by_uuid=(single(env={"CUDA_VISIBLE_DEVICES": "GPU-8932f937-d72c"}), ""),
    equals=(single(env={"PYTORCH_CUDA_ALLOC_CONF": "expandable_segments=true"}), VALUE),
    all_gpus=(single(env={"CUDA_VISIBLE_DEVICES": "all"}), VALUE),
    same_task=(indexed("python a.py", env={"TF_CONFIG": '{"task": {"index": 0}}'}), VALUE),
    python_dict=(single(env={"TF_CONFIG": "{'cluster': 1}"}), VALUE),
    port_in_the_host=(single(env={"MASTER_ADDR": "bert-0.ranks:29500"}), VALUE),
)

test_debug_variable_left_on = rule_table(
    "debug-variable-left-on",
    off=(single(env={"CUDA_LAUNCH_BLOCKING": "0"}), ""),
    only_peer_to_peer=(single(gpus=2, env={"NCCL_P2P_DISABLE": "1"}), ""),
    every_path=(single(gpus=2, env={"NCCL_P2P_DISABLE": "1", "NCCL_SHM_DISABLE": "1"}), VALUE),
)

PROXY = {"https_proxy": "http://proxy:3128"}
test_proxy_between_ranks = rule_table(
    "proxy-between-ranks",
    not_over_grpc=(pytorch("torchrun a.py", env=PROXY), ""),
    jax=(indexed("python a.py", env={**PROXY, "JAX_COORDINATOR_ADDRESS": "bert-0.ranks:1"}), VALUE),
)


def on_efa(machine):
    env, pod = {"FI_EFA_USE_DEVICE_RDMA": "1"}, {"nodeSelector": {TYPE: machine}}
    return single(gpus=0, env=env, pod=pod, **limits({"nvidia.com/gpu": 1, "vpc.amazonaws.com/efa": 1}))


test_efa_without_rdma = rule_table(
    "efa-without-rdma", p4d=(on_efa("p4d.24xlarge"), ""), g4dn=(on_efa("g4dn.8xlarge"), VALUE)
)

test_ineffective_rendezvous_setting = rule_table(
    "ineffective-rendezvous-setting",
    static_timeout=(single("torchrun --rdzv_conf timeout=1800 a.py"), ""),
    etcd_with_id=(single("torchrun --rdzv_backend etcd --rdzv_id bert a.py"), ""),
    static_range=warns("torchrun --nnodes 1:2 a.py"),
    etcd=warns("torchrun --rdzv_backend etcd a.py"),
)

test_launchers_share_port = rule_table(
    "launchers-share-port",
    single_processes=(
        single("accelerate launch --num_processes=1 a.py & accelerate launch --num_processes=1 b.py"),
        "",
    ),
    in_turn=(single("torchrun a.py; torchrun b.py"), ""),
    awaited=(single("torchrun a.py & wait $!; torchrun b.py"), ""),
    standalone=(single("torchrun --standalone a.py & torchrun --standalone b.py"), ""),
    two_nodes=(single("torchrun --nnodes=2 --node_rank=0 a.py & torchrun --nnodes=2 --node_rank=1 a.py"), ""),
    at_once=warns("torchrun a.py & torchrun b.py"),
)

GPU = {"nvidia.com/gpu": 1}
test_limit_starves_ranks = rule_table(
    "limit-starves-ranks",
    enough=(single(gpus=0, **limits({**GPU, "cpu": 1, "memory": "8Gi"})), ""),
    smoke_test=(single("torchrun hello_world.py", 0, **limits({**GPU, "memory": "512Mi"})), ""),
    auto_without_limits=(single("torchrun --nproc_per_node=auto a.py", 0), ""),
    memory=(single(gpus=0, **limits({**GPU, "memory": "512Mi"})), "warning limits.memory"),
    auto_on_cpus=warns("torchrun --nproc_per_node=auto a.py", gpus=0, **limits({"cpu": 2})),
)

TCPXO = {"NCCL_FASTRAK_IFNAME": "eth1,eth2"}
DAEMON = {"initContainers": [{"name": "tcpxo-daemon", "image": "tcpxo:1", "restartPolicy": "Always"}]}
test_incomplete_fabric_setup = rule_table(
    "incomplete-fabric-setup",
    whole=(pytorch("torchrun a.py", gpus=1, env=TCPXO, pod={**DAEMON, "hostNetwork": True}), ""),
    channel_set=(indexed("NVIDIA_IMEX_CHANNELS=0 NCCL_MNNVL_ENABLE=1 torchrun --nnodes 2 a.py", gpus=1), ""),
    no_channel=(indexed("NCCL_MNNVL_ENABLE=1 torchrun --nnodes 2 a.py", gpus=1), WARNING),
    no_daemon=(pytorch("torchrun a.py", gpus=1, env=TCPXO, pod={"hostNetwork": True}), f"{VALUE}, {VALUE}"),
    no_interfaces=(indexed("torchrun a.py", gpus=1, env=TCPXO, pod=DAEMON), VALUE),
    no_network=(indexed("torchrun a.py", **limits({**GPU, "a.io/sriov_ib": 1})), 'warning limits["a.io/sriov_ib"]'),
)

test_output_differs_by_pod = rule_table(
    "output-differs-by-pod",
    one_pod=(single("torchrun a.py --output_dir /runs/$(date +%s)"), ""),
    through_variables=(indexed(f"NOW=$(date +%H%M%S); OUT=/runs/$NOW; {MEETING} --output_dir $OUT"), WARNING),
)

test_volume_hides_programs = rule_table(
    "volume-hides-programs",
    cloned_first=(mounting("git clone repo /data; python /data/train.py", {"emptyDir": {}}), ""),
    code_on_a_claim=(mounting("python /data/train.py", CLAIM), ""),
    conda=(mounting("python train.py", CLAIM, "/opt/conda"), "warning volumeMounts[0].mountPath"),
    script=(mounting("cd /data && python train.py", {"emptyDir": {}}), "warning volumeMounts[0].mountPath"),
)

DEEPSPEED = "deepspeed --hostfile /etc/mpi/hostfile a.py"


def with_launchers_env(command, **env):
    return job("MPIJobV2", {"Launcher": role(1, container(command, env=env)), "Worker": role(2)})


test_variable_not_passed = rule_table(
    "variable-not-passed",
    named=(mpi("export NCCL_DEBUG=INFO; mpirun -x NCCL_DEBUG a"), ""),
    passed_by_deepspeed=(with_launchers_env(DEEPSPEED, NCCL_DEBUG="INFO"), ""),
    mlflow_is_passed=(with_launchers_env(DEEPSPEED, MLFLOW_TRACKING_URI="http://mlflow"), ""),
    exported=(mpi("export NCCL_DEBUG=INFO; mpirun a"), WARNING),
    dropped_by_deepspeed=(with_launchers_env(DEEPSPEED, HF_HOME="/cache"), "warning env[0].name"),
)

PARSER = "p = argparse.ArgumentParser(); p.add_argument('--epochs'); p.parse_args()"


def running(command, code, pods=1, **main):
    return indexed(command, pods, gpus=1, files={"a.py": code}, **main)


ACROSS = MEETING.replace("a.py", "/mnt/a.py")
test_script_differs_from_launch = rule_table(
    "script-differs-from-launch",
    inline_code_that_joins_no_group=(single(["python", "-c", "print(os.environ['RANK'])"]), ""),
    inline_code_with_its_ranks=(pytorch(["python", "-c", JOINS], gpus=1), ""),
    installs_python=(single("conda install python /mnt/a.py", files={"a.py": JOINS}), ""),
    shortened_flag=(running("python /mnt/a.py --epoch 3", PARSER), ""),
    flags_from_elsewhere=(running("python /mnt/a.py --lr 3", PARSER + "; add_optimizer(p)"), ""),
    guarded=(running("python /mnt/a.py", "r = environ['RANK'] if 'RANK' in environ else 0"), ""),
    local_rank=(running(ACROSS, "r = int(os.environ['LOCAL_RANK']); torch.cuda.set_device(r)", 2), ""),
    flag=(running("python /mnt/a.py --lr 3", PARSER), WARNING),
    flag_of_the_launcher=(running("python -m torch.distributed.launch /mnt/a.py", PARSER), WARNING),
    variable=(running("python /mnt/a.py", "os.environ['DATA_DIR']", env={"DATADIR": "a"}), "warning env[0].name"),
    no_group=(running("python /mnt/a.py", "dist.init_process_group('nccl')"), WARNING),
    localhost=(running(ACROSS, "os.environ['MASTER_ADDR'] = 'localhost'", 2), 'warning data["a.py"]'),
    global_rank=(running(ACROSS, "torch.cuda.set_device(dist.get_rank())", 2), 'warning data["a.py"]'),
    inline_code=(single(["python", "-c", JOINS]), "warning containers[0].command[0]"),
    inline_code_in_a_shell=warns(f'python -c "{JOINS}"'),
    here_document=warns_at_its_line(f"python - <<EOF\n{JOINS}\nEOF"),
    bound_to_cores=(running("numactl -N 0 python /mnt/a.py", JOINS), WARNING),
)

test_misderived_rank_setting = rule_table(
    "misderived-rank-setting",
    random_port_in_one_pod=(single("torchrun --master_port $RANDOM a.py"), ""),
    rank_in_quotes=(mpi("mpirun bash -c 'python a.py --rank $OMPI_COMM_WORLD_RANK'"), ""),
    first_gpu=(pytorch("LOCAL_RANK=0 python train.py", gpus=1), ""),
    rank_too_early=(mpi("mpirun python a.py --rank $OMPI_COMM_WORLD_RANK"), WARNING),
    launcher_as_master=(mpi("mpirun -x MASTER_ADDR=$(hostname) python a.py"), WARNING),
    global_as_local=(pytorch("python train.py --local_rank=$RANK", gpus=1), WARNING),
    id_from_the_clock=(indexed(MEETING.replace("a.py", "--rdzv_backend=c10d --rdzv_id=$(date +%s) a.py")), WARNING),
    slurm=warns("HOST=$(scontrol show hostnames); torchrun a.py"),
)


def on_the_host(gpus=1, main=None, **pod):
    worker = role(2, container(gpus=gpus, **(main or {})), hostNetwork=True, **pod)
    return job("MPIJobV2", {"Launcher": role(1, container(["mpirun", "a"])), "Worker": worker})


test_workers_that_may_share_a_node = rule_table(
    "sshd-out-of-reach",
    fill_their_nodes=(on_the_host(8), ""),
    port_is_listed=(on_the_host(main={"ports": [{"containerPort": 2222}]}), ""),
    on_chosen_nodes=(on_the_host(nodeSelector={"pool": "small"}), ""),
    anywhere=(on_the_host(), "warning spec.hostNetwork"),
)


def templated(command, pods="${NODES}", **main):
    return job("PyTorchJob", {"Worker": role(pods, container(bash(command), **main))})


def asking(request, limit):
    return templated("a", 2, resources={"requests": {"nvidia.com/gpu": request}, "limits": {"nvidia.com/gpu": limit}})


test_count_not_templated = rule_table(
    "count-not-templated",
    both=(asking("$GPUS", "$GPUS"), ""),
    neither=(asking(1, 1), ""),
    cores_may_differ=(templated("a", resources={"requests": {"cpu": "$CPUS"}, "limits": {"cpu": 8}}), ""),
    both_counts=(templated("torchrun --nnodes=${NODES} a.py"), ""),
    elastic=(templated("torchrun --nnodes=2:8 a.py"), ""),
    each_pod_by_itself=(templated("torchrun --nnodes=1 a.py"), ""),
    rank_is_unused=(templated("torchrun --nnodes=$N --node_rank=0 --rdzv_backend=c10d --rdzv_endpoint=$A a.py"), ""),
    default_address=(templated("torchrun --nnodes=$N --node_rank=$R --master_addr=${A:-localhost} a.py"), ""),
    one_rank=(templated("torchrun --nnodes=$N --node_rank=0 --master_addr=$A a.py"), WARNING),
    loopback=(templated("torchrun --nnodes=$N --node_rank=$R --master_addr=localhost a.py"), WARNING),
    limit=(asking("$GPUS", 1), 'warning limits["nvidia.com/gpu"]'),
    request=(asking(1, "{{ gpus }}"), 'warning requests["nvidia.com/gpu"]'),
    flag=(templated("torchrun --nnodes=2 a.py"), WARNING),
    variable=(templated("/run.sh", env={"NUM_NODES": "2"}), VALUE),
)


def benchmark(flags, program="all_reduce_perf"):
    return mpi(f"mpirun --allow-run-as-root {flags} {program}", workers=2, slotsPerWorker=8, gpus=8)


test_gpus_that_nothing_reaches = rule_table(
    "gpus-without-process",
    installs_and_runs=(single("pip install pytest && pytest"), ""),
    installs_for_later=(single("pip install --target /mnt/packages flash-attn"), ""),
    all_gpus_by_flag=(benchmark("-np 2 -N 1", "all_reduce_perf -g 8"), ""),
    unknown_program=(benchmark("-np 2 -N 1", "./solver"), ""),
    only_installs=warns_at_its_line("pip install pytest\n# now the tests pytest\n"),
    one_gpu_a_rank=(benchmark("-np 2 -N 1", "all_reduce_perf -g 1"), WARNING),
    a_host_without_ranks=(benchmark("-np 8 -N 8", "./solver"), WARNING),
)


def given(script, *args, **main):
    files = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "code"}, "data": {"run.sh": script + "\n\n"}}
    job, *others = single(
        ["bash", "/code/run.sh", *args], volumeMounts=[{"name": "code", "mountPath": "/code"}], **main
    )
    job["spec"]["template"]["spec"]["volumes"] = [{"name": "code", "configMap": {"name": "code"}}]
    return [job, files, *others]


IN_THE_SCRIPT = 'warning data["run.sh"]'
test_script_drops_setting = rule_table(
    "script-drops-setting",
    passed_on=(given('exec torchrun a.py "$@"', "--lr=1"), ""),
    in_an_array=(given('more=("$@")\nexec torchrun a.py "${more[@]}"', "--lr=1"), ""),
    as_text=(given('more="$*"\nexec torchrun a.py $more', "--lr=1"), ""),
    through_two_names=(given('a="$*"\nb="--x $(date) $a"\nexec torchrun a.py $b', "--lr=1"), ""),
    read_by_number=(given("exec torchrun a.py --lr=$1", "1"), ""),
    has_a_default=(given("export MODE=${MODE:-a}\ntorchrun a.py", env={"MODE": "b"}), ""),
    adds_to_it=(given("export PYTHONPATH=/a:$PYTHONPATH\ntorchrun a.py", env={"PYTHONPATH": "/b"}), ""),
    same_value=(given("export MODE=a\ntorchrun a.py", env={"MODE": "a"}), ""),
    only_at_times=(given("if [ -f /a ]; then export MODE=a; fi\ntorchrun a.py", env={"MODE": "b"}), ""),
    after_a_download=(given("python get.py\nexport OFFLINE=1\ntorchrun a.py", env={"OFFLINE": "0"}), ""),
    never_read=(given("exec torchrun a.py", "--lr=1"), IN_THE_SCRIPT),
    only_printed=(given('echo "$@"\nexec torchrun a.py', "--lr=1"), IN_THE_SCRIPT),
    replaced=(given("export MODE=a\ntorchrun a.py", env={"MODE": "b"}), VALUE),
)
test_sshd_on_the_nodes_port = rule_table(
    "sshd-out-of-reach",
    written_out=(
        on_the_host(8, {"command": ["/usr/sbin/sshd", "-De", "-p", "22"]}),
        "warning containers[0].command[0]",
    ),
)
