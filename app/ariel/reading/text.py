"""Reads one text with every finder."""

import json
import re
from bisect import bisect
from collections.abc import Iterable, Iterator

from ariel.reading.addresses import addresses_in
from ariel.reading.budget import Budget
from ariel.reading.contacts import emails_in, phones_in
from ariel.reading.credentials import credentials_in
from ariel.reading.encoded import encoded_in
from ariel.reading.field_names import named_by, words_of
from ariel.reading.fields import LABEL_KEYS, VALUE_KEYS, fields_in, is_a_value
from ariel.reading.government_ids import government_ids_in
from ariel.reading.labelled import labelled_in
from ariel.reading.owners import owned
from ariel.reading.payments import payments_in
from ariel.reading.pieces import REMOVED, Span, blanked, unread
from ariel.reading.plain import TAG, Plain, plain, rendered
from ariel.reading.sentences import sentences_in
from ariel.reading.sought import by_pattern
from ariel.reading.tables import Table, tables_in, whose_rows
from ariel.terms.vocabulary import Vocabulary

_ENCODINGS = 3  # One inside another.
_PLUS_FOR_SPACE = re.compile(r"(?<=[\w,.)])\+(?=[\w(])")
_JSON_VALUE = re.compile(r'"((?:[^"\\]|\\.)*+)"(\s*+:)?|(-?[\d.]{3,}+)')
_ATTRIBUTE = re.compile(r"""(?<!style)(?<!class)(?<!\sd)=(?:"([^"]+)"|'([^']+)')""")


class TextReader:
    def __init__(self, data_types: Vocabulary) -> None:
        self._data_types = data_types

    def read(self, text: str, budget: Budget, *, label: str = "", prose: bool = True, depth: int = 0) -> list[Span]:
        """`label` is what the text is called, such as its field's name. Only `prose` has sentences for a model."""
        size = budget.take(len(text))
        readable = text[:size].replace(REMOVED, " " * len(REMOVED))
        spans = (
            self._json(readable, budget, depth) if _is_json(readable) else self._text(readable, budget, label, depth)
        )
        kept = (span for span in dict.fromkeys(spans) if prose or not span.sentence)
        return sorted(kept, key=lambda span: span[:2]) + ([unread(size, len(text))] if size < len(text) else [])

    def _json(self, text: str, budget: Budget, depth: int) -> Iterator[Span]:
        """Each string is read alone, so that trimming leaves the rest valid."""
        key = named_as = ""
        for token in _JSON_VALUE.finditer(text):
            group = 3 if token[3] else 1
            label = "" if token[2] else named_as if named_as and key.lower() in VALUE_KEYS else key
            spans = list(self._text(token[group], budget, words_of(label), depth))
            if label and is_a_value(token[group]):
                spans += self._named(label, 0, len(token[group]), spans, budget)
            yield from (_moved(span, token.start(group)) for span in spans)
            if token[2]:
                key = token[1]
            elif key.lower() in LABEL_KEYS:
                named_as = token[group]

    def _text(self, text: str, budget: Budget, label: str, depth: int) -> Iterator[Span]:
        source = plain(text)
        shown = rendered(source)
        tags = [tag.span() for tag in TAG.finditer(source.text)]
        yield from self._read(source, budget, label, depth, tags)
        if shown.text != source.text:
            cuts = [source.original(unread(*tag))[:2] for tag in tags]
            for span in self._read(shown, budget, label, depth, []):
                yield from _between(span, cuts) if span.sentence else [span]

    def _read(self, text: Plain, budget: Budget, label: str, depth: int, tags: list[tuple[int, int]]) -> Iterator[Span]:
        prefix = f"{label}: " if label else ""
        labelled = prefix + text.text
        spans = [_moved(span, -len(prefix)) for span in _patterns(labelled, budget) if span.end > len(prefix)]
        # Encoded text looks as random as a key does.
        decoded = list(self._decoded(blanked(text.text, [s for s in spans if s.data_type != "api key"]), budget, depth))
        encoded = {span.start for span in decoded}
        spans = sorted([*(span for span in spans if span.start not in encoded), *decoded], key=lambda span: span[:2])
        rest = blanked(text.text, spans)
        values = [each for span in spans if (each := owned(_moved(span, len(prefix)), labelled))]
        values = [_moved(span, -len(prefix)) for span in values]
        starts = [span.start for span in values]

        def named(name: str, start: int, end: int) -> list[Span]:
            inside = values[bisect(starts, start - 1) : bisect(starts, end)]
            value = text.text[start:end]
            spans = self._named(name, start, end, inside, budget) if is_a_value(value) else []
            return [span for span in spans if _fits(span, value)]

        tables = list(tables_in(text.text))
        found_too = [span for field in fields_in(text.text) for span in named(*field)]
        for table in tables:
            for row in table.rows:
                for heading, cell in zip(table.headings, row, strict=False):
                    found_too += named(heading, *cell)
                    found_too += (_moved(each, cell[0]) for each in _in_cell(rest[cell[0] : cell[1]], tags))
        if tags:
            # Its words are read as they would be shown.
            attributes = (each for start, end in tags for each in _ATTRIBUTE.finditer(rest, start, end))
            found_too += (_moved(s, a.start(a.lastindex or 0)) for a in attributes for s in sentences_in(a[1] or a[2]))
        else:
            found_too += sentences_in(blanked(rest, [unread(table.start, table.end) for table in tables]))
        return (text.original(_of_its_row(span, tables)) for span in (*values, *found_too))

    def _named(self, label: str, start: int, end: int, inside: Iterable[Span], budget: Budget) -> list[Span]:
        """The value as its label names it, unless a finder has said as much."""
        named = named_by(label, self._data_types, budget.sought)
        if not named or any(span.category == named[0] and not span.sentence for span in inside):
            return []
        return [Span(start, end, *named)]

    def _decoded(self, text: str, budget: Budget, depth: int) -> Iterator[Span]:
        for run in encoded_in(text):
            too_deep = depth == _ENCODINGS
            inside = [] if too_deep else self.read(run.text, budget, depth=depth + 1)
            yield from (span._replace(start=run.start, end=run.end) for span in inside)
            if run.opaque or too_deep:
                yield unread(run.start, run.end)


