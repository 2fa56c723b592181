"""What a call carries beyond what its arguments show: files, what ids stand for, and secrets seen before."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any
from urllib.parse import unquote

from ariel.audience.shapes import singulars, words
from ariel.audience.things import Id, Thing, is_id
from ariel.inputs.checks import CheckInput
from ariel.reading.fields import VALUE_KEYS
from ariel.reading.paths import leaves
from ariel.reading.pieces import REMOVED, Path, Piece
from ariel.services.checks.memory import Memory
from ariel.terms.meaning import UNREAD

FILES = "attached files"  # The key under which their texts are read beside the arguments.
SECRET, IDENTIFYING = ("credentials", "payment", "government id"), ("email", "phone")
_ATTACHING = {"attachment", "upload", "media"}
_OF_THE_ACCOUNT = {"user", "google", "account", "from", "sender", "reply", "to", "email", "address", "name"}
_OF_A_THREAD = (["in", "reply", "to"], ["references"])
_PATH = re.compile(r"(?:[~.]{0,2}/|[A-Za-z]:\\|file:)[^\n]*|[\w ./-]+\.\w{2,4}")
_TOKENS = re.compile(r"""[^\s"'`]{5,400}"""), re.compile(r"""[^\s"'`=:,;&@/()<>{}\[\]+?]{5,400}""")
_AFTER_AN_ID = re.compile(r"(?i)(?:id|etag|changekey)\W{1,4}$")
_MOST_TOKENS = 20_000


def with_files(given: CheckInput) -> dict[str, Any]:
    return given.arguments | {FILES: [text or "" for text in given.files.values()]} if given.files else given.arguments


def of_files(given: CheckInput, pieces: Sequence[Piece]) -> list[Piece]:
    """Moves what was found in each file to the argument that names it. A file that was not sent is unread."""
    texts = {path: value for path, value in leaves(given.arguments) if isinstance(value, str)}
    places = [_place_of(name, texts) for name in given.files]
    found = [piece for piece in pieces if not places or piece.path[:1] != (FILES,)]
    for piece in pieces:
        if places and piece.path[:1] == (FILES,) and piece.category:
            place = places[int(piece.path[1])] if piece.path[1:] else places[0]
            found.append(replace(piece, path=place, start=None, end=None, place="value"))
    missing = [place for place, text in zip(places, given.files.values(), strict=True) if text is None]
    if given.server:
        missing += (
            path for path, text in texts.items() if _attaches(given.tool, path, text) and text not in given.files
        )
    return found + [Piece(path, UNREAD, "unread") for path in missing]


def of_ids(arguments: dict[str, Any], ids: Sequence[Id], things: Mapping[str, Thing]) -> Iterator[Piece]:
    texts = {path: str(value) for path, value in leaves(arguments)}
    for id in ids:
        thing, path = things.get(id.text, Thing()), _place_of(id.text, texts)
        yield from (Piece(path, data_type, category, whose=whose) for category, data_type, whose in thing.holds)
        if not thing.is_read:
            yield Piece(path, UNREAD, "unread")


def with_memory(given: CheckInput, pieces: Sequence[Piece], memory: Memory, to: Sequence[str]) -> list[Piece]:
    """Adds the secrets that results held, and drops ids, and addresses on their way back to where they came from."""
    texts = {path: str(value) for path, value in leaves(with_files(given))}
    tokens = list(islice(_tokens(texts), _MOST_TOKENS))
    secrets = memory.recall("value", {token for _, token in tokens})
    seen = {(piece.path, piece.data_type) for piece in pieces}
    found = [piece for piece in pieces if not (given.server and is_plumbing(piece, texts.get(piece.path, " ")))]
    for path, token in dict.fromkeys(tokens):
        if token in secrets and (path, secrets[token][1]) not in seen:
            (category, data_type, whose), start = secrets[token], texts[path].find(token)
            whole = Piece(path, data_type, category, whose=whose)
            found.append(replace(whole, start=start, end=start + len(token)) if start >= 0 else whole)
    found += _in_known_fields(given.server.name, texts, memory) if given.server else []
    if not given.server or list(to) != [given.server.name]:
        return found
    addresses = {
        each: texts.get(each.path, "")[each.start : each.end] for each in found if each.category in IDENTIFYING
    }
    returning = memory.recall("from", {origin(given.server.name, each) for each in addresses.values()})
    return [each for each in found if origin(given.server.name, addresses.get(each, "")) not in returning]


def _in_known_fields(server: str, texts: Mapping[Path, str], memory: Memory) -> list[Piece]:
    """What is typed into a field that the call names only by a reference, and the page by a label."""
    references = {
        path[:-1]: field_on(server, text) for path, text in texts.items() if path[-1] in ("uid", "ref", "target")
    }
    labels = memory.recall("field", {*references.values()})
    typed = (path for path, text in texts.items() if path[-1] in VALUE_KEYS and text not in ("", REMOVED))
    return [Piece(path, it[1], it[0]) for path in typed if (it := labels.get(references.get(path[:-1], "")))]


def field_on(server: str, reference: str) -> str:
    """The name under which a page's field is remembered."""
    return f"{server} {reference}"


def origin(server: str, address: str) -> str:
    """A chat's id may be its phone number with a domain."""
    return f"{server} {re.sub(r'^[+]|(?<=[0-9]{7})@.*| ', '', address.casefold())}"


def is_plumbing(piece: Piece, text: str) -> bool:
    """An id may look like an address or a key, and a tool may be told which of the user's accounts to use."""
    key = next((step for step in reversed(piece.path) if isinstance(step, str)), "")
    is_account = (said := singulars(key)) <= _OF_THE_ACCOUNT and bool(
        said & {"user", "account", "from", "sender", "reply"}
    )
    start = piece.start or 0
    is_called_an_id = (
        (is_id(key) and " " not in text)
        or words(key) in _OF_A_THREAD
        or _AFTER_AN_ID.search(text, max(0, start - 12), start)
    )
    could_be_one = piece.place == "value" and (piece.category in IDENTIFYING or piece.data_type in ("api key", UNREAD))
    return bool(is_called_an_id and could_be_one) or (is_account and piece.category == "email")


def _attaches(tool: str, path: Path, text: str) -> bool:
    said = singulars(tool).union(*(singulars(step) for step in path if isinstance(step, str)))
    named = singulars(next(step for step in reversed(path) if isinstance(step, str)))
    return bool(
        said & _ATTACHING and named & {*_ATTACHING, "path", "file"} and "name" not in named and _PATH.fullmatch(text)
    )


def _place_of(name: str, texts: Mapping[Path, str]) -> Path:
    return next((path for path, text in texts.items() if name in text), next(iter(texts), (FILES,)))


def _tokens(texts: Mapping[Path, str]) -> Iterator[tuple[Path, str]]:
    for path, text in texts.items():
        for spelling in {text, unquote(text)}:
            for token in {each for pattern in _TOKENS for each in pattern.findall(spelling)}:
                yield from ((path, each) for each in {token, token.rstrip(".,;:!?)")})
