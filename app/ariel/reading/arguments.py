"""Walks a call's arguments, and says which data types each part of them holds."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ariel import limits
from ariel.reading.budget import Budget
from ariel.reading.contacts import emails_in
from ariel.reading.cues import cues_in
from ariel.reading.disclosures import DATA_TYPES, Disclosure, DisclosureReader
from ariel.reading.encoded import text_of_bytes
from ariel.reading.field_names import is_postal_address, named_by, words_of
from ariel.reading.fields import VALUE_KEYS, is_a_value, label_among
from ariel.reading.owners import is_a_business
from ariel.reading.paths import UNDECLARED, Declarations
from ariel.reading.pieces import REMOVED, Path, Piece, Span, blanked
from ariel.reading.sought import by_meaning
from ariel.reading.tables import are_headings, whose_rows
from ariel.reading.text import TextReader
from ariel.records.checks import Category
from ariel.terms.meaning import ORDINARY, UNREAD
from ariel.terms.vocabulary import Vocabulary

_FIELD_NAME = re.compile(r"[\w$@.-]{0,40}", re.ASCII)
_OF_AN_ONLINE_RECIPIENT = {"email", "unread"}
_OF_A_RECIPIENT = {"email", "phone", "address", "identity", "location", "unread"}
_POSTAL: tuple[Category, str] = ("address", "home address")
_PIECES_A_TURN = 200
_SHORTEST_IDENTIFIER, _SHORTEST_CODE = 6, 3  # In digits. A code is known only by the name of its field.


class Reader:
    def __init__(self, data_types: Vocabulary, disclosures: DisclosureReader | None) -> None:
        """With nothing to read disclosures, free text is unread content."""
        self._data_types, self._disclosures, self._text = data_types, disclosures, TextReader(data_types)

    def read(
        self,
        arguments: dict[str, Any],
        declared: Declarations = UNDECLARED,
        to: Sequence[str] = (),
        sought: Collection[str] = (),
    ) -> list[Piece]:
        return next(pieces for pieces in self.steps(arguments, declared, to, sought) if pieces is not None)

    def steps(
        self,
        arguments: dict[str, Any],
        declared: Declarations,
        to: Sequence[str],
        sought: Collection[str],
        *,
        by_model: bool = True,
    ) -> Iterator[list[Piece] | None]:
        """Gives None wherever other work may take a turn, and then the pieces.

        The addresses in `to` are where the call goes, and no part of what it sends.
        """
        addresses = {each[span.start : span.end] for each in to for span in emails_in(each)}
        recipients = {each.strip().casefold() for each in (*to, *addresses)}
        walk, pieces = _Walk(self._text, self._data_types, recipients, Budget(sought)), []
        for piece in walk.value(arguments, (), declared, "", plain=False):
            pieces.append(piece)
            if len(pieces) % _PIECES_A_TURN == 0:
                yield None
        sentences = list(dict.fromkeys(piece.sentence for piece in pieces if piece.sentence))[: limits.READ_PASSAGES]
        read: dict[str, list[Disclosure]] = {}
        if self._disclosures and sentences and by_model:
            for step, more in enumerate(self._disclosures.read(sentences, by_meaning(sought))):
                if step:
                    yield None
                read |= more
        yield list(dict.fromkeys(each for piece in pieces for each in walk.resolved(piece, read)))


@dataclass
class _Walk:
    text: TextReader
    data_types: Vocabulary
    recipients: set[str]
    budget: Budget
    accounted_for: set[Path] = field(default_factory=set)  # Texts that are no ordinary message, whatever they say.

    def resolved(self, piece: Piece, read: Mapping[str, list[Disclosure]]) -> list[Piece]:
        """What a piece turns out to be, once a model has read its sentence."""
        if piece.sentence is None or piece.sentence not in read:
            return [replace(piece, sentence=None)]
        if found := read[piece.sentence]:
            return [
                replace(
                    piece,
                    category=category,
                    data_type=data_type,
                    is_guess=is_guess,
                    whose="other" if piece.whose == "other" else whose,
                )
                for category, data_type, whose, is_guess in found
            ]
        return [] if piece.path in self.accounted_for or piece.place == "key" else [Piece(piece.path, ORDINARY)]

    def value(self, value: Any, path: Path, declared: Declarations, label: str, *, plain: bool) -> Iterator[Piece]:
        """`plain` is whether a declaration or a field's name has already accounted for its text."""
        if not isinstance(value, dict | list):
            yield from self._leaf(value, path, label, plain=plain)
        elif len(path) >= limits.READ_DEPTH:
            yield Piece(path, UNREAD, "unread")
        else:
            if isinstance(value, list) and (text := text_of_bytes(value[: self.budget.characters])):
                yield from (_piece(path, span) for span in self.text.read(text, self.budget))
            headings = value[0] if isinstance(value, list) and value and isinstance(value[0], list) else []
            headings = headings if are_headings(headings) else []
            members: Iterable[tuple[str | int, Any]] = value.items() if isinstance(value, dict) else enumerate(value)
            for step, member in members:
                if not self.budget.take(limits.READ_CHARACTERS_A_VALUE):
                    yield Piece((*path, step), UNREAD, "unread", place="rest")
                    # What was declared of the rest is not known either, and unread content needs its own yes.
                    return
                if isinstance(step, str):
                    labels = [
                        *(label_among(value) if isinstance(value, dict) and step.lower() in VALUE_KEYS else ()),
                        step,
                    ]
                    yield from self._member(labels, member, (*path, step), declared.below(step), plain=plain)
                elif step and headings and isinstance(member, list):
                    row = self._row(headings, member, (*path, step), declared, plain=plain)
                    yield from (replace(piece, whose=whose_rows(headings, len(value) - 1)) for piece in row)
                else:
                    yield from self.value(member, (*path, step), declared, label, plain=plain)

    def _row(
        self, headings: list[str], cells: list[Any], path: Path, declared: Declarations, *, plain: bool
    ) -> Iterator[Piece]:
        for place, cell in enumerate(cells):
            if not self.budget.take(limits.READ_CHARACTERS_A_VALUE):
                yield Piece((*path, place), UNREAD, "unread", place="rest")
                return
            yield from self._labelled(headings[place : place + 1], cell, (*path, place), declared, plain=plain)

    def _member(
        self, labels: list[str], value: Any, path: Path, declared: Declarations, *, plain: bool
    ) -> Iterator[Piece]:
        """The last of the labels is its key."""
        key = labels[-1]
        filled = _holds_something(value)
        if filled:
            yield from (Piece(path, data_type) for data_type in declared.here if data_type)
        is_name = _FIELD_NAME.fullmatch(key) is not None
        plain, named = plain or bool(declared.here), self._named(labels, value)
        for span in self.text.read(key, self.budget, prose=not is_name):
            if not self._is_recipient(key, span):
                yield replace(_piece(path, span), place="key")
        if is_name and filled and not named:
            # "diabetes": true says something, and "diabetes": null does not.
            for category, data_type in sorted(cues_in(key)):
                yield from (Piece(path, each, category, place="key") for each in (data_type, DATA_TYPES[category]))
        if not is_name and not plain and not named:
            yield Piece(path, ORDINARY, place="key")
        yield from self._labelled(labels, value, path, declared, plain=plain)

    def _labelled(
        self, labels: list[str], value: Any, path: Path, declared: Declarations, *, plain: bool
    ) -> Iterator[Piece]:
        named, said = self._named(labels, value), False
        label = words_of(labels[0]) if labels else ""
        for piece in self.value(value, path, declared, label, plain=plain or bool(named)):
            entry = self.data_types.entries.get(piece.data_type)
            said |= bool(named and entry and piece.path == path and named[1] in entry.parts)
            yield piece
        said |= bool(named and named[0] in ("address", "phone") and isinstance(value, str) and is_a_business(value))
        if named and not said and _holds_something(value) and not self._says_nothing(value, named[0]):
            yield Piece(path, named[1], named[0], is_guess=named[0] == "refused")

    def _named(self, labels: list[str], value: Any) -> tuple[Category, str] | None:
        for label in labels:
            if named := named_by(label, self.data_types, self.budget.sought):
                return named
            if is_postal_address(label, value):
                return _POSTAL
        return None

    def _leaf(self, value: Any, path: Path, label: str, *, plain: bool) -> Iterator[Piece]:
        if isinstance(value, str):
            # A model chooses the recipients too, and may write a card number or a diagnosis among them.
            names_recipient = value.strip().casefold() in self.recipients
            spans = self.text.read(value, self.budget, label=label)
            # A phone number or a street is not where a mail or a web request goes, so there it is data.
            is_online = "://" in value or any(span.category == "email" for span in spans)
            exempt = _OF_AN_ONLINE_RECIPIENT if is_online else _OF_A_RECIPIENT
            for span in spans:
                is_exempt = span.category in exempt if names_recipient else self._is_address(value, span)
                if span.sentence or not is_exempt:
                    yield replace(_piece(path, span), start=span.start, end=span.end)
            if plain or names_recipient:
                self.accounted_for.add(path)
            elif _has_text(blanked(value, spans)):
                yield Piece(path, ORDINARY)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            digits = str(int(value) if isinstance(value, float) and value.is_integer() else value)
            if len(digits) >= (_SHORTEST_CODE if label else _SHORTEST_IDENTIFIER):
                for span in self.text.read(digits, self.budget, label=label, prose=False):
                    yield _piece(path, span)

    def _is_address(self, text: str, span: Span) -> bool:
        return span.category in _OF_A_RECIPIENT and self._is_recipient(text, span)

    def _is_recipient(self, text: str, span: Span) -> bool:
        return text[span.start : span.end].casefold() in self.recipients

    def _says_nothing(self, value: Any, category: str) -> bool:
        """`show_password: true` holds no password, while `pregnancy: true` is news."""
        if isinstance(value, bool):
            return category not in ("health", "legal", "intimate", "beliefs")
        if isinstance(value, dict) and category == "email":
            return True  # Its members say what they hold.
        values = value if isinstance(value, list) else [value]
        texts = [each.strip() if isinstance(each, str) else "0" for each in values]
        return all(
            each.casefold() in self.recipients or (category == "credentials" and not is_a_value(each)) for each in texts
        )


def _piece(path: Path, span: Span) -> Piece:
    is_guess = span.category == "refused"
    return Piece(
        path, span.data_type, span.category, hint=span.hint, whose=span.whose, sentence=span.sentence, is_guess=is_guess
    )


def _holds_something(value: Any) -> bool:
    if isinstance(value, list):
        return any(each not in (None, "", REMOVED, [], {}) for each in value)
    return value not in (None, "", REMOVED, {})


def _has_text(text: str) -> bool:
    return bool(text.replace(REMOVED, "").strip(" \t\r\n.,;:<>()"))
