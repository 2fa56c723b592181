"""A user's judgments about one subject as evidence, indexed so that inference never walks them."""

from collections.abc import Callable, Hashable

from ariel.engine.bitset import NONE, Bitset, Column
from ariel.engine.match import data_approved
from ariel.ladders.evidence import JudgmentReader
from ariel.ladders.ladders import Ladders
from ariel.ladders.timeline import MindChange
from ariel.terms.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.terms.meaning import EVERYONE, Meaning
from ariel.terms.parsed import ParsedFlow
from ariel.terms.party import Party
from ariel.terms.purposes import Purpose


class History:
    def __init__(
        self, judgments: dict[FlowKey, Judgment], reader: JudgmentReader, ladders: Ladders, change: MindChange | None
    ) -> None:
        self.keys, self.judgments, self._norms = list(judgments), list(judgments.values()), reader.norms
        self.approved = self._having(lambda judgment: judgment.verdict == "appropriate")
        self.refused = self._having(lambda judgment: judgment.verdict == "inappropriate")
        self.newer = self._having(lambda judgment: judgment.position > change.after) if change else NONE
        self._terms = {parameter: Column([key.term(parameter) for key in self.keys]) for parameter in PARAMETERS}
        self._parties = reader.parties(judgments)
        self._purposes = {name: reader.purpose(name) for name in self._terms["transmission_principle"].places}
        self._data = {name: self._norms.data_types.read(name) for name in self._terms["data_type"].places}

        def levels(parameter: Parameter, term: str) -> tuple[int, int] | None:
            party, purpose = self._parties.get(term), self._purposes.get(term)
            return ladders.judged_levels(self.keys[0].data_subject, parameter, term, party, purpose)

        self.levels = {
            parameter: {term: levels(parameter, term) for term in column.places}
            for parameter, column in self._terms.items()
        }

    def _having(self, test: Callable[[Judgment], bool]) -> Bitset:
        return Bitset.of([place for place, judgment in enumerate(self.judgments) if test(judgment)])

    def using(self, parameter: Parameter, *terms: str) -> Bitset:
        column = self._terms[parameter]
        return column.having(terms[0]) if len(terms) == 1 else column.having_any(terms)

    def of_data(self, search: Hashable, test: Callable[[Meaning], object]) -> Bitset:
        return self._terms["data_type"].where(search, lambda name: test(self._data[name]))

    def to_parties(self, search: Hashable, test: Callable[[Party], object]) -> Bitset:
        return self._terms["data_recipient"].where(search, lambda name: test(self._parties[name]))

    def for_purposes(self, search: Hashable, test: Callable[[Purpose], object]) -> Bitset:
        return self._terms["transmission_principle"].where(search, lambda name: test(self._purposes[name]))

    def worded(self, search: Hashable, test: Callable[[str], object]) -> Bitset:
        """By the purpose's own words."""
        return self._terms["transmission_principle"].where(search, test)

    def granting(self, flow: ParsedFlow) -> Bitset:
        """Of this data, of a whole that it is part of, or of what it is an instance of."""
        search = "granting", flow.key.data_type
        return self._terms["data_type"].where(search, lambda name: data_approved(name, self._data[name], flow))

    def to_party(self, party: Party) -> Bitset:
        """To this party under any of its names, or to its organisation or role as a whole."""
        return self.to_parties(
            party,
            lambda other: other.identity == party.identity or (other.name != EVERYONE and other.name in party.surely),
        )

    def bearing_on(self, parameter: Parameter, level: int) -> Bitset:
        """The approvals that vouch for this level, and the refusals of terms that are no riskier."""
        where, levels = self._terms[parameter].where, self.levels[parameter]
        vouching = where(("vouching", level), lambda term: (own := levels[term]) and own[0] >= level)
        safer = where(("safer", level), lambda term: (own := levels[term]) and own[1] <= level)
        return vouching & self.approved | safer & self.refused
