"""The rules that stand on the model of a launch."""

import json

import pytest

from support.kubeflow import container, job, role
from support.launching import TRAINING_OPERATOR_1_6 as OLD
from support.launching import indexed, jobset, mpi, pytorch, volcano
from support.linting import fixed, lint
from support.tables import rule_table
from trainlint.policies.launchers.shell.lines import broken_script_line
from trainlint.policies.launchers.worlds.rendezvous import pods_never_meet

SCRIPT = "containers[0].command[2]"
INDEXED = "torchrun --nnodes=2 --node_rank=$JOB_COMPLETION_INDEX --master_addr={} a.py"
MACHINES = "--num_machines 2 --machine_rank $RANK --main_process_ip $MASTER_ADDR --main_process_port $MASTER_PORT"
CONFIG = "distributed_type: MULTI_GPU\nnum_machines: 2\nnum_processes: 2\nmain_process_ip: bert-master-0\n"
IN_THE_IMAGE = "accelerate launch --config_file a.yaml --machine_rank $JOB_COMPLETION_INDEX"
LIGHTNING = "python cli.py fit --trainer.devices=2 --trainer.num_nodes={}"


def single(command, **main):
    return indexed(command, 1, gpus=1, **main)


def hides(script):
    return single(script), f"warning {SCRIPT}"


test_a_wrappers_long_flag_is_no_broken_line = rule_table(
    "broken-script-line",
    timeout=(single("timeout --signal=TERM 1h torchrun a.py"), ""),
    env=(single("exec env --unset=A torchrun a.py"), ""),
    renamed=(single("exec -a trainer torchrun a.py"), ""),
    keeps_the_code=(single("torchrun a.py\n  code=$?"), ""),
    indented_command=(single("torchrun \\\n  a.py\n  echo done"), ""),
    override=(single("torchrun a.py \\\n  lr=1\n  steps=3"), "warning "),
    list_of_arguments=(single("python a.py\n  $ARGS"), "warning "),
    mpiruns_program=(single("mpirun -np 1\n  python a.py"), "warning "),
    after_a_line=(single("timeout 1h torchrun\n--nnodes=1 a.py"), "error "),
)

RUN = "torchrun --nproc_per_node $N a.py"
test_the_count_is_the_one_that_the_shell_has = rule_table(
    "processes-exceed-gpus",
    local=(single(f"N=1; f() {{ local N=8; }}; f; {RUN}"), ""),
    returned=(single(f'N=1; f() {{ [ -n "$N" ] && return; N=8; }}; f; {RUN}'), ""),
    exported_from_a_file=(single(f"export $(xargs < .env); N=${{N:-8}}; {RUN}"), ""),
    printed=(single(f"N=8; printf -v N %s 1; {RUN}"), ""),
    set_by_eval=(single(f'N=8; eval "N=1"; {RUN}'), ""),
    exported_by_eval=(single(f'N=8; eval "export N=1; cd /a"; {RUN}'), ""),
    divided=(single(f"N=8; ((N /= 8)); {RUN}"), ""),
    item=(single('A=(--nproc_per_node 8); A[1]=1; torchrun "${A[@]}" a.py'), ""),
    many_negations=(single(f"N=1; [ {'! ' * 3000} a ] && {RUN}"), ""),
    on_gloo=(single(f"N=8; DDP_BACKEND=gloo {RUN}"), ""),
    switched_to_gloo=(single(f"N=8; USE_GLOO=1 {RUN}"), ""),
    gloo_in_the_code=(single(f"cat > a.py <<'END'\ninit_process_group('gloo')\nEND\nN=8; {RUN}"), ""),
    one_of_two=(single("if big; then torchrun --nproc_per_node 8 a.py; else torchrun a.py; fi"), ""),
    or_a_script=(single("if big; then torchrun --nproc_per_node 8 a.py; else bash small.sh; fi"), ""),
    in_both_branches=(single(f"N=8; if old; then {RUN} --resume; else {RUN}; fi"), f"error {SCRIPT}"),
    names_gloos_interface=(single(f"N=8; GLOO_SOCKET_IFNAME=eth0 {RUN}"), f"error {SCRIPT}"),
    in_a_loop=(single(f"N=8; for seed in 1 2; do {RUN}; done"), f"error {SCRIPT}"),
    evaluated=(single(f'N=8; C="{RUN} $MORE"; C="$C | tee log"; eval $C'), f"error {SCRIPT}"),
    torchruns_variant=(single("hyperpodrun --nproc_per_node=8 a.py"), f"error {SCRIPT}"),
    its_own_launcher=(single("python a.py --nproc_per_node=8"), f"warning {SCRIPT}"),
    in_the_first_pod=(
        indexed("[ $JOB_COMPLETION_INDEX = 0 ] && torchrun --nproc_per_node 8 a.py", gpus=1),
        f"error {SCRIPT}",
    ),
    set_by_a_function=(single(f"N=1; f() {{ N=8; }}; f; {RUN}"), f"error {SCRIPT}"),
    after_a_return=(single(f"f() {{ return; }}; f; N=8; {RUN}"), f"error {SCRIPT}"),
    as_arguments=(single('set -- --nproc_per_node 8 a.py; torchrun "$@"'), f"error {SCRIPT}"),
)

