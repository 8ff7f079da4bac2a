"""How often each rule found something."""

from collections import Counter

from trainlint.lint.result import Result

from .summary import summary


def render(result: Result) -> str:
    counts = Counter((diagnostic.rule, diagnostic.severity) for diagnostic in result.diagnostics)
    fixable = Counter((diagnostic.rule, diagnostic.severity) for diagnostic in result.diagnostics if diagnostic.fix)
    width = max((len(rule) for rule, _ in counts), default=0)
    lines = []
    for (rule, severity), number in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        fixes = f"{fixable[rule, severity]} with a fix" if fixable[rule, severity] else ""
        lines.append(f"{number:>5}  {severity!s:<7}  {rule:<{width}}  {fixes}".rstrip() + "\n")
    return "".join(lines) + summary(result)
