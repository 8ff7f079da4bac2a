"""A table for each rule on what a training finds in its pod: disks, drivers and ports. The legal cases come first."""

from support.kubeflow import container, job, role
from support.tables import rule_table

RUNS = {"name": "runs", "persistentVolumeClaim": {"claimName": "runs"}}
MOUNT = {"name": "runs", "mountPath": "/runs"}
SCRATCH, SCRATCH_MOUNT = {"name": "scratch", "emptyDir": {}}, {"name": "scratch", "mountPath": "/scratch"}


def batch(command, pod=None, name="bert", annotations=None, **fields):
    main = {"name": "main", "image": "train:1.0", "command": command, **fields}
    template = {"spec": {"restartPolicy": "Never", "containers": [main], **(pod or {})}}
    if annotations:
        template["metadata"] = {"annotations": annotations}
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": {"template": template}}


def saving(script, mount=MOUNT, **fields):
    return batch(["sh", "-c", script], {"volumes": [RUNS, SCRATCH]}, volumeMounts=[mount, SCRATCH_MOUNT], **fields)


def tensorflow(*names):
    return job("TFJob", {name: role(2, container(["python", "train.py", "--model_dir=/model"])) for name in names})


IN_SCRIPT = "warning containers[0].command[2]"

test_checkpoints_on_pod_disk = rule_table(
    "checkpoints-on-pod-disk",
    on_the_volume=(saving("python train.py --output_dir /runs/bert"), ""),
    relative=(saving("python train.py --output_dir out"), ""),
    unknown=(saving("python train.py --output_dir $OUT"), ""),
    no_value=(saving("python train.py --output_dir"), ""),
    copied_later=(saving("python train.py --output_dir /out && cp -r /out /runs"), ""),
    uploaded=(saving("python train.py --output_dir /out --push_to_hub"), ""),
    linked=(saving("ln -s /runs /out && python train.py --output_dir /out"), ""),
    another_is_kept=(saving("python train.py --output_dir /out --checkpoint_dir /runs"), ""),
    volume_is_for_input=(saving("python train.py --output_dir /out", MOUNT | {"readOnly": True}), ""),
    benchmark=(saving("python train.py --output_dir /out", name="bert-benchmark"), ""),
    model_to_load=(saving("python train.py --model_dir /model"), ""),
    workers_alone=(tensorflow("Worker"), ""),
    beside_the_volume=(saving("torchrun train.py --output_dir /runs2"), IN_SCRIPT),
    empty_dir=(saving("python train.py trainer.default_root_dir=/scratch/out"), IN_SCRIPT),
    parameter_servers=(tensorflow("PS", "Worker"), "warning containers[0].command[2]"),
)