test_hidden_failure = rule_table(
    "hidden-failure",
    branch_exits=(single("if torchrun a.py; then echo ok; else exit 1; fi"), ""),
    branch_leaves_a_mark=(single("if torchrun a.py; then touch ok; fi"), ""),
    checked_after_the_branch=(single("if torchrun a.py; then echo ok; fi; test -f model.pt"), ""),
    trap_keeps_the_code=(single("trap 'echo bye' EXIT; torchrun a.py"), ""),
    last=(single("cd /app; torchrun a.py"), ""),
    branch_reads_the_code=(single("torchrun a.py; if [ $? != 0 ]; then fail; fi"), ""),
    closing_branch=hides("torchrun a.py; if [ -d out ]; then cp -r out /data; fi"),
    strict=(single("set -euo pipefail; torchrun a.py | tee log; echo done"), ""),
    strict_by_name=(single("set -o errexit -o errtrace -o pipefail; torchrun a.py | tee log; echo done"), ""),
    strict_by_flag=(single(["bash", "-ec", "torchrun a.py; echo done"]), ""),
    chained=(single("torchrun a.py && echo done"), ""),
    code_is_kept=(single("torchrun a.py; code=$?; sync; exit $code"), ""),
    pipe_is_checked=(single("torchrun a.py | tee log; exit ${PIPESTATUS[0]}"), ""),
    handled=(single("torchrun a.py || { echo failed; exit 1; }; echo done"), ""),
    retried=(single("for try in 1 2; do torchrun a.py; done"), ""),
    awaited=(single("torchrun a.py & pid=$!; wait $pid"), ""),
    replaces_the_shell=(single("exec torchrun a.py; echo never"), ""),
    last_in_a_branch=(single("if big; then torchrun a.py; else torchrun b.py; fi"), ""),
    output_copied=(single("torchrun a.py > >(tee log) 2>&1"), ""),
    a_chore=(single("python download.py; ./train"), ""),
    assigned=(single("set -e; R=$(torchrun a.py); echo $R"), ""),
    substitution_is_checked=(single('echo "$(torchrun a.py)" | grep -q done'), ""),
    only_quoted=(single("echo '$(torchrun a.py)'"), ""),
    only_the_version=(single('echo "$(mpirun --version)"; ./train'), ""),
    exported=hides("set -e; export R=$(torchrun a.py)"),
    printed=hides('set -e; echo "result: $(torchrun a.py 2>&1)"'),
    backticks=hides("set -e; echo `python train.py`"),
    assigned_and_printed=hides("R=$(torchrun a.py); echo $R"),
    piped_in_a_substitution=hides("set -e; R=$(torchrun a.py | tail -1)"),
    script_of_the_image=hides("bash /app/train.sh 2>&1 | tee log"),
    benchmark=hides("/opt/all_reduce_perf -g 1; echo done"),
    pipe=hides("set -e; torchrun a.py 2>&1 | tee log"),
    closing_echo=hides("torchrun a.py; echo done"),
    code_is_only_printed=hides('torchrun a.py; echo "exit code $?"'),
    or_true=hides("set -e; torchrun a.py || true"),
    before_and=hides("set -e; torchrun a.py && echo done; rm -rf /tmp/a"),
    exit_zero=hides("python train.py; exit 0"),
    bare_wait=hides("set -e; torchrun a.py & wait"),
    never_awaited=hides("nohup torchrun a.py &"),
    in_a_function=hides("run() { torchrun a.py; }; run; echo done"),
    in_a_group=hides("set -e; { torchrun a.py; } | tee log"),
    after_a_strict_script=(
        single("bash /mnt/run.sh; echo done", files={"run.sh": "set -e; torchrun a.py"}),
        'warning data["run.sh"]',
    ),
    branches_only_print=hides("if torchrun a.py; then echo ok; else echo failed; fi"),
    trap_sets_the_code=hides("trap 'exit 0' EXIT; torchrun a.py"),
)

