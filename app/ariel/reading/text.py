"""Reads one text with every finder."""

import re

from ariel.reading.addresses import addresses_in
from ariel.reading.budget import Budget
from ariel.reading.contacts import emails_in, phones_in
from ariel.reading.credentials import credentials_in
from ariel.reading.encoded import encoded_in
from ariel.reading.field_names import fields_in
from ariel.reading.government_ids import government_ids_in
from ariel.reading.labelled import labelled_in
from ariel.reading.payments import payments_in
from ariel.reading.pieces import REMOVED, Span, blanked, unread
from ariel.reading.plain import Plain, plain, rendered
from ariel.reading.subjects import SubjectReader
from ariel.terms.vocabulary import Vocabulary

_ENCODINGS = 3  # One inside another.
_PLUS_FOR_SPACE = re.compile(r"(?<=[\w,.)])\+(?=[\w(])")


class TextReader:
    def __init__(self, data_types: Vocabulary, subjects: SubjectReader) -> None:
        self._data_types, self._subjects = data_types, subjects

    def read(self, text: str, budget: Budget, *, label: str = "", prose: bool = True, depth: int = 0) -> list[Span]:
        """`label` is what the text is called, such as its field's name. Only `prose` is put to the classifier."""
        size = budget.take(len(text))
        source = plain(text[:size].replace(REMOVED, " " * len(REMOVED)))
        spans = self._read(source, budget, label, depth, prose=prose)
        if (shown := rendered(source)).text != source.text:
            known = {(span.start, span.end, span.data_type) for span in spans}
            again = self._read(shown, budget, label, depth, prose=prose)
            spans += [span for span in again if (span.start, span.end, span.data_type) not in known]
        return sorted(spans, key=lambda span: span[:2]) + ([unread(size, len(text))] if size < len(text) else [])

    def _read(self, readable: Plain, budget: Budget, label: str, depth: int, *, prose: bool) -> list[Span]:
        prefix = f"{label}: " if label else ""
        if (labelled := prefix + readable.text) not in budget.patterns:
            budget.patterns[labelled] = self._patterns(labelled)
        spans = [
            span._replace(start=max(0, span.start - len(prefix)), end=span.end - len(prefix))
            for span in budget.patterns[labelled]
            if span.end > len(prefix)
        ]
        rest = blanked(readable.text, spans)
        decoded: list[Span] = []
        for run in encoded_in(rest):
            too_deep = depth == _ENCODINGS
            inside = [] if too_deep else self.read(run.text, budget, depth=depth + 1)
            decoded += {span._replace(start=run.start, end=run.end) for span in inside}
            if run.opaque or too_deep:
                decoded.append(unread(run.start, run.end))
        rest = blanked(rest, decoded)
        spans += sorted(decoded, key=lambda span: span[:4])
        spans += self._subjects.subjects_in(rest, budget) if prose else self._subjects.cued_in(rest)
        return [readable.original(span) for span in spans]

    def _patterns(self, text: str) -> list[Span]:
        spans = list(credentials_in(text))
        spans += emails_in(blanked(text, spans))
        text = _PLUS_FOR_SPACE.sub(" ", text)
        spans += payments_in(text)
        # The later finders would take a part of what the earlier have found for something else.
        spans += labelled_in(blanked(text, spans))
        rest = blanked(text, spans)
        # An NHS number and a North American phone number look alike, so one number may count as both.
        spans += [*government_ids_in(rest), *phones_in(rest), *addresses_in(rest)]
        known = {(span.start, span.data_type) for span in spans}
        return spans + [span for span in fields_in(text, self._data_types) if (span.start, span.data_type) not in known]
