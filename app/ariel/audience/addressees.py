"""The people and links that a call's arguments name.

Ariel stores recipients, so only text of the right shape is taken. Other text gets a stand-in that tells it apart.
"""

import base64
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Literal

from ariel.audience.shapes import EMAIL, Keys, singulars, words

# `main` names who the call is for, and `copy` who else gets it. `contact` is an address with no stated part.
# `link` is where the call goes, and `command` a site that its command may reach as well.
Part = Literal["main", "copy", "contact", "link", "command"]
StandIn = Callable[[str, str], str]  # From a kind and a text to a name.

SENDER = {"from", "sender", "reply"}
_MAIN = {"to", "recipient", "receiver", "addressee", "payee", "channel", "chat", "with"}
_COPY = {"cc", "bcc", "attendee", "invitee", "participant", "guest"}
_AMONG_OTHER_WORDS = {"recipient", "cc", "bcc", "copy", "attendee", "invitee", "watcher", "with"}
_CONTACT = {"email", "phone"}
_LINK = {"url", "uri", "endpoint", "webhook"}
_COMMAND = {"command", "cmd", "argv"}
_FILLERS = {"address", "addresse", "number", "id", "jid", "list", "send", "share", "target", "optional", "required"}
_FILLERS |= {"handle", "username"}
_PHONE = re.compile(r"\+(?:[ ().-]*\d){7,15}|(?:[ ().-]*\d){10,13}")
_URL = re.compile(r"[a-z][a-z\d+.-]{0,30}://\S+", re.IGNORECASE)
_URL_IN_A_COMMAND = re.compile(r"""https?://[^\s"'`<>|;)]+""", re.IGNORECASE)
_HOST = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?|localhost\b\S*", re.IGNORECASE)
_HANDLE = re.compile(r"[#@]?[\w.'-]{1,64}")
_HEADER = re.compile(r"^(?:to|cc|bcc):(.*(?:\n[ \t].*)*)", re.IGNORECASE | re.MULTILINE)
_MOST_DIGITS = 10  # Fewer than any card number has.


def named_in(texts: Iterable[tuple[Keys, str]], stand_in: StandIn, *, sends: bool) -> dict[Part, list[str]]:
    """Unless the tool `sends`, only a mailbox is taken for an addressee: a relation's `to` is nobody."""
    found: dict[Part, list[str]] = {"main": [], "copy": [], "contact": [], "link": [], "command": []}
    for keys, text in texts:
        part = part_of(keys)
        if part == "link":
            first = next(iter(text.split()), "")
            found[part] += (
                [first] if first.lower().startswith("http") else [f"https://{first}"] * bool(_HOST.fullmatch(first))
            )
        elif singulars(keys[-1]) & _COMMAND:
            found["command"] += _URL_IN_A_COMMAND.findall(text)
        elif part and sends:
            is_party = part_of(keys[-1:]) is not None or _FILLERS.issuperset(words(keys[-1]))
            found[part] += _parties(text, stand_in if part != "contact" and is_party else None)
        elif part in ("main", "copy"):
            found[part] += EMAIL.findall(text)
        elif sends and any(_AMONG_OTHER_WORDS & singulars(key) for key in keys):
            found["copy"] += EMAIL.findall(text)
        elif words(keys[-1])[:1] in (["raw"], ["mime"], ["headers"]):
            found["main"] += _in_headers(text)
    return found


def part_of(keys: Keys) -> Part | None:
    named = [singulars(key) for key in keys]
    if any(name & SENDER for name in named):
        return None
    for name in reversed(named):
        if name <= _MAIN | _COPY | _CONTACT | _FILLERS and name & (_MAIN | _COPY):
            return "copy" if name & _COPY else "main"
    if named[-1] & _CONTACT and named[-1] <= _CONTACT | _FILLERS - {"id"}:
        return "contact"
    return "link" if named[-1] & _LINK and named[-1] <= _LINK | _FILLERS else None


def _parties(text: str, stand_in: StandIn | None) -> Iterator[str]:
    # A display name may hold a comma, and says nothing that its address does not.
    for piece in map(str.strip, re.split(r"[,;\n]", re.sub(r'"[^"@]{0,200}"\s?(?=<)', "", text))):
        if addresses := EMAIL.findall(piece):
            yield from addresses
        elif url := _URL.match(piece):
            yield url[0]
        elif _PHONE.fullmatch(piece):
            yield piece
        elif piece and stand_in:
            yield piece if _is_name(piece) else stand_in("recipient", piece)


def _in_headers(message: str) -> list[str]:
    """The addressees of a whole mail, which may come in base64, as Gmail takes it."""
    if ":" not in message:
        with suppress(ValueError):
            message = base64.urlsafe_b64decode(f"{message}==").decode(errors="replace")
    head = message.replace("\r\n", "\n").partition("\n\n")[0]
    return [address for line in _HEADER.findall(head) for address in EMAIL.findall(line)]


def _is_name(text: str) -> bool:
    parts = text.split(" ")
    shaped = len(parts) <= 4 and all(_HANDLE.fullmatch(part) for part in parts)
    capitals = len(parts) == 1 or not any(part[:1].islower() for part in parts)
    return shaped and capitals and any(map(str.isalpha, text)) and sum(map(str.isdigit, text)) <= _MOST_DIGITS
