"""A user's standing judgments about one subject, indexed so that inference never walks them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from ariel.engine.evidence import JudgmentReader, is_evidence
from ariel.engine.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.engine.judgment_set import NONE, JudgmentSet
from ariel.engine.mind_change import MindChange
from ariel.engine.norms import Norms, Reading
from ariel.engine.traits import Traits, traits_of

# A set costs a bit for every judgment, so in a long history a rare term keeps its few indices instead.
_RARE = 32
_LONG = 256
_REMEMBERED_SEARCHES = 500

Levels = Callable[[Parameter, str, Traits], tuple[int, int] | None]


class History:
    def __init__(
        self,
        judgments: dict[FlowKey, Judgment],
        norms: Norms,
        reader: JudgmentReader,
        levels: Levels,
        mind_change: MindChange | None,
    ) -> None:
        """`levels` gives the level that an approval of a term vouches for, and the one that a refusal counts from."""
        self.keys = list(judgments)
        self.judgments = list(judgments.values())
        evidence = JudgmentSet.of([index for index, key in enumerate(self.keys) if is_evidence(key.data_type, norms)])
        self.approved = evidence & self._having(lambda judgment: judgment.verdict == "appropriate")
        self.refused = self._having(lambda judgment: judgment.verdict == "inappropriate")
        self.voting = evidence & (self.approved | self.refused)
        self.parties = reader.parties(judgments)
        self.aims = {name: reader.aim(name) for name in {key.transmission_principle for key in self.keys}}
        self.newer = self._having(lambda judgment: judgment.position > mind_change.after) if mind_change else NONE
        self.levels: dict[Parameter, dict[str, tuple[int, int] | None]] = {}
        self.readings: dict[Parameter, dict[str, Reading]] = {}
        self._by_term: dict[Parameter, dict[str, JudgmentSet | list[int]]] = {}
        self._found: dict[Hashable, JudgmentSet] = {}
        self._comparable: dict[tuple[Parameter, int], JudgmentSet] = {}
        for parameter in PARAMETERS:
            uses = defaultdict(list)
            for index, key in enumerate(self.keys):
                uses[key.term(parameter)].append(index)
            self._by_term[parameter] = {
                term: indices if len(indices) < _RARE and len(self.keys) > _LONG else JudgmentSet.of(indices)
                for term, indices in uses.items()
            }
            self.readings[parameter] = {term: norms.of[parameter].read(term) for term in uses}
            self.levels[parameter] = {
                term: levels(
                    parameter, term, traits_of(parameter, term, self.parties.get(term), self.aims.get(term), norms)
                )
                for term in uses
            }

    def _having(self, test: Callable[[Judgment], bool]) -> JudgmentSet:
        return JudgmentSet.of([index for index, judgment in enumerate(self.judgments) if test(judgment)])

    def using(self, parameter: Parameter, term: str) -> JudgmentSet:
        """The judgments whose flow has this term."""
        found = self._by_term[parameter].get(term, NONE)
        return JudgmentSet.of(found) if isinstance(found, list) else found

    def using_any(self, parameter: Parameter, terms: Iterable[str]) -> JudgmentSet:
        found = [uses for term in terms if (uses := self._by_term[parameter].get(term))]
        rare = JudgmentSet.of([index for uses in found if isinstance(uses, list) for index in uses])
        return rare | JudgmentSet.union(uses for uses in found if not isinstance(uses, list))

    def where(self, parameter: Parameter, search: Hashable, test: Callable[[str, Reading], object]) -> JudgmentSet:
        """The judgments whose term passes the test. The result is remembered under `search`."""
        if (found := self._found.get((parameter, search))) is None:
            if len(self._found) >= _REMEMBERED_SEARCHES:
                self._found.clear()
            passing = (term for term, reading in self.readings[parameter].items() if test(term, reading))
            found = self._found[parameter, search] = self.using_any(parameter, passing)
        return found

    def bearing_on(self, parameter: Parameter, level: int) -> JudgmentSet:
        """The approvals that vouch for this level, and the refusals of terms that are no riskier."""
        if (found := self._comparable.get((parameter, level))) is None:
            placed = [(term, levels) for term, levels in self.levels[parameter].items() if levels]
            vouching = self.using_any(parameter, (term for term, (vouches, _) in placed if vouches >= level))
            safer = self.using_any(parameter, (term for term, (_, own) in placed if own <= level))
            found = self._comparable[parameter, level] = vouching & self.approved | safer & self.refused
        return found
