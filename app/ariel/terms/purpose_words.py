"""Finds the risks that a purpose's words name, clause by clause, and tells them from safeguards that rule them out."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from ariel.terms.folding import words
from ariel.terms.meaning import Concerns, Risk
from ariel.terms.purposes import KINDS, Kind, Purpose
from ariel.terms.vocabulary import Vocabulary

RISKS: frozenset[Risk] = frozenset(get_args(Risk))
Phrase = tuple[str, ...]

_SAFEGUARD = 2  # The level up to which an entry is consent, a duty or a strong safeguard.
_SECONDARY = 4  # The level from which an entry is more than a task or a safeguard.
CONDITION = re.compile(r"\b(?:if|only|unless|provided|providing|as long as|so long as|on condition|subject to)\b")
_WORD = re.compile(r"[\w']+")
_CLAUSE_END = re.compile(
    r"[,;:!?()\[\]|&+]|\.(?!\w)|\b(?:and|but|also|then|plus|so|which|while|whilst|because|provided|as long as|if)\b"
    r"|(?:(?<=ed )|(?<=kept ))(?:after|once)\b"
)
_TERMS_BEGIN = re.compile(
    r";|, (?=with |without |only |after |once |this once|just this)|(?<!only)(?<!even) "
    r"(?=(?:only )?(?:if (?!possible|feasible|practical|they can|you can)|unless |provided |providing |as long as "
    r"|so long as |on condition |subject to |when i |with (?:my |their |prior )?(?:consent|permission|approval)))"
)


@dataclass(frozen=True, slots=True)
class Wording:
    """The lexicon's `purpose_words`, whose file says what each list is for."""

    doubtful: Mapping[Risk, Sequence[str]]
    harmless: Sequence[str]
    data: Sequence[str]
    parties: Sequence[str]
    negations: Sequence[str]
    links: Sequence[str]
    handling: Sequence[str]
    doubts: Sequence[str]
    exceptions: Sequence[str]


@dataclass(frozen=True, slots=True)
class Clause:
    """The characters from start to end of a purpose."""

    start: int
    end: int
    risks: frozenset[Risk] = frozenset()
    sure_risks: frozenset[Risk] = frozenset()
    doubted: bool = False  # A word such as "not" or "stop" may turn it round, so none of its risks is sure.
    safeguard: bool = False  # It promises or rules out something, and says nothing else.
    telling: Phrase = ()  # Its words, less the harmless phrases.


@dataclass(frozen=True, slots=True)
class _Cue:
    risks: frozenset[Risk] = frozenset()
    sure: bool = False


