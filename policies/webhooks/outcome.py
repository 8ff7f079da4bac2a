"""How much a webhook that gets no answer matters."""

from trainlint.kinds.webhooks import Call
from trainlint.lint import Severity


def severity_of(call: Call, is_sure: bool = True) -> Severity:
    return Severity.ERROR if is_sure and call.fails_closed else Severity.WARNING
