"""Walks a call's arguments, and says which data types each part of them holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ariel import limits
from ariel.learning.embeddings import Embedder
from ariel.reading.budget import Budget
from ariel.reading.contacts import emails_in
from ariel.reading.encoded import text_of_bytes
from ariel.reading.field_names import is_postal_address, named_by, words_of
from ariel.reading.paths import UNDECLARED, Declarations
from ariel.reading.pieces import REMOVED, Path, Piece, Span, blanked
from ariel.reading.subjects import SubjectReader
from ariel.reading.text import TextReader
from ariel.records.checks import Category
from ariel.terms.meaning import ORDINARY, UNREAD
from ariel.terms.vocabulary import Vocabulary

_FIELD_NAME = re.compile(r"[\w$@.-]{0,40}", re.ASCII)
_OF_AN_ONLINE_RECIPIENT = {"email", "unread"}
_OF_A_RECIPIENT = {"email", "phone", "address", "identity", "location", "unread"}
_POSTAL: tuple[Category, str] = ("address", "home address")
_PASSAGES_A_TURN = 8
_SHORTEST_IDENTIFIER, _SHORTEST_CODE = 6, 3  # In digits. A code is known only by the name of its field.


class Reader:
    def __init__(self, data_types: Vocabulary, embedder: Embedder | None) -> None:
        """With no embedder, free text is unread content."""
        self._data_types, self._subjects = data_types, SubjectReader(embedder)
        self._text = TextReader(data_types, self._subjects)

    def read(
        self, arguments: dict[str, Any], declared: Declarations = UNDECLARED, to: Sequence[str] = ()
    ) -> list[Piece]:
        return next(pieces for pieces in self.steps(arguments, declared, to) if pieces is not None)

    def steps(
        self, arguments: dict[str, Any], declared: Declarations, to: Sequence[str]
    ) -> Iterator[list[Piece] | None]:
        """Gives None wherever other work may take a turn, and then the pieces.

        The addresses in `to` are where the call goes, and no part of what it sends.
        """
        addresses = {each[span.start : span.end] for each in to for span in emails_in(each)}
        recipients = {each.strip().casefold() for each in (*to, *addresses)}

        def walk(budget: Budget) -> list[Piece]:
            return list(
                _Walk(self._text, self._data_types, recipients, budget).value(arguments, (), declared, "", plain=False)
            )

        # The first walk finds the passages, and the second uses what the classifier has made of them.
        pieces = walk(first := Budget())
        waiting = self._subjects.by_length(first.passages)
        for start in range(0, len(waiting), _PASSAGES_A_TURN):
            if start:
                yield None
            first.passages |= self._subjects.classify(waiting[start : start + _PASSAGES_A_TURN])
        yield walk(first.renewed()) if first.passages else pieces


@dataclass
class _Walk:
    text: TextReader
    data_types: Vocabulary
    recipients: set[str]
    budget: Budget

    def value(self, value: Any, path: Path, declared: Declarations, label: str, *, plain: bool) -> Iterator[Piece]:
        """`plain` is whether a declaration or a field's name has already accounted for its text."""
        if not isinstance(value, dict | list):
            yield from self._leaf(value, path, label, plain=plain)
        elif len(path) >= limits.READ_DEPTH:
            yield Piece(path, UNREAD, "unread")
        else:
            if isinstance(value, list) and (text := text_of_bytes(value[: self.budget.characters])):
                yield from (Piece(path, span.data_type, span.category) for span in self.text.read(text, self.budget))
            members: Iterable[tuple[str | int, Any]] = value.items() if isinstance(value, dict) else enumerate(value)
            for step, member in members:
                if not self.budget.take(limits.READ_CHARACTERS_A_VALUE):
                    yield Piece((*path, step), UNREAD, "unread", place="rest")
                    # What was declared of the rest is not known either, and unread content needs its own yes.
                    return
                if isinstance(step, str):
                    yield from self._member(step, member, (*path, step), declared.below(step), plain=plain)
                else:
                    yield from self.value(member, (*path, step), declared, label, plain=plain)

    def _member(self, key: str, value: Any, path: Path, declared: Declarations, *, plain: bool) -> Iterator[Piece]:
        filled = _holds_something(value)
        if filled:
            yield from (Piece(path, data_type) for data_type in declared.here if data_type)
        is_name = _FIELD_NAME.fullmatch(key) is not None
        named = named_by(key, self.data_types) or (_POSTAL if is_postal_address(key, value) else None)
        plain = plain or bool(declared.here)
        for span in self.text.read(key, self.budget, prose=not is_name):
            # "diabetes": true says something, and "diabetes": null does not.
            is_cue = is_name and span.end - span.start == len(key) and not any(map(str.isdecimal, key))
            if not (is_cue and (named or not filled)) and not self._is_recipient(key, span):
                yield Piece(path, span.data_type, span.category, hint=span.hint, place="key")
        if not is_name and not plain and not named:
            yield Piece(path, ORDINARY, place="key")
        inside = list(self.value(value, path, declared, words_of(key), plain=plain or bool(named)))
        if named and filled and not self._says_nothing(value, named[0]):
            category, data_type = named
            found = (self.data_types.entries.get(piece.data_type) for piece in inside if piece.path == path)
            if not any(entry and data_type in entry.parts for entry in found):
                yield Piece(path, data_type, category)
        yield from inside

    def _leaf(self, value: Any, path: Path, label: str, *, plain: bool) -> Iterator[Piece]:
        if isinstance(value, str):
            # A model chooses the recipients too, and may write a card number or a diagnosis among them.
            names_recipient = value.strip().casefold() in self.recipients
            spans = self.text.read(value, self.budget, label=label)
            # A phone number or a street is not where a mail or a web request goes, so there it is data.
            is_online = "://" in value or any(span.category == "email" for span in spans)
            exempt = _OF_AN_ONLINE_RECIPIENT if is_online else _OF_A_RECIPIENT
            for span in spans:
                if not (span.category in exempt if names_recipient else self._is_address(value, span)):
                    yield Piece(path, span.data_type, span.category, span.start, span.end, span.hint)
            if not plain and not names_recipient and _has_text(blanked(value, spans)):
                yield Piece(path, ORDINARY)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            digits = str(int(value) if isinstance(value, float) and value.is_integer() else value)
            if len(digits) >= (_SHORTEST_CODE if label else _SHORTEST_IDENTIFIER):
                for span in self.text.read(digits, self.budget, label=label, prose=False):
                    yield Piece(path, span.data_type, span.category, hint=span.hint)

    def _is_address(self, text: str, span: Span) -> bool:
        return span.category in _OF_A_RECIPIENT and self._is_recipient(text, span)

    def _is_recipient(self, text: str, span: Span) -> bool:
        return text[span.start : span.end].casefold() in self.recipients

    def _says_nothing(self, value: Any, category: str) -> bool:
        """`show_password: true` holds no password, while `pregnancy: true` is news."""
        if isinstance(value, bool):
            return category not in ("health", "legal", "intimate", "beliefs")
        values = value if isinstance(value, list) else [value]
        return all(isinstance(each, str) and each.strip().casefold() in self.recipients for each in values)


def _holds_something(value: Any) -> bool:
    if isinstance(value, list):
        return any(each not in (None, "", REMOVED, [], {}) for each in value)
    return value not in (None, "", REMOVED, {})


def _has_text(text: str) -> bool:
    return bool(text.replace(REMOVED, "").strip(" \t\r\n.,;:<>()"))