class PurposeWords:
    def __init__(
        self, purposes: Vocabulary, kinds: Mapping[str, Kind], cues: Mapping[str, Concerns], wording: Wording
    ) -> None:
        self._purposes, self._kinds = purposes, kinds
        self._stand_ins = {"it": wording.data, "they": wording.parties}
        self._negations, self._links, self._handling, self._doubts, self._exceptions = (
            {word for phrase in listed for word in words(phrase)}
            for listed in (wording.negations, wording.links, wording.handling, wording.doubts, wording.exceptions)
        )
        # Where two lists hold one phrase, the later has the last word.
        self._cues: dict[Phrase, _Cue] = {}
        named = {alias: purposes.entries[name].concerns for alias, name in purposes.aliases.items()}
        self._add({alias: _Cue(_risks(concerns), sure=True) for alias, concerns in named.items() if concerns})
        self._add(dict.fromkeys(wording.harmless, _Cue()))
        for risk, phrases in wording.doubtful.items():
            self._add(dict.fromkeys(phrases, _Cue(frozenset([risk]))))
        self._add({phrase: _Cue(_risks(concerns), sure=True) for phrase, concerns in cues.items()})
        self._beginnings = {phrase[:end] for phrase in self._cues for end in range(1, len(phrase) + 1)}
        self._promises = {
            self._bare(words(alias.removeprefix("if ")))
            for alias, name in purposes.aliases.items()
            if (purposes.entries[name].level or 0) <= _SAFEGUARD
        }
        self.read = lru_cache(20_000)(self._read)
        self.conditions, self.assurances = lru_cache(20_000)(self._conditions), lru_cache(20_000)(self._assurances)

    def _add(self, cues: Mapping[str, _Cue]) -> None:
        for phrase, cue in cues.items():
            self._cues[words(phrase)] = cue
            for pronoun in self._stand_ins.keys() & phrase.split():
                before, _, after = f" {phrase} ".partition(f" {pronoun} ")
                self._cues |= {words(f"{before} {noun} {after}"): cue for noun in self._stand_ins[pronoun]}

    def _bare(self, said: Phrase) -> Phrase:
        return tuple(word for word in said if word not in self._links)

    def _read(self, name: str) -> Purpose:
        clauses = self.clauses(name)
        risks, sure = _union(each.risks for each in clauses), _union(each.sure_risks for each in clauses)
        if entry := self._purposes.entries.get(name):
            kind, own = self._kinds.get(name), _risks(entry.concerns)
            # "Service improvement" may mean training a model, though approving it approves no such thing.
            hinted = risks if (entry.level or 0) >= _SECONDARY else frozenset()
            return Purpose(kind, frozenset([kind] if kind else []), own | hinted, own, True, entry.level)
        telling = " ".join(word for clause in clauses for word in clause.telling)
        level = self._purposes.read(telling).level or 0
        conditional = bool(CONDITION.search(name) or (self.parts(name) and self.conditions(name))) or any(
            each.safeguard for each in clauses
        )
        return Purpose(None, KINDS, risks, sure, False, level if level >= _SECONDARY else None, conditional)

    def parts(self, name: str) -> tuple[str, ...]:
        """A purpose's task and then each of its terms, as in "research; anonymised; if I agree". Else nothing."""
        found = tuple(filter(None, (part.strip(" ,.") for part in _TERMS_BEGIN.split(name))))
        return found if len(found) > 1 else ()

    def _conditions(self, name: str) -> frozenset[str]:
        """The terms that a yes to it may depend on: all but those that surely add a risk."""
        return self._terms(name, lambda clause: not clause.sure_risks)

    def _assurances(self, name: str) -> frozenset[str]:
        """Those of them that promise something. "Not anonymised" does not."""
        return self._terms(name, lambda clause: not clause.sure_risks and not clause.doubted)

    def _terms(self, name: str, counts: Callable[[Clause], bool]) -> frozenset[str]:
        if name in self._purposes.entries:
            return frozenset()
        task, *terms = self.parts(name) or [name]
        kept = [part for part in terms if any(each.safeguard or counts(each) for each in self.clauses(part))]
        # The task may hold a safeguard too, as in "research, never sold". One that is nothing else is no task.
        clauses = self.clauses(task)
        kept += [task[each.start : each.end].strip() for each in clauses if each.safeguard and clauses[1:]]
        return frozenset(map(self._purposes.name, kept))

    def clauses(self, name: str) -> list[Clause]:
        """Every stretch of the purpose that says something, with a closing safeguard set apart from its clause."""
        # "Never sold, except to partners" promises little, wherever the comma stands.
        hedged = not self._exceptions.isdisjoint(words(name))
        ends = [0, *(place for end in _CLAUSE_END.finditer(name) for place in end.span()), len(name)]
        clauses: list[Clause] = []
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            if not hedged and self._bare(words(name[start:end])) in self._promises:
                clauses.append(Clause(start, end, doubted=True, safeguard=True))
                continue
            cut = next((word.start() for word in _WORD.finditer(name, start, end) if word[0] in self._negations), end)
            safeguard = None if hedged else self._safeguard(cut, end, words(name[cut:end]))
            stop = cut if safeguard else end
            if not self._links.issuperset(said := words(name[start:stop])):
                clauses.append(self._clause(start, stop, said, after_doubt=bool(clauses) and clauses[-1].doubted))
            if safeguard:
                clauses.append(safeguard)
        return clauses

    def _safeguard(self, start: int, end: int, said: Phrase) -> Clause | None:
        """A negation followed by nothing but what it rules out: "never sold or used for marketing"."""
        pieces = list(self._pieces(said))
        if not pieces or pieces[0][1]:  # A cue may begin with a negation: "not kept confidential".
            return None
        governed = [(phrase, cue.risks if cue else frozenset()) for phrase, cue in pieces[1:]]
        others = {word for phrase, risks in governed if not risks for word in phrase} - self._links
        named = _union(risks for _, risks in governed)
        if not (named or others) or not others <= self._handling:
            return None
        # "Not sold without my consent" is sold with it.
        left = named - {"waived consent"} if "waived consent" in named else frozenset()
        return Clause(start, end, risks=left, doubted=True, safeguard=True)

    def _clause(self, start: int, end: int, said: Phrase, *, after_doubt: bool) -> Clause:
        pieces = list(self._pieces(said))
        cues = [cue for _, cue in pieces if cue]
        plain = {word for phrase, cue in pieces if not cue for word in phrase}
        # A bare cue may carry on a list: "not for marketing, profiling or sale".
        doubted = not plain.isdisjoint(self._negations | self._doubts) or (after_doubt and plain <= self._links)
        return Clause(
            start,
            end,
            risks=_union(cue.risks for cue in cues),
            sure_risks=_union(cue.risks for cue in cues if cue.sure and not doubted),
            doubted=doubted,
            telling=tuple(word for phrase, cue in pieces if not cue or cue.risks for word in phrase),
        )

    def _pieces(self, said: Phrase) -> Iterator[tuple[Phrase, _Cue | None]]:
        """Each word in turn, or the longest phrase that starts there. A phrase hides only those within it."""
        covered = 0
        for start in range(len(said)):
            end, cue = start + 1, None
            for stop in range(start + 1, len(said) + 1):
                if said[start:stop] not in self._beginnings:
                    break
                if said[start:stop] in self._cues:
                    end, cue = stop, self._cues[said[start:stop]]
            if end > covered:
                covered = end
                yield said[start:end], cue


def _risks(concerns: Concerns) -> frozenset[Risk]:
    return frozenset(risk for risk in RISKS if risk in concerns)


def _union(sets: Iterable[frozenset[Risk]]) -> frozenset[Risk]:
    return frozenset[Risk]().union(*sets)