GRACE = {"pod": {"terminationGracePeriodSeconds": 600}}
test_sigterm = rule_table(
    "sigterm-not-forwarded",
    nobody_waits_for_it=(single("torchrun a.py | tee log"), ""),
    no_shell=(single(["torchrun", "a.py"], **GRACE), ""),
    replaces_the_shell=(single(["sh", "-c", "cd /app; exec torchrun a.py"], **GRACE), ""),
    bash_steps_aside=(single("cd /app && torchrun a.py", **GRACE), ""),
    forwarded=(single("trap 'kill $pid' TERM; torchrun a.py & pid=$!; wait $pid", **GRACE), ""),
    under_an_init=(single(["dumb-init", "sh", "-c", "torchrun a.py"], **GRACE), ""),
    pipe=(single("exec torchrun a.py | tee log", **GRACE), f"warning {SCRIPT}"),
    trap_waits=(single("trap 'kill 0' SIGTERM; torchrun a.py"), f"warning {SCRIPT}"),
    asked_by_a_flag=(single("torchrun a.py --save-on-sigterm && sync"), f"warning {SCRIPT}"),
    script_file=(
        single(["bash", "/mnt/run.sh"], files={"run.sh": "torchrun a.py"}, **GRACE),
        'warning data["run.sh"]',
    ),
)

test_ray = rule_table(
    "ray-leaves-container",
    blocks=(single("ray start --head --block"), ""),
    goes_on=(single("ray start --head; python train.py"), ""),
    only_workers=(
        indexed("if [ $JOB_COMPLETION_INDEX = 0 ]; then serve; else ray start --address=a:1; fi"),
        f"error {SCRIPT}",
    ),
)

test_reference = rule_table(
    "reference-in-script-file",
    inline=(pytorch("torchrun --node_rank=$(RANK) a.py"), ""),
    a_program=(pytorch("bash /mnt/a.sh", files={"a.sh": "a $(UNAME) # $(RANK)"}), ""),
    mounted=(pytorch("bash /mnt/a.sh", files={"a.sh": "N=$(RANK); a $N"}), 'error data["a.sh"]'),
)

