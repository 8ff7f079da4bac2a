"""The program that trains in a role's pods, whichever pod starts it."""

from trainlint.kinds.job import Role
from trainlint.launch.launchers import Launch, launches, submitted_launches, trainer_of
from trainlint.launch.model import hosts_of


def training_in(role: Role) -> Launch | None:
    """Returns its own, else that of a launcher which logs in to its pods, else the job's entrypoint."""
    job = role.job
    if job.entrypoint and (submitted := submitted_launches(job.roles[0])):
        return submitted[-1]
    remote = [run for run in launches(job, Launch) if run.is_remote and run.role is not role]
    return trainer_of(role) or (remote[-1] if remote and role in hosts_of(job) else None)
