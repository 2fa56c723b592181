"""A tool call in the words of the person whose assistant makes it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ariel.audience.actions import action_of, verb_of
from ariel.audience.shapes import words
from ariel.inputs.checks import ServerInput
from ariel.reading.disclosures import DATA_TYPES
from ariel.records.checks import AskedCheck, Told
from ariel.records.escalations import Escalation
from ariel.terms.flow import Flow
from ariel.terms.meaning import EVERYTHING, IMPERSONAL, ORDINARY, SOMEONE_ELSE, UNREAD, USER

_PLAINLY = {
    ORDINARY: "everyday text",
    UNREAD: "something that Ariel could not read",
    IMPERSONAL: "nothing personal",
    EVERYTHING: "anything",
}
_TOOL_NAME = re.compile(r"(?=.*(?:_|[a-z]{2}[A-Z]|-.*-|^(?:send|get|list|create)-))[\w.-]+(?:: [\w.-]+)?|Bash|Shell")
_ACRONYM = re.compile(r"\b(?:api|iban|ip|nhs)\b")
_COMMANDS = {"bash", "shell", "terminal", "powershell"}
_FILLER = {"mcp", "api", "tool", "v"}
_VERBS_WITH_TO = {"reply", "respond"}
# Only the usual kinds, since "the wine merchant" has the same shape.
_STAND_IN = re.compile(
    r"the (recipient|thread|message|e?mail|chat|channel|conversation|event|document|file|page|repository|issue|item)"
    r" ([a-hjkmnpqrt]{8})"
)
_CHANNEL_ID = re.compile(r"[CG](?=[A-Z]*\d)[A-Z\d]{8,11}")  # As Slack writes them.
_WHATSAPP = re.compile(r"(\d{7,15})@s\.whatsapp\.net")
_HAS_AN_OWNER = re.compile(r"(?:your|my|the|an?|all|what|any\w*|every\w*) |\S+['\u2019]s? ", re.IGNORECASE)


class Thing(NamedTuple):
    """What a person would tick as one: a value, or all that one sentence gives away."""

    place: int  # Among the question's flows.
    label: str
    data_types: list[str]
    misread_as: str | None  # Where a model found it in a sentence.


def doing(tool: str) -> str:
    """Such as "send an email" for gmail_send_email."""
    said = [word for word in words(tool.rpartition(": ")[2].rpartition("__")[2]) if word not in _FILLER]
    action, verb = action_of(tool, ServerInput(name="server")), verb_of(said)
    if not _COMMANDS.isdisjoint(said):
        return "run a command"
    if action in ("browse", "fetch"):
        return "type into a web page" if action == "browse" else "open a web address"
    if verb is None:
        return f"use “{' '.join(said) or tool}”"
    before, after = said[: said.index(verb)], said[said.index(verb) + 1 :]
    if after[:1] in (["or"], ["and"]):
        verb, after = " ".join([verb, *after[:2]]), after[2:]
    thing = [word for word in after if word != "to" or verb not in _VERBS_WITH_TO] or before
    if verb == "search" and thing in ([], ["web"]):
        return "search the web" if thing else verb
    if not thing:
        return f"{verb} something"
    article = "" if thing[-1].endswith("s") or thing[0] in ("a", "all", "to") else "a"
    article += "n" * (article == "a" and thing[0][0] in "aeio")
    return " ".join(filter(None, [verb, "to" * (verb in _VERBS_WITH_TO), article, *thing]))


def service(check: AskedCheck) -> str | None:
    """The server that the call goes through, unless it is a recipient too. Its digest means nothing to a reader."""
    return re.sub(r" \(x?[\da-f]{12}\)$", "", check.server) if check.server and check.server not in check.to else None


def purpose(typed: str) -> str:
    """A call that gave no purpose has its tool's name for one."""
    return doing(typed) if _TOOL_NAME.fullmatch(typed) else typed


def recipient(typed: str) -> str:
    """A thread's stand-in means its readers. Its letters stay, since they tell two threads apart."""
    if _CHANNEL_ID.fullmatch(typed):
        return f"the channel {typed}"
    if number := _WHATSAPP.fullmatch(typed):
        return f"+{number[1]} on WhatsApp"
    if not (found := _STAND_IN.fullmatch(typed)):
        return typed
    kind, letters = found.groups()
    return f"someone unnamed ({letters})" if kind == "recipient" else f"whoever can see the {kind} ({letters})"


def data(data_type: str) -> str:
    return _PLAINLY.get(data_type) or _ACRONYM.sub(lambda found: found[0].upper(), data_type)


def owned(data_type: str, subject: str) -> str:
    name = data(data_type)
    if subject == SOMEONE_ELSE and data_type not in _PLAINLY:
        return f"someone else\u2019s {name}"
    if subject != USER:
        return f"{name} about {subject}"
    return name if data_type in _PLAINLY or _HAS_AN_OWNER.match(name) else f"your {name}"


def told(all_of_it: Iterable[Told]) -> list[str]:
    """Everyday text is worth naming only if there is nothing else."""
    return [owned(it.data_type, it.data_subject) for it in all_of_it if it.data_type != ORDINARY] or [data(ORDINARY)]


def explanation(text: str, flows: Iterable[Flow]) -> str:
    """The engine explains in the terms of the API."""
    for name, plain in _PLAINLY.items():
        text = text.replace(f"sharing {name} ", f"sharing {plain} ").replace(f"“{name}”", f"“{plain}”")
    for typed in {*re.findall(r"(?<=[(“])[^\s()“”]+(?=[)”])", text), *(flow.transmission_principle for flow in flows)}:
        text = text.replace(f"({typed})", f"({purpose(typed)})").replace(f"“{typed}”", f"“{purpose(typed)}”")
    return text


def things_in(question: Escalation) -> list[Thing]:
    flows, findings = question.flows, question.check.findings if question.check else []
    names = list(dict.fromkeys(flow.data_type for flow in flows))
    groups = [[name] for name in names if name != ORDINARY or not names[1:]]
    for sentence in {each.sentence_number for each in findings} - {None}:
        together = {each.data_type for each in findings if each.sentence_number == sentence}
        joined = [name for group in groups if together.intersection(group) for name in group]
        groups = list(filter(None, [*(group for group in groups if together.isdisjoint(group)), joined]))
    things = []
    for group in groups:
        general = [name for name in group if name in DATA_TYPES.values()] or group
        own = dict.fromkeys((flow.data_type, flow.data_subject) for flow in flows if flow.data_type in general)
        endings = (it.hint for it in findings if it.data_type in group and it.hint and it.hint.startswith("ending"))
        unread = (
            re.split(r"[.\[]", it.path)[0].replace("_", " ")
            for it in findings
            if UNREAD in group and it.data_type == UNREAD
        )
        details = [*(name for name in group if name not in general), *dict.fromkeys([*endings, *filter(None, unread)])]
        label = " and ".join(owned(*each) for each in own) + (f" ({', '.join(details)})" if details else "")
        place = next(place for place, flow in enumerate(flows) if flow.data_type in group)
        is_read = any(each.sentence and each.data_type == general[0] for each in findings)
        things.append(Thing(place, label, group, general[0] if is_read else None))
    return sorted(things)


def recipients_in(question: Escalation) -> dict[str, int]:
    """Each with its first place among the question's flows."""
    places: dict[str, int] = {}
    for place, flow in enumerate(question.flows):
        places.setdefault(flow.data_recipient, place)
    return places