test_pods_never_meet = rule_table(
    "pods-never-meet",
    accelerate_inherits=(pytorch("accelerate launch a.py", gpus=2), ""),
    accelerate_is_told=(pytorch(f"accelerate launch --multi_gpu {MACHINES} --num_processes 2 a.py", gpus=1), "", OLD),
    unknown_config=(pytorch("accelerate launch --config_file a.yaml a.py", gpus=1), "", OLD),
    unknown_hostfile=(pytorch("deepspeed --hostfile /tmp/hosts a.py", gpus=1), ""),
    independent_pods=(indexed("deepspeed a.py --fold $JOB_COMPLETION_INDEX", gpus=1), ""),
    lightning_is_told=(pytorch("NODE_RANK=$RANK " + LIGHTNING.format(2), gpus=2), ""),
    accelerate_on_an_old_operator=(pytorch("accelerate launch a.py", gpus=2), f"error {SCRIPT}", OLD),
    accelerate_with_one_gpu=(pytorch(f"accelerate launch {MACHINES} a.py", gpus=1), f"warning {SCRIPT}"),
    deepspeed=(pytorch("deepspeed a.py", gpus=1), f"warning {SCRIPT}"),
    deepspeed_under_accelerate=(
        pytorch(f"accelerate launch --use_deepspeed {MACHINES} --num_processes 2 a.py", gpus=1),
        f"error {SCRIPT}",
    ),
    lightning_without_node_rank=(pytorch(LIGHTNING.format(2), gpus=2), f"warning {SCRIPT}"),
    variable_is_not_read=(indexed("torchrun a.py", env={"MASTER_ADDR": "bert-0.ranks"}), f"warning {SCRIPT}"),
    own_id=(
        indexed("torchrun --nnodes=2 --rdzv_backend=c10d --rdzv_endpoint=bert-0.ranks --rdzv_id=$RANDOM a.py"),
        f"error {SCRIPT}",
    ),
)


def test_accelerate_that_waits_for_too_many_machines_crashes_no_rule():
    command = f"accelerate launch --multi_gpu {MACHINES} --num_machines 3 --num_processes 3 a.py"
    assert lint(pytorch(command, gpus=1), pods_never_meet) == []


test_repeated_rank = rule_table(
    "repeated-node-rank",
    flag_beats_config=(
        pytorch("accelerate launch --config_file /mnt/a --machine_rank $RANK a.py", files={"a": CONFIG}),
        "",
    ),
    shared_config=(
        pytorch("accelerate launch --config_file /mnt/a a.py", files={"a": CONFIG + "machine_rank: 0"}),
        "error ",  # a line inside a string has no path
    ),
    index_of_each_job=(jobset(INDEXED.format("bert-node-0-0.bert"), pods=1, replicas=2), f"error {SCRIPT}"),
)

test_wrong_rank = rule_table(
    "wrong-node-rank",
    after_the_master=(volcano("torchrun --nnodes=2 --node_rank=$RANK --master_addr=$MASTER_ADDR a.py"), ""),
    from_one=(pytorch("torchrun --node_rank=$((RANK + 1)) a.py"), f"error {SCRIPT}"),
)

test_wrong_host = rule_table(
    "wrong-rendezvous-host",
    first=(indexed(INDEXED.format("bert-0.ranks")), ""),
    any_pod_serves_c10d=(indexed(INDEXED.format("a --rdzv_backend=c10d --rdzv_endpoint=bert-1.ranks")), ""),
    second=(indexed(INDEXED.format("bert-1.ranks")), f"error {SCRIPT}"),
)

test_too_few_pods = rule_table(
    "nodes-differ-from-pods",
    config_in_the_image=(indexed(f"{IN_THE_IMAGE} --num_machines 2 a.py"), ""),
    config_may_log_in_to_others=(indexed("accelerate launch --config_file a.yaml --num_machines 4 a.py"), ""),
    lightning=(pytorch("NODE_RANK=$RANK " + LIGHTNING.format(3), gpus=2), f"warning {SCRIPT}, warning {SCRIPT}"),
    one_at_a_time=(indexed(INDEXED.format("bert-0.ranks"), spec={"parallelism": 1}), f"warning {SCRIPT}"),
    flags_win_over_the_image=(indexed(f"{IN_THE_IMAGE} --num_machines 4 a.py"), f"warning {SCRIPT}"),
)

