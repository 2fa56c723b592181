"""Says whom a question is about, and widens an answer to the scope that the user chose."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ariel.advice.answer_scopes import AnswerScope, ScopeName, answer_scopes
from ariel.engine.profile import Profile
from ariel.errors import Invalid
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation
from ariel.records.judgments import Judged
from ariel.records.parties import Recipients, Recognised
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.decisions.voiding import voiding
from ariel.services.escalations.read import get_escalation
from ariel.services.runtime import Runtime
from ariel.store import users
from ariel.terms.party import Party


def get_recipients(runtime: Runtime, caller: Key, escalation_id: str) -> Recipients:
    question = get_escalation(runtime, caller, escalation_id)
    return recipients_of(runtime, question.user_id, [question])[question.id]


def recipients_of(runtime: Runtime, user_id: str, questions: Iterable[Escalation]) -> dict[str, Recipients]:
    """By the id of each question."""
    with runtime.database.read() as connection:
        loaded = runtime.profiles.current(connection, users.get(connection, user_id))
    profile = loaded.profile
    return {
        question.id: Recipients(
            [_recognised(party, profile) for party in _parties(question, profile)],
            _with_rules(runtime, loaded, question),
        )
        for question in questions
    }


def widened(question: Escalation, given: Sequence[Judged], scope: ScopeName, profile: Profile) -> list[Judged]:
    """The judgments that a scope adds to an answer's own, which the question's flows need in order to be settled."""
    offered = {each.scope: each.data_recipient for each in _scopes(question, profile)}
    if scope not in offered:
        raise Invalid("scope", f"must be one that this question offers: {', '.join(offered)}")
    if (wider := offered[scope]) is None:
        return []
    return list(
        dict.fromkeys(
            Judged(replace(each.flow, data_recipient=wider), each.verdict, None, each.limit) for each in given
        )
    )


def _parties(question: Escalation, profile: Profile) -> list[Party]:
    found = (profile.parties(flow.data_recipient, question.recipient_role) for flow in question.flows)
    return list({party.name: party for parties in found for party in parties}.values())


def _scopes(question: Escalation, profile: Profile) -> list[AnswerScope]:
    scopes = answer_scopes(_parties(question, profile), profile.norms.parties)
    # In mode paper an answer covers no more than its own recipient.
    return scopes[:1] if profile.policy.mode == "paper" else scopes


def _with_rules(runtime: Runtime, loaded: UserSnapshot, question: Escalation) -> list[AnswerScope]:
    yes, profile = question.answered("appropriate"), loaded.profile
    return [
        replace(each, rule=voiding(runtime, loaded, [*yes, *widened(question, yes, each.scope, profile)]))
        for each in _scopes(question, profile)
    ]


def _recognised(party: Party, profile: Profile) -> Recognised:
    company = next(filter(None, map(profile.norms.parties.directory.companies.get, party.surely)), None)
    return Recognised(
        name=party.name,
        title=party.title,
        is_own=party.is_own,
        host=party.host,
        organisation=party.organisation,
        company=company.title if company else None,
        company_role=company.roles[0] if company else None,
        role=party.role,
        role_source=party.role_source,
        suggested_role=party.suggested_role,
    )