def claiming(storage, mode="ReadWriteMany", driver=None, **spec):
    spec |= {"accessModes": [mode], "storageClassName": storage, "resources": {"requests": {"storage": "1Ti"}}}
    claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "runs"}, "spec": spec}
    own = {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": storage}}
    return [saving("python train.py"), claim, *([own | {"provisioner": driver}] if driver else [])]


test_disk_for_many_writers = rule_table(
    "disk-for-many-writers",
    one_writer=(claiming("gp3", "ReadWriteOnce"), ""),
    name_of_several_clusters=(claiming("standard"), ""),
    own_class_is_shared=(claiming("gp3", driver="efs.csi.aws.com"), ""),
    existing_volume=(claiming("gp3", volumeName="nfs"), ""),
    raw_device=(claiming("gp3", volumeMode="Block"), ""),
    class_of_the_cloud=(claiming("premium-rwo"), "warning spec.storageClassName"),
    own_class=(claiming("fast", driver="ebs.csi.aws.com"), "warning spec.storageClassName"),
)


def on_gke(script="python train.py", path=None, image="python:3.12", label="cloud.google.com/gke-accelerator"):
    env = [{"name": "LD_LIBRARY_PATH", "value": path}] if path else []
    resources = {"limits": {"nvidia.com/gpu": 1}}
    return batch(["sh", "-c", script], {"nodeSelector": {label: "l4"}}, image=image, env=env, resources=resources)


test_driver_not_on_library_path = rule_table(
    "driver-not-on-library-path",
    other_cloud=(on_gke(label="pool"), ""),
    own_image=(on_gke(image="example.com/python:3.12"), ""),
    on_the_path=(on_gke(path="/usr/local/nvidia/lib64"), ""),
    set_by_the_script=(on_gke("LD_LIBRARY_PATH=$DRIVER python train.py"), ""),
    in_the_cache=(on_gke("ldconfig /usr/local/nvidia/lib64 && python train.py"), ""),
    older_cuda=(on_gke(image="nvidia/cuda:12.8.0-devel-ubuntu22.04"), ""),
    cuda_without_the_path=(on_gke(image="nvidia/cuda:12.8.1-devel-ubuntu22.04"), "warning containers[0].image"),
    plain_image=(on_gke(), "warning containers[0].image"),
    replaced=(on_gke(path="/opt/lib", image="train:1.0"), "warning env[0].value"),
)


def with_tpu(name, **fields):
    return batch(["python", "train.py"], resources={"limits": {name: 8}}, **fields)


test_missing_tpu_version = rule_table(
    "missing-tpu-version",
    tpu_vm=(with_tpu("google.com/tpu"), ""),
    named=(with_tpu("cloud-tpus.google.com/v3", annotations={"tf-version.cloud-tpus.google.com": "2.12.0"}), ""),
    left_out=(with_tpu("cloud-tpus.google.com/v3"), 'warning limits["cloud-tpus.google.com/v3"]'),
)


def torchrun(*flags):
    return batch(["torchrun", *flags, "--nproc_per_node=2", "train.py"])


test_rendezvous_on_port_zero = rule_table(
    "rendezvous-on-port-zero",
    c10d_in_one_pod=(torchrun("--rdzv_endpoint=localhost:0", "--rdzv_backend=c10d"), ""),
    standalone=(torchrun("--master_port=0", "--standalone"), ""),
    real_port=(torchrun("--rdzv_endpoint=localhost:29500"), ""),
    static_endpoint=(torchrun("--rdzv_endpoint=localhost:0"), "warning containers[0].command[1]"),
    master_port=(torchrun("--master_port=0"), "warning containers[0].command[1]"),
)


def sshd(user=0, **capabilities):
    worker = container(securityContext={"runAsUser": user, "capabilities": capabilities})
    return job("MPIJobV2", {"Launcher": role(1, container(["mpirun", "train"])), "Worker": role(2, worker)})


test_missing_sshd_capability = rule_table(
    "missing-sshd-capability",
    other_user=(sshd(1000, drop=["ALL"]), ""),
    added_again=(sshd(drop=["ALL"], add=["SETGID", "SETUID", "CAP_SYS_CHROOT"]), ""),
    drops_another=(sshd(drop=["NET_RAW"]), ""),
    drops_all=(sshd(drop=["ALL"]), "warning capabilities.drop"),
    adds_too_few=(sshd(drop=["ALL"], add=["SETGID", "SETUID"]), "warning capabilities.add"),
)


def ray_head(script):
    pod = {"containers": [{"name": "ray", "image": "train:1.0", "args": [script]}]}
    spec = {"headGroupSpec": {"rayStartParams": {}, "template": {"spec": pod}}}
    return {"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": {"name": "lab"}, "spec": spec}


test_head_connects_before_ray_starts = rule_table(
    "ray-never-starts",
    in_the_background=(ray_head("(sleep 60 && ray job submit -- python train.py) & true"), ""),
    another_cluster=(ray_head("ray status --address other:6379"), ""),
    submits=(ray_head("ray job submit -- python train.py"), "warning containers[0].args[0]"),
)