test_addresses = rule_table(
    "unresolved-pod-address",
    published=(indexed(INDEXED.format("bert-0.ranks.ml.svc.cluster.local")), ""),
    elsewhere=(indexed(INDEXED.format("store.example.com")), ""),
    bare_name=(indexed(INDEXED.format("bert-0")), f"warning {SCRIPT}"),
    no_subdomain=(indexed(INDEXED.format("bert-0.ranks"), pod={"subdomain": None}), "warning spec.subdomain"),
    other_pods=(indexed(INDEXED.format("bert-0.ranks"), service={"selector": {"app": "a"}}), "warning spec.selector"),
    all_pods=(indexed(INDEXED.format("ranks")), "warning spec.selector"),
    in_a_script=(
        pytorch("sh /mnt/a", files={"a": "N=7; torchrun --master_addr=bert-master-$N a.py"}),
        "warning data.a",
    ),
)

test_rejected = rule_table(
    "launcher-rejects-settings",
    lightning_fits=(pytorch("torchrun cli.py --trainer.devices 2 --trainer.num_nodes 2", 1, gpus=2), ""),
    lightning=(indexed("torchrun cli.py --trainer.devices 2 --trainer.num_nodes 1", 1), f"warning {SCRIPT}"),
    no_hostfile=(single("deepspeed --num_nodes 2 a.py"), f"error {SCRIPT}"),
    no_machine_rank=(
        single("accelerate launch --multi_gpu --num_machines 2 --num_processes 2 a.py"),
        f"error {SCRIPT}",
    ),
    no_port=(single("torchrun --rdzv_endpoint=a a.py"), f"error {SCRIPT}"),
)

test_nested = rule_table(
    "launcher-under-launcher",
    one_for_each_host=(mpi("mpirun torchrun --nnodes=2 --master_addr=a --node_rank=$OMPI_COMM_WORLD_RANK a.py"), ""),
    a_flag=(mpi("mpirun python a.py --launcher deepspeed b"), ""),
    deepspeed=(mpi("mpirun deepspeed a.py"), f"warning {SCRIPT}"),
    through_a_shell=(mpi("mpirun bash -c 'cd /app; torchrun a.py'"), f"warning {SCRIPT}"),
    as_a_module=(indexed("torchrun --nproc_per_node=2 -m torch.distributed.run a.py", 1), f"warning {SCRIPT}"),
)

test_launcher_alone = rule_table(
    "launcher-without-mpirun",
    hostfile=(mpi("deepspeed --hostfile /etc/mpi/hostfile a.py"), ""),
    no_hostfile=(mpi("deepspeed a.py"), f"warning {SCRIPT}"),
)

test_idle_gpus = rule_table(
    "gpus-without-process",
    one_each=(pytorch("python a.py", gpus=1), ""),
    spawns=(pytorch("python a.py --num_gpus 2", gpus=2), ""),
    code_spawns=(pytorch("python /mnt/a.py", gpus=2, files={"a.py": "import torch\nmp.spawn(main)"}), ""),
    unread_code_in_one_pod=(indexed("python a.py", 1, gpus=8), ""),
    jax=([job("JAXJob", {"Worker": role(2, container("python a.py", gpus=8))})], ""),
    lightning_with_deepspeed=(indexed("python a.py --deepspeed ds.json --devices 8", 1, gpus=8), ""),
    megatron=(indexed("python a.py --tensor-model-parallel-size 8", 1, gpus=8), f"warning {SCRIPT}"),
    first_pod_leads=(
        indexed("[ $JOB_COMPLETION_INDEX = 0 ] && mpirun -np 2 -H bert-0.ranks,bert-1.ranks python a.py", gpus=2),
        f"warning {SCRIPT}",
    ),
    a_rank_for_each_pod=(pytorch("python a.py", gpus=2), f"warning {SCRIPT}, warning {SCRIPT}"),
    more_than_the_master=(
        [
            job(
                "PyTorchJob",
                {"Master": role(1, container("python a.py", 1)), "Worker": role(2, container("python a.py", 2))},
            )
        ],
        'warning limits["nvidia.com/gpu"]',
    ),
    read_code=(indexed("python /mnt/a.py", 1, gpus=8, files={"a.py": "import torch\nnet.cuda()"}), f"warning {SCRIPT}"),
    hidden=(indexed("CUDA_VISIBLE_DEVICES=0 torchrun a.py", 1, gpus=2), f"warning {SCRIPT}"),
    one_for_each_host=(mpi("mpirun -N 1 python a.py", gpus=4, slotsPerWorker=4), f"warning {SCRIPT}"),
    deepspeed_fills_the_slots=(mpi("deepspeed -H /etc/mpi/hostfile a.py", gpus=4), f"warning {SCRIPT}"),
    ray=(indexed("ray start --head --block --num-gpus=1", 1, gpus=2), f"warning {SCRIPT}"),
)

