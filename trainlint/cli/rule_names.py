"""Rules and topics on the command line."""

from typing import Any

import click
from click.shell_completion import CompletionItem

from trainlint.lint.registry import all_rules
from trainlint.lint.selection import names_of, unknown_name


class RuleNames(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """Ids and topics, with commas between them."""

    name = "rules"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[str]:
        names, known = [name.strip() for name in str(value).split(",")], names_of(all_rules().values())
        for name in names:
            if name not in known:
                self.fail(unknown_name(name, known), param, ctx)
        return names

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
        done, comma, last = incomplete.rpartition(",")
        names = sorted(names_of(all_rules().values()))
        return [CompletionItem(done + comma + name) for name in names if name.startswith(last)]
