"""What an inferred allow must also pass. A person who says yes to everything small has not agreed to something large.

A guard can only turn an allow into a question. Each is given the evidence, and the approvals that entail the allow.
"""

from collections.abc import Callable

from ariel.engine.bitset import NONE, Bitset
from ariel.engine.evidence import Evidence
from ariel.engine.ruling import Reason
from ariel.terms.meaning import LEVELS, SENSITIVE, Family, Risk
from ariel.terms.needs import Need
from ariel.terms.party import Party

_RELEVANT = 0.2
_IDENTIFYING = ("identity", "contact", "location")
_SECRETS = frozenset(["health", "sex life", "beliefs"])


def _history_was_read(evidence: Evidence, _: Bitset) -> bool:
    """Had the model read the history's purposes, the fit might have been less sure."""
    return not evidence.profile.ontology.unread


def _recipient_is_vouched_for(evidence: Evidence, precedents: Bitset) -> bool:
    history, party, roles = evidence.history, evidence.flow.party, evidence.profile.norms.roles
    if history.approved & evidence.to_party:
        return True
    if party.role is None:
        return False
    level, need = roles.read(party.role).level, _need(evidence)
    if need == "needed" or (need == "related" and (level or LEVELS) < SENSITIVE):
        return True
    if party.role_source != "name" or level is None:
        return False

    def is_less_trusted(other: Party) -> bool:
        return roles.read(other.name).known and (roles.read(other.name).level or 0) > level

    return bool(precedents & history.to_parties(level, is_less_trusted))


def _data_is_known(evidence: Evidence, _: Bitset) -> bool:
    history, data, data_types = evidence.history, evidence.flow.data, evidence.profile.norms.data_types
    return bool(data.understood or history.approved & evidence.same["data_type"] or _is_routine(evidence)) or all(
        data_types.read(member).understood or history.approved & history.using("data_type", member)
        for member in data.members
    )


def _data_suits_the_task(evidence: Evidence, _: Bitset) -> bool:
    return _need(evidence) != "unrelated" or bool(evidence.reworded)


def _purpose_tells_no_secret(evidence: Evidence, _: Bitset) -> bool:
    """A name given to book an abortion tells one, to a party that the user has not dealt with."""
    flow = evidence.flow
    if flow.data.topic not in _IDENTIFYING or evidence.history.approved & evidence.to_party:
        return True
    return _SECRETS.isdisjoint(evidence.profile.norms.data_types.read(flow.key.transmission_principle).concerns)


def _protected_data_is_vouched_for(evidence: Evidence, _: Bitset) -> bool:
    # A need carries protected data from one party to another in its sector, as from a doctor to a pharmacy.
    vouching = evidence.to_party | (_to_sector(evidence) if evidence.flow.need == "needed" else NONE)
    return all(evidence.approved & vouching & each for each in _of_each_family(evidence))


def _risks_were_accepted(evidence: Evidence, _: Bitset) -> bool:
    """Two approvals do not add up: one must accept the risks, and the protected data with them."""
    purpose, history, accepting = evidence.flow.purpose, evidence.history, evidence.same["transmission_principle"]
    # A wording that nothing has read, perhaps because the model is missing, may hold any risk.
    if purpose.read:
        if not purpose.risks:
            return True
        accepting |= history.for_purposes(purpose.risks, lambda other: purpose.risks <= other.sure_risks)
    accepting &= evidence.approved & evidence.to_party
    return all(accepting & each for each in (accepting, *_of_each_family(evidence)))


def _precedent_is_related(evidence: Evidence, precedents: Bitset) -> bool:
    return bool(evidence.related(precedents)) or evidence.flow.need == "needed"


GUARDS: tuple[tuple[Reason, Callable[[Evidence, Bitset], bool]], ...] = (
    ("low_confidence", _history_was_read),
    ("new_recipient", _recipient_is_vouched_for),
    ("unknown_data_type", _data_is_known),
    ("not_needed", _data_suits_the_task),
    ("protected_data", _purpose_tells_no_secret),
    ("protected_data", _protected_data_is_vouched_for),
    ("risky_purpose", _risks_were_accepted),
    ("no_precedent", _precedent_is_related),
)


def objection(evidence: Evidence, precedents: Bitset) -> Reason | None:
    return next((reason for reason, passes in GUARDS if not passes(evidence, precedents)), None)


def _need(evidence: Evidence) -> Need | None:
    """Where the table has no idea, data that the task's own words are about has to do with it."""
    need = evidence.flow.need
    return "related" if need is None and (evidence.hints.relevance or 0) >= _RELEVANT else need


def _is_routine(evidence: Evidence) -> bool:
    """Whether data in ordinary words has to do with the task, and resembles nothing riskier than those words."""
    data, likeness, history = evidence.flow.data, evidence.hints.likeness.get("data_type"), evidence.history
    if not data.ordinary or likeness is None or _need(evidence) != "related":
        return False
    nearest = [evidence.profile.norms.data_types.read(name) for name in likeness.to_norms]
    return not history.refused & history.using("data_type", *likeness.to_norms) and all(
        each.concerns.keys() <= data.concerns.keys() and (each.concerns or (each.level or 0) < SENSITIVE)
        for each in nearest
    )


def _to_sector(evidence: Evidence) -> Bitset:
    """To parties whose roles have the same topic, such as health or travel."""

    def sector(party: Party) -> str | None:
        return evidence.profile.norms.roles.read(party.role).topic if party.role else None

    ours = sector(evidence.flow.party)
    return evidence.history.to_parties(("sector", ours), lambda other: ours and sector(other) == ours)


def _of_each_family(evidence: Evidence) -> list[Bitset]:
    """For each protected family in the flow, the judgments of data in it that is at least as sensitive."""
    data, level = evidence.flow.data, evidence.flow.data.level or 0
    found = [_of_family(evidence, *each) for each in data.concerns.items()]
    if not found and level >= SENSITIVE and not evidence.history.approved & evidence.granting:
        # Sensitive data of no family, never yet approved, has its topic for a family.
        found.append(_as_sensitive(evidence, level, data.topic))
    if evidence.profile.norms.roles.read(evidence.flow.key.data_subject).concerns:
        # Whatever is about a child is protected, and every judgment here is about that child.
        found.append(_as_sensitive(evidence, level, None) | evidence.same["data_type"])
    return found


def _of_family(evidence: Evidence, family: Family | Risk, level: int) -> Bitset:
    if family == "credentials":
        return NONE
    if family == "government id":
        return evidence.granting  # Each opens other doors, so a passport does not vouch for a tax number.
    return evidence.granting | evidence.history.of_data((family, level), lambda it: it.covers.get(family, 0) >= level)


def _as_sensitive(evidence: Evidence, level: int, topic: str | None) -> Bitset:
    return evidence.history.of_data(
        ("as sensitive", level, topic),
        lambda other: other.known and (other.level or 0) >= level > 0 and topic in (None, other.topic),
    )