test_processes = rule_table(
    "processes-leave-gpus",
    all_machines=(pytorch(f"accelerate launch {MACHINES} --num_processes 8 a.py", gpus=4), ""),
    hides_some=(indexed("CUDA_VISIBLE_DEVICES=0 torchrun a.py", 1, gpus=2), ""),
    hides_none=(indexed("CUDA_VISIBLE_DEVICES=0,1 torchrun a.py", 1, gpus=2), f"warning {SCRIPT}"),
    one_machine=(
        pytorch(f"accelerate launch {MACHINES} --num_processes 4 a.py", gpus=4),
        f"warning {SCRIPT}, warning {SCRIPT}",
    ),
)

test_tree_spawn = rule_table(
    "tree-spawn-without-ssh",
    few=(mpi("mpirun a", 64, kind="MPIJob"), ""),
    over_ssh=(mpi("mpirun a", 65), ""),
    many=(mpi("mpirun a", 65, kind="MPIJob"), f"warning {SCRIPT}"),
)


def written(style, *lines):
    body = "".join(f"\n      {line}" for line in lines)
    head = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: bert}\nspec:\n template:\n  spec:\n   containers:\n"
    return f"{head}   - name: main\n     command:\n     - bash\n     - -c\n     - {style}{body}\n"


@pytest.mark.parametrize(
    ("style", "lines", "line"),
    [
        pytest.param("|", ["torchrun \\", "a.py"], None, id="literal"),
        pytest.param(">", ["cd /app &&", "torchrun", "--standalone a.py;", "echo done"], None, id="meant-to-fold"),
        pytest.param(">", ["torchrun \\", "  a.py"], None, id="deeper-lines-are-kept"),
        pytest.param(">", ["mpirun -np 2", "python a.py"], None, id="a-program-to-start"),
        pytest.param(">", ["torchrun \\", "a.py"], 12, id="backslash"),
        pytest.param(">", ["cd /app", "torchrun a.py"], 12, id="two-commands"),
        pytest.param(">", ["# train", "torchrun a.py"], 12, id="comment"),
        pytest.param(">", ["torchrun a.py", "  --epochs 3"], 14, id="deeper-flag"),
        pytest.param("|", ["torchrun \\ ", "a.py"], 13, id="blank-after-a-backslash"),
        pytest.param("|", ["torchrun a.py \\", "# --fast", "--epochs 3"], 15, id="comment-among-flags"),
    ],
)
def test_broken_script_line(style, lines, line):
    found = lint(written(style, *lines), broken_script_line)
    assert [(finding.rule, finding.at.span.line) for finding in found] == [("broken-script-line", line)] * bool(line)


