"""Whether what a template lacks is really missing from the pod."""

from trainlint.kinds.pod import Workload
from trainlint.kinds.trainer import Runtime, TrainJob


def shows_whole_pods(workload: Workload) -> bool:
    return workload.runtime is not None if isinstance(workload, TrainJob) else not isinstance(workload, Runtime)
