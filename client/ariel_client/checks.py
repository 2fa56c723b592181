"""A whole tool call, put to Ariel with its values."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ariel_client import digests
from ariel_client.errors import Refused, inbox_full, refusal, unavailable
from ariel_client.plain import Opaque
from ariel_client.values import Escalation, read_escalation

RECIPIENTS = 50
TOOL_CHARACTERS = 200
# Ariel takes a body of 1 MiB, and reads 100,000 characters of it.
ARGUMENT_BYTES = 900_000
STRING_CUTS = (None, 100_000, 10_000, 1_000, 100)
UNREAD = "unread content"


@dataclass(frozen=True)
class Check:
    """`terms` are the request's other fields. `whole` is false if `arguments` lack a part of the call."""

    terms: Mapping[str, Any]
    arguments: Mapping[str, Any]
    whole: bool
    path: ClassVar = "v1/checks"

    def body(self) -> dict[str, Any]:
        return {**self.terms, "arguments": self.arguments}

    def questions(self, answer: Any) -> list[Escalation]:
        try:
            match answer["decision"]:
                case "allow":
                    return []
                case "escalate":
                    return [read_escalation(answer["escalation"])]
                case "deny":
                    raise self._denial(answer)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise unavailable("its answer is no decision") from error
        raise unavailable("its answer is no decision")

    def outcomes(self, answer: Any) -> list[Any]:
        return [answer["decision"]]

    def _denial(self, answer: Any) -> Exception:
        denied = [made for made in answer["decisions"] if made["decision"] == "deny"]
        refused = [made for made in denied if made["reason"] != "too_many_escalations"]
        if denied and not refused:
            return inbox_full([])
        shares = [(made["flow"]["data_type"], made["flow"]["data_recipient"], made["reason"]) for made in refused]
        trimmed = answer["trimmed"] or {}
        changed = [name for name, value in self.arguments.items() if trimmed.get(name) != value] if self.whole else []
        advice = f" You may call again without what is not allowed in: {', '.join(changed)}." if changed else ""
        return refusal(shares, advice, changed, answer["trimmed"] if self.whole else None)


def check_of(terms: dict[str, Any], values: dict[str, Any]) -> Check:
    """What cannot be sent for reading is declared as unread, so that it is never let through unasked."""
    if len(terms.get("to", ())) > RECIPIENTS:
        raise Refused(f"Nothing was sent: one call can have at most {RECIPIENTS} recipients. Call again with fewer.")
    terms = terms | {"tool": terms["tool"][:TOOL_CHARACTERS]}
    room = ARGUMENT_BYTES - len(json.dumps(terms.get("files", "")))
    arguments = next((each for each in _ever_shorter(values) if len(json.dumps(each)) <= room), None)
    if arguments is None:
        raise Refused("Nothing was sent: the arguments hold too many values to be checked. Call again with fewer.")
    if arguments == values:
        return Check(terms, arguments, whole=True)
    # A one-time yes is for the values that Ariel saw, so these stand for the rest. Numbers raise no finding.
    rest = {UNREAD: list(bytes.fromhex(digests.of_call(values))[:16])}
    return Check(terms | {"sends": terms.get("sends", {}) | {UNREAD: [UNREAD]}}, arguments | rest, whole=False)


def _ever_shorter(values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (_readable(values, longest) for longest in STRING_CUTS)


def _readable(value: Any, longest: int | None) -> Any:
    if isinstance(value, dict):
        return {key: _readable(member, longest) for key, member in value.items()}
    if isinstance(value, list):
        return [_readable(item, longest) for item in value]
    if isinstance(value, Opaque):
        return True  # Present, for a path in `sends`, and no text.
    return value[:longest] if isinstance(value, str) else value
