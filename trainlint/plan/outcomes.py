"""The effect of the merge on each run."""

from collections.abc import Callable, Iterator

from trainlint.kinds.argocd.sync import runs_at_each_sync
from trainlint.kinds.updates import is_suspended

from .delivery import Delivery
from .edits import edit
from .effects import Action, Effect
from .matching import SAME_JOB, SAME_MANIFEST, SAME_OBJECT, matched
from .naming import deliverer_of, name_of, title_of
from .runs import Run, differences
from .state import State

_BASES = ("base", "bases")


class Outcomes:
    def __init__(self, old: State, new: State, delivery: Delivery, ran_before: Callable[[Run], bool]) -> None:
        self._old = old
        self._new = new
        self._delivery = delivery
        self._ran_before = ran_before
        self.has_applications = new.has_applications or old.has_applications
        """If not, every unit is taken to be applied and pruned at each merge."""
        self.before, self.after = self._delivered(old, new), self._delivered(new, old)

    def _delivered(self, state: State, other: State) -> list[Run]:
        if self.has_applications:
            return [run for run in state.runs if run.application]
        # A base is a unit while it has no overlay, but nobody applies it.
        bases = {folder for folder in other.project.listing.kustomizations if folder.rpartition("/")[2] in _BASES}
        bases -= {unit.name for unit in other.project.units}
        return [run for run in state.runs if run.unit.name not in bases]

    def effects(self) -> Iterator[Effect]:
        same = matched(self.before, self.after, SAME_OBJECT)
        staying = set(same.values())
        gone = [run for run in self.before if run not in staying and deliverer_of(run.unit) not in self._new.in_doubt]
        added = [run for run in self.after if run not in same and deliverer_of(run.unit) not in self._old.in_doubt]
        earlier = matched(gone, added, SAME_JOB)
        undelivered = (
            {run.identity[2:] for run in self._old.runs if not run.application} if self.has_applications else ()
        )
        for run in added:
            yield self._arrival(run, earlier.get(run), was_undelivered=run.identity[2:] in undelivered)
        yield from map(self._departure, gone)
        for new, old in same.items():
            yield from self._stay(old, new)
        if self.has_applications:
            yield from self._undelivered()

    def _arrival(self, run: Run, earlier: Run | None, was_undelivered: bool = False) -> Effect:
        effect = Effect(Action.START, run, "", differences(earlier, run) if earlier else (), earlier)
        application = run.application
        if delay := self._delay(run):
            return effect._replace(action=Action.WAIT, reason=delay)
        if application and not run.resource.metadata["name"] and not (run.is_hook or _is_created_anew(run)):
            return effect._replace(action=Action.REFUSED, reason="an apply needs a name, not a generateName")
        if is_suspended(run.resource) and not (run.queue and run.queue.system == "kueue"):
            return effect._replace(action=Action.WAIT, reason="it is created suspended")
        if was_undelivered:
            return effect._replace(reason="it gets an Application; if it was applied by hand, that only adopts it")
        if self._ran_before(run):
            if self._delivery.fate(run.resource, application).is_deleted:
                return effect._replace(action=Action.RERUN, reason="it ran under this name before, and was pruned")
            reason = "it ran under this name before and was kept, so it starts nothing; raise `run` to repeat it"
            return effect._replace(action=Action.UPDATE, reason=reason)
        return effect

    def _delay(self, run: Run) -> str | None:
        """Why the merge by itself does not apply a run."""
        if (application := run.application) is None:
            return None
        name = title_of(application)
        if pin := self._delivery.pin(application):
            return pin
        if not application.is_automated:
            return f"{name} is synced by hand, so nothing happens until then"
        if run.is_hook and not runs_at_each_sync(run.resource):
            return "it is a hook that no ordinary sync runs"
        if run.is_hook and not self._delivery.syncs(application):
            return f"a hook starts no sync, so it runs at the next one of {name}"
        return None

    def _departure(self, run: Run) -> Effect:
        if run.is_hook and run.application and self._new.successor(run.application):
            return Effect(Action.KEEP, run, "a hook is never pruned")
        fate = self._delivery.fate(run.resource, run.application)
        return Effect(Action.KILL if fate.is_deleted else Action.KEEP, run, fate.reason)

    def _stay(self, old: Run, new: Run) -> Iterator[Effect]:
        changes = differences(old, new)
        application = new.application
        if application and old.application and deliverer_of(old.unit) != deliverer_of(new.unit):
            if (departure := self._departure(old)).action is Action.KILL:
                yield departure
                again = f"{title_of(application)} creates it again"
                delay = self._delay(new)
                yield Effect(Action.WAIT if delay else Action.RERUN, new, delay or again, changes)
                return
            if "FailOnSharedResource=true" in application.sync_options:
                reason = f"it is still marked as part of {title_of(old.application)}"
                yield Effect(Action.REFUSED, new, f"{reason}, so FailOnSharedResource stops the sync", changes)
                return
            if not changes:
                reason = f"it moves from {title_of(old.application)} to {name_of(application)}"
                yield Effect(Action.KEEP, new, reason)
        if application and (new.is_hook or application.recreates(new.resource) or _is_created_anew(new)):
            yield from self._repeat(old, new)
            return
        delay = self._delay(new)
        is_applied = changes or (application and application.applies_unchanged and self._delivery.syncs(application))
        if is_applied and (effect := edit(old, new, changes)):
            is_sure = effect.action is Action.REFUSED and not (application and self._delivery.pin(application))
            yield effect if is_sure or not delay else Effect(Action.WAIT, new, delay, changes)
        if old.has_ttl and not delay and (changes or (application and self._delivery.hears_of_commit(application))):
            reason = "if it has finished and its TTL has deleted it, this commit creates it again"
            yield Effect(Action.RERUN, new, reason)

    def _repeat(self, old: Run, new: Run) -> Iterator[Effect]:
        """For a job that each sync creates."""
        application, changes = new.application, differences(old, new)
        assert application
        if delay := self._delay(new):
            yield from [Effect(Action.WAIT, new, delay, changes)] if changes else ()
        elif self._delivery.syncs(application) and (changes or new.is_hook or application.applies_unchanged):
            cause = "it is a hook" if new.is_hook else f"it has {'Force' if new.resource.name else 'Replace'}=true"
            if not new.is_hook and new.resource.name:
                yield Effect(Action.KILL, old, f"{cause}, so the sync deletes it")
            reason = f"{cause}, so each sync of {title_of(application)} creates it anew"
            yield Effect(Action.START if changes else Action.RERUN, new, reason, changes)

    def _undelivered(self) -> Iterator[Effect]:
        """New and changed jobs that no Application delivers."""
        runs = [run for run in self._new.runs if not run.application]
        same = matched(self._old.runs, runs, SAME_MANIFEST)
        for run in runs:
            changes = differences(same[run], run) if run in same else ()
            if changes or (run not in same and run.unit.name not in self._old.in_doubt):
                yield Effect(Action.WAIT, run, "no Application delivers it; `trainlint argocd` writes them", changes)


def _is_created_anew(run: Run) -> bool:
    has_no_name = not run.resource.metadata["name"]
    return has_no_name and run.application is not None and run.application.replaces(run.resource)
