"""torchrun (pytorch/pytorch torch/distributed/run.py)."""

from trainlint.source.words import Word

from .base import NodeLauncher, Reason, names


class Torchrun(NodeLauncher):
    """torchrun, and also `python -m torch.distributed.run` and `torch.distributed.launch`, which share its flags."""

    FAMILY = "torchrun"
    SWITCHES = names("standalone m module no-python run-path use-env virtual-local-rank")
    FLAGS = SWITCHES | names(
        "nnodes nproc-per-node rdzv-backend rdzv-endpoint rdzv-id rdzv-conf max-restarts monitor-interval start-method "
        "event-log-handler role log-dir redirects tee local-ranks-filter duplicate-stdout-filters node-rank help "
        "duplicate-stderr-filters master-addr master-port local-addr logs-specs numa-binding signals-to-handle "
        "shutdown-timeout"
    )
    _SHORTENED = names(
        "nnodes nproc-per-node node-rank master-addr master-port rdzv-backend rdzv-endpoint rdzv-id standalone"
    )

    def _full_name(self, name: str) -> str:
        """argparse takes any start of a flag that fits no other, such as `--nnode` and `--nproc_per`."""
        name = super()._full_name(name)
        fitting = [known for known in self._SHORTENED if known.startswith(name)]
        return fitting[0] if len(fitting) == 1 and len(name) > 1 else name

    def lacks_flag(self, name: str) -> bool:
        return self.name != "torch.distributed.launch" if name == "use-env" else super().lacks_flag(name)

    def setting(self, name: str) -> Word | None:
        """Returns a flag, else the `PET_` variable for it."""
        return self.flag(name) or pet_variable(self, name)

    @property
    def takes_the_controllers_count(self) -> bool:
        return self.shows_all_flags and not self.flag("nproc-per-node")

    @property
    def isolation(self) -> Reason | None:
        switch = self.flag("standalone")
        return switch and Reason(switch, "--standalone keeps the rendezvous inside each pod")

    @property
    def backend(self) -> str | None:
        setting = self.setting("rdzv-backend")
        return "c10d" if self.flag("standalone") else setting.text if setting else "static"

    @property
    def rejection(self) -> Reason | None:
        endpoint = self.setting("rdzv-endpoint")
        if endpoint and endpoint.text and self.backend == "static" and ":" not in endpoint.text:
            return Reason(endpoint, "a static rendezvous needs a port in its endpoint")
        return None


def pet_variable(launch: NodeLauncher, name: str) -> Word | None:
    """Returns the variable from which torchrun's parser takes a flag's default. A wrapper may set one too."""
    variables = launch.command.variables
    is_static = name.startswith("rdzv") and launch.flag("master-addr") and launch.flag("node-rank")
    if not launch.shows_all_flags:
        return launch.unknown
    # What cannot be read is taken not to undo the flags of a static rendezvous.
    is_hidden = (variables.is_open or not launch.starts_the_command) and not is_static
    return variables.get(f"PET_{name.upper().replace('-', '_')}") or (launch.unknown if is_hidden else None)