def _patterns(text: str, budget: Budget) -> list[Span]:
    """One stretch of text is one thing, and the earlier finders are the surer."""
    spans = _apart(credentials_in(text))
    spans += emails_in(blanked(text, spans))
    spans += by_pattern(text, budget.sought)
    text = _PLUS_FOR_SPACE.sub(" ", text)
    for finder in payments_in, labelled_in, government_ids_in, phones_in, addresses_in:
        spans += _apart(finder(blanked(text, spans)))
    return spans


def _apart(spans: Iterable[Span]) -> list[Span]:
    """Of two that overlap, the first has the place."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
    return kept


def _fits(span: Span, value: str) -> bool:
    """A secret is one word, and two decimals of a degree are a town."""
    is_coarse = span.category == "location" and re.fullmatch(r"-?\d+(?:\.\d\d?)?", value)
    return not is_coarse and (span.category != "credentials" or " " not in value)


def _is_json(text: str) -> bool:
    try:
        return text.lstrip()[:1] in ("{", "[") and json.loads(text) is not None
    except (ValueError, RecursionError):
        return False


def _moved(span: Span, by: int) -> Span:
    return span._replace(start=max(0, span.start + by), end=span.end + by)


def _in_cell(cell: str, tags: list[tuple[int, int]]) -> Iterable[Span]:
    return sentences_in(cell) if not tags and (cell.count(" ") > 1 or not cell.isascii()) else ()


def _of_its_row(span: Span, tables: list[Table]) -> Span:
    place = bisect(tables, span.start, key=lambda table: table.start) - 1
    if place < 0 or span.start >= (table := tables[place]).end or span.whose == "other":
        return span
    return span._replace(whose=whose_rows(table.headings, len(table.rows)))


def _between(span: Span, tags: list[tuple[int, int]]) -> Iterator[Span]:
    """A sentence's parts outside the tags within it, so that trimming leaves the markup whole."""
    start = span.start
    for opens, closes in tags[bisect(tags, (span.start, 0)) : bisect(tags, (span.end, 0))]:
        if opens > start:
            yield span._replace(start=start, end=opens)
        start = closes
    if start < span.end:
        yield span._replace(start=start)
