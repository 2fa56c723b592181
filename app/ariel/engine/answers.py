"""Combines the answers that cover a request, before anything is inferred.

A refusal that applies wins, unless a later approval applies too, and is narrower or is of this very flow.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ariel.engine.coverage import Cover, Index, covers, is_exception
from ariel.engine.flow import FlowKey, Judgment
from ariel.engine.norms import Norms
from ariel.engine.scope import Scope
from ariel.engine.terms import fold


class Answer(NamedTuple):
    key: FlowKey
    judgment: Judgment
    once: int = 0  # Counts one-time answers from 1, which orders those at one position.

    @property
    def order(self) -> tuple[int, int]:
        return self.judgment.position, self.once


class Holding(NamedTuple):
    """The judgments that hold only for a time or for one agent. The caller, who has the clock, says which do."""

    answers: Index[Answer]
    holds: Callable[[Judgment], bool]


@dataclass(frozen=True, slots=True)
class Applying:
    """The answers in force for one request: that of the very flow first, and then the latest."""

    approvals: list[Answer]
    refusals: list[Answer]
    doubts: list[Answer]  # The refusals that only may apply.
    withdrawn: list[Answer]  # The approvals that applied, and which the user took back.
    overruled: list[Answer]  # The approvals that a refusal, or a doubt, holds back.
    beaten: list[Answer]  # The refusals that an approval is an exception to.


def applying(
    asked: Scope, lasting: Index[Answer], once: Iterable[Judgment], norms: Norms, limited: Holding | None = None
) -> Applying:
    one_time = (Answer(norms.key(judgment.flow), judgment, count) for count, judgment in enumerate(once, 1))
    approvals, withdrawn, refused = [], [], []
    found = [*lasting.near(asked), *one_time]
    if limited:
        found += (each for each in limited.answers.near(asked) if limited.holds(each.judgment))
    if asked.whole != asked.key:
        found = list(_for_one_of_a_list(found, asked))
    for answer in sorted(found, key=lambda a: (a.key == asked.key, a.order), reverse=True):
        key, verdict = answer.key, answer.judgment.verdict
        if answer.judgment.withdrawn_at is not None:
            if covers(key, "appropriate", asked, norms) or covers(key, "inappropriate", asked, norms) == Cover.SURELY:
                withdrawn.append(answer)
        elif verdict == "inappropriate":
            if cover := covers(key, verdict, asked, norms):
                refused.append((answer, cover))
        elif key == asked.key or (
            not answer.once and covers(key, verdict, asked, norms) and _is_meant(answer, asked, norms)
        ):
            approvals.append(answer)

    def beats(approval: Answer, refusal: Answer) -> bool:
        return approval.order > refusal.order and is_exception(approval.key, refusal.key, asked, norms)

    unbeaten = [(refusal, cover) for refusal, cover in refused if not any(beats(each, refusal) for each in approvals)]
    # A one-time yes that a later refusal has overtaken is void.
    approvals = [each for each in approvals if not each.once or all(beats(each, refusal) for refusal, _ in refused)]
    return Applying(
        approvals=[] if unbeaten else approvals,
        refusals=[refusal for refusal, cover in unbeaten if cover == Cover.SURELY],
        doubts=[refusal for refusal, cover in unbeaten if cover == Cover.MAYBE],
        withdrawn=[w for w in withdrawn if not any(is_exception(a.key, w.key, asked, norms) for a in approvals)],
        overruled=approvals if unbeaten else [],
        beaten=[] if unbeaten else [refusal for refusal, _ in refused],
    )


def _is_meant(approval: Answer, asked: Scope, norms: Norms) -> bool:
    """A yes to "my bank" is none to a company that the directory merely knows to be a bank."""
    if asked.party.role_source != "directory" or approval.key.data_recipient not in norms.roles.entries:
        return True
    return not fold(approval.judgment.flow.data_recipient).startswith(("my ", "your ", "user's "))


def _for_one_of_a_list(answers: Iterable[Answer], asked: Scope) -> Iterator[Answer]:
    """An answer to the list is of this very flow, and a one-time yes to anything else is of no use to it."""
    for answer in answers:
        if answer.key == asked.whole:
            yield answer._replace(key=asked.key)
        elif not answer.once or answer.judgment.verdict == "inappropriate":
            yield answer