def test_a_folded_script_is_made_literal():
    assert "- |\n" in fixed(written(">", "torchrun \\", "a.py"), broken_script_line)["job.yaml"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_finding_is_at_the_line_of_a_generators_file(line_end):
    [manifest, *_] = single(["bash", "/mnt/run.sh"], files={"run.sh": ""})
    generator = {"configMapGenerator": [{"name": "files", "files": ["run.sh"]}], "resources": ["job.yaml"]}
    script = line_end.join(["set -e", "N=4", "torchrun \\", "  --nproc-per-node=$N a.py", ""])
    found = lint({"kustomization.yaml": json.dumps(generator), "job.yaml": json.dumps(manifest), "run.sh": script})
    assert [str(f.at.span) for f in found if f.rule == "processes-exceed-gpus"] == ["run.sh:2:3"]


def test_each_of_a_generators_scripts_is_checked():
    [manifest, *_] = single(["bash", "/mnt/run.sh"], files={"run.sh": ""})
    scripts = {"run.sh": "bash /mnt/setup.sh\ntorchrun a.py\n", "setup.sh": "pip install trl>=0.9\n"}
    generator = {"configMapGenerator": [{"name": "files", "files": list(scripts)}], "resources": ["job.yaml"]}
    found = lint({"kustomization.yaml": json.dumps(generator), "job.yaml": json.dumps(manifest), **scripts})
    assert [str(f.at.span) for f in found if f.rule == "misread-script-line"] == ["setup.sh:1:13"]


def behind_service(flags, port=29400, **spec):
    selector = {"job-name": "bert", "batch.kubernetes.io/job-completion-index": "0"}
    spec = {"selector": selector, "ports": [{"port": port}], **spec}
    service = {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "store"}, "spec": spec}
    return [*indexed(f"torchrun --nnodes=2 {flags} a.py", 2, gpus=1), service]


C10D = "--rdzv_backend=c10d --rdzv_endpoint=store:29400"
STATIC = "--node_rank=$JOB_COMPLETION_INDEX --master_addr=store"
test_rendezvous_behind_cluster_ip = rule_table(
    "rendezvous-behind-cluster-ip",
    headless=(behind_service(C10D, clusterIP="None"), ""),
    host_is_told=(behind_service(f"{C10D} --rdzv_conf=is_host=$FIRST"), ""),
    static=(behind_service(STATIC, 29500), ""),
    headless_on_another_port=(behind_service(STATIC, clusterIP="None"), ""),
    no_pod_hosts=(behind_service(C10D), f"warning {SCRIPT}"),
    port_not_forwarded=(behind_service(STATIC), f"warning {SCRIPT}"),
)


def with_batch(flags="", launcher="deepspeed", total=16, micro=2, steps=2):
    sizes = {"train_batch_size": total, "train_micro_batch_size_per_gpu": micro, "gradient_accumulation_steps": steps}
    config = json.dumps({key: size for key, size in sizes.items() if size})
    script = f"cat > /tmp/ds.json <<'EOF'\n{config}\nEOF\n{launcher} a.py --deepspeed /tmp/ds.json {flags}"
    return indexed(script, 1, gpus=4)


test_batch_differs_from_ranks = rule_table(
    "batch-differs-from-ranks",
    product=(with_batch(), ""),
    left_out=(with_batch(total=None), ""),
    filled_in_later=(with_batch(total="auto"), ""),
    factor_filled_in_later=(with_batch(total=6, micro="auto"), ""),
    steps_follow=(with_batch(total=64, steps=None), ""),
    model_is_split=(with_batch("--tensor-model-parallel-size 2", total=8), ""),
    other_product=(with_batch(total=32), f"warning {SCRIPT}"),
    no_multiple=(with_batch(total=12, steps=None), f"warning {SCRIPT}"),
    under_torchrun=(with_batch(launcher="torchrun --nproc_per_node=4", total=8), f"warning {SCRIPT}"),
)


def lightning_under_torchrun(arguments):
    return pytorch(f"torchrun --nproc_per_node=2 cli.py {arguments}", gpus=2)


@pytest.mark.parametrize(
    ("arguments", "is_reported"),
    [
        ("fit --trainer.devices=2 --config /app/run.yaml", False),
        ("fit --trainer.devices=2 $MORE", False),
        ("trainer.devices=2", False),
        ("fit --trainer.devices=2", True),
    ],
)
def test_lightning_has_one_node_if_all_its_options_are_shown(arguments, is_reported):
    found = {finding.rule for finding in lint(lightning_under_torchrun(arguments))}
    assert ("launcher-rejects-settings" in found) is is_reported
