"""Which rules run, and at what severity, in each environment."""

from collections.abc import Collection, Iterable

from trainlint.config.config import Config
from trainlint.source.field import Field
from trainlint.source.problems import InputError, Problem
from trainlint.source.spelling import nearest

from .finding import Severity
from .rules import Rule


class Selection:
    def __init__(
        self, rules: Iterable[Rule], config: Config, select: Collection[str] = (), disable: Collection[str] = ()
    ) -> None:
        """`select` and `disable` come from the command line, and win."""
        self.rules = {rule.id: rule for rule in rules}
        self._config = config
        self._select = select
        self._disable = disable
        self._chosen: dict[str | None, dict[str, Severity | None]] = {}

    def chosen(self, environment: str | None) -> dict[str, Severity | None]:
        """The rules that are on, each with the severity that the config gives it, if any."""
        if environment not in self._chosen:
            sections = [section["lint"] for section in self._config.sections(environment)]
            self._chosen[environment] = {
                rule.id: _severity(rule, sections)
                for rule in self.rules.values()
                if self._is_on(rule, sections) and (not rule.option or self.option(rule, environment) is not False)
            }
        return self._chosen[environment]

    def option(self, rule: Rule, environment: str | None) -> object:
        """False if it is not set."""
        values = (section["lint"]["policies"][rule.option or ""] for section in self._config.sections(environment))
        return next((field.value for field in reversed(list(values)) if field), False)

    def _is_on(self, rule: Rule, sections: list[Field]) -> bool:
        is_on = True
        for section in filter(None, sections):
            if section["select"]:
                is_on = rule.is_among(section["select"].value)
            # A rule's own id wins over its topic.
            for name in (rule.topic, rule.id):
                if name in (section["disable"].value or ()) or section["severity"][name].value == "off":
                    is_on = False
                if name in (section["enable"].value or ()):
                    is_on = True
        return (rule.is_among(self._select) if self._select else is_on) and not rule.is_among(self._disable)


def _severity(rule: Rule, sections: list[Field]) -> Severity | None:
    names = [section["severity"][name].string for section in sections if section for name in (rule.topic, rule.id)]
    return next((Severity[name.upper()] for name in reversed(names) if name and name != "off"), None)


def names_of(rules: Iterable[Rule]) -> set[str]:
    """All that can stand for a rule: the ids and the topics."""
    return {name for rule in rules for name in (rule.id, rule.topic)}


def unknown_name(name: str, known: Collection[str]) -> str:
    meant = nearest(name, known)
    return f"there is no rule or topic {name}; " + (f"did you mean {meant}?" if meant else "see `trainlint rules`")


def check_names(config: Config, rules: Iterable[Rule]) -> None:
    """Raises InputError if the config switches a rule that does not exist."""
    sections = [section["lint"] for section in (config.document, *config.environments.values())]
    named = [
        (item.value, item.span) for lint in sections for key in ("select", "disable", "enable") for item in lint[key]
    ]
    named += [(name, level.origin.key_span) for lint in sections for name, level in lint["severity"].entries()]
    known = names_of(rules)
    if problems := [Problem("config", unknown_name(name, known), span) for name, span in named if name not in known]:
        raise InputError(*problems)
