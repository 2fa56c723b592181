"""Says whom a question is about, and widens an answer to the scope that the user chose."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ariel.advice.answer_scopes import AnswerScope, Widening, answer_scopes, category_of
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
from ariel.terms.meaning import ANY_PURPOSE
from ariel.terms.party import Party


def get_recipients(runtime: Runtime, caller: Key, escalation_id: str) -> Recipients:
    question = get_escalation(runtime, caller, escalation_id)
    return recipients_of(runtime, question.user_id, [question])[question.id]


def recipients_of(runtime: Runtime, user_id: str, questions: Iterable[Escalation]) -> dict[str, Recipients]:
    """By the id of each question."""
    loaded = runtime.load(user_id)
    profile = loaded.profile
    return {
        question.id: Recipients(
            [_recognised(party, profile) for party in _parties(question, profile)],
            _with_rules(runtime, loaded, question),
        )
        for question in questions
    }


def widened(question: Escalation, given: Sequence[Judged], widening: Widening, profile: Profile) -> list[Judged]:
    """The judgments that widening adds to an answer's own, which the question's flows need in order to be settled."""
    offered = {each.scope: each.data_recipient for each in _scopes(question, profile)}
    if widening.scope not in offered:
        raise Invalid("scope", f"must be one that this question offers: {', '.join(offered)}")
    if (recipient := offered[widening.scope]) and question.check and question.check.refused_to:
        raise Invalid("scope", "must be the recipients themselves, where they get different answers")

    def wider(each: Judged) -> Judged:
        flow, category = each.flow, widening.category and category_of(each.flow.data_type, each.verdict, profile.norms)
        flow = replace(
            flow,
            data_type=category or flow.data_type,
            data_recipient=recipient or flow.data_recipient,
            transmission_principle=ANY_PURPOSE if widening.any_purpose else flow.transmission_principle,
        )
        return Judged(flow, each.verdict, None if recipient else each.role, each.limit)

    own = {profile.norms.key(each.flow) for each in given}
    # Where a yes and a no widen to one flow, the no holds.
    found = {profile.norms.key(each.flow): each for each in sorted(map(wider, given), key=lambda each: each.verdict)}
    return [each for key, each in found.items() if key not in own]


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
        replace(each, rule=voiding(runtime, loaded, [*yes, *widened(question, yes, Widening(each.scope), profile)]))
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
