"""What an inferred allow must also pass. A person who says yes to everything small has not agreed to something large.

A guard can only turn an allow into a question.
"""

from ariel.engine.entailment import Comparison
from ariel.engine.judgment_set import NONE, JudgmentSet
from ariel.engine.needs import Need
from ariel.engine.norms import LEVELS, SENSITIVE, Family
from ariel.engine.purposes import Risk
from ariel.engine.ruling import Reason
from ariel.engine.scope import OUTSIDE_TOPICS, may_have_a_role_in

_RELEVANT = 0.2
_IDENTIFYING = ("identity", "contact", "location")
_SECRETS = frozenset(["health", "sex life", "beliefs"])
_OPENING_DOORS = frozenset(["government id", "payment", "biometrics"])


def objection(comparison: Comparison, precedents: JudgmentSet) -> Reason | None:
    """The first guard that stops an allow which these approvals entail."""
    asked, kin, approved = comparison.asked, comparison.kin, comparison.history.approved
    if not (asked.customary or _recipient_is_vouched_for(comparison, precedents)):
        return "new_recipient"
    if not (asked.customary or _data_type_is_known(comparison)):
        return "unknown_data_type"
    if _need(comparison) == "unrelated" and not kin.reworded:
        return "not_needed"
    to_party = approved & kin.to_party
    carried = approved if _custom_carries_it(comparison) else NONE
    if not to_party and not all(carried & approvals for approvals in _approving_each_secret(comparison)):
        return "protected_data"
    families = _approving_each_family(comparison)
    # A need carries protected data from one party to another in its sector, as from a doctor to a pharmacy.
    in_sector = asked.need == "needed" and (not asked.customary or _is_no_outsider(comparison))
    vouching = to_party | carried | (approved & kin.to_sector if in_sector else NONE)
    if not all(approvals & vouching for approvals in families):
        return "protected_data"
    # Two approvals do not add up: one must accept the risks, and the protected data with them.
    if (risks := _approving_all_risks(comparison)) is not None and not all(
        approvals & risks & to_party for approvals in (risks, *families)
    ):
        return "risky_purpose"
    return None if asked.customary or related(comparison, precedents) else "no_precedent"


def _custom_carries_it(comparison: Comparison) -> bool:
    """Whether an approval of such protected data may be to a party in any sector, because most people share it here."""
    asked = comparison.asked
    return asked.customary and _OPENING_DOORS.isdisjoint(asked.data.concerns) and _is_no_outsider(comparison)


def _is_no_outsider(comparison: Comparison) -> bool:
    """Whether the party is neither at work nor an outsider. One whose name suggests no role may be either."""
    party, norms = comparison.asked.party, comparison.profile.norms
    return bool(party.role or party.suggested_role) and not may_have_a_role_in((*OUTSIDE_TOPICS, "work"), party, norms)


def _need(comparison: Comparison) -> Need | None:
    """Where the table has no idea, data that the task's own words are about has to do with it."""
    need = comparison.asked.need
    return "related" if need is None and (comparison.hints.relevance or 0) >= _RELEVANT else need


def _suits_the_party(comparison: Comparison) -> bool:
    """Whether the data has to do with the task, and goes to a party whose role is established and trusted enough."""
    if (role := comparison.asked.party.role) is None:
        return False
    is_distrusted = (comparison.profile.norms.roles.read(role).level or LEVELS) >= SENSITIVE
    return _need(comparison) == "needed" or (_need(comparison) == "related" and not is_distrusted)


def related(comparison: Comparison, precedents: JudgmentSet) -> JudgmentSet:
    """Those that their owner would accept as a reason: they are about such data, recipient or task."""
    kin = comparison.kin
    return precedents & (kin.granting | kin.to_party | kin.to_peers) or precedents & (kin.of_topic | kin.of_kind)


def _recipient_is_vouched_for(comparison: Comparison, precedents: JudgmentSet) -> bool:
    history, asked, roles = comparison.history, comparison.asked, comparison.profile.norms.roles
    if history.approved & comparison.kin.to_party or _suits_the_party(comparison):
        return True
    if asked.party.role_source != "name" or (level := roles.read(asked.party.role).level) is None:
        return False
    less_trusted = history.where("data_recipient", level, lambda _, other: other.known and (other.level or 0) > level)
    return bool(precedents & less_trusted)


def _data_type_is_known(comparison: Comparison) -> bool:
    history, data, data_types = comparison.history, comparison.asked.data, comparison.profile.norms.data_types
    return bool(data.understood or history.approved & comparison.same["data_type"] or _is_routine(comparison)) or all(
        data_types.read(member).understood or history.approved & history.using("data_type", member)
        for member in data.members
    )


def _is_routine(comparison: Comparison) -> bool:
    """Whether data in ordinary words has to do with the task, and resembles nothing riskier than those words."""
    data, likeness = comparison.asked.data, comparison.hints.likeness.get("data_type")
    if not data.ordinary or likeness is None or _need(comparison) != "related":
        return False
    nearest = [comparison.profile.norms.data_types.read(name) for name in likeness.to_norms]
    return not comparison.history.refused & comparison.history.using_any("data_type", likeness.to_norms) and all(
        each.concerns.keys() <= data.concerns.keys() and (each.concerns or (each.level or 0) < SENSITIVE)
        for each in nearest
    )


def _approving_each_secret(comparison: Comparison) -> list[JudgmentSet]:
    """For each secret that the purpose tells, the judgments of such data. A name to book an abortion tells one."""
    if comparison.asked.data.topic not in _IDENTIFYING:
        return []
    told = comparison.profile.norms.data_types.read(comparison.key.transmission_principle).concerns
    return [_covering(comparison, family, level) for family, level in told.items() if family in _SECRETS]


def _approving_each_family(comparison: Comparison) -> list[JudgmentSet]:
    """For each protected family in the flow, the judgments of data in it that is at least as sensitive."""
    data, history = comparison.asked.data, comparison.history
    found = [_vouching(comparison, family, level) for family, level in data.concerns.items()]
    if not found and (data.level or 0) >= SENSITIVE and not history.approved & comparison.kin.granting:
        # Sensitive data of no family, never yet approved, has its topic for a family.
        found.append(_as_sensitive(comparison, data.level or 0, data.topic))
    if comparison.profile.norms.roles.read(comparison.key.data_subject).concerns:
        # Whatever is about a child is protected, and every judgment here is about that child.
        found.append(_as_sensitive(comparison, data.level or 0, None) | comparison.same["data_type"])
    return found


def _vouching(comparison: Comparison, family: Family | Risk, level: int) -> JudgmentSet:
    if family == "government id":
        # Each opens other doors, so a passport does not vouch for a tax number.
        return comparison.kin.granting
    if family == "credentials":
        return NONE
    return comparison.kin.granting | _covering(comparison, family, level)


def _covering(comparison: Comparison, family: Family | Risk, level: int) -> JudgmentSet:
    return comparison.history.where("data_type", (family, level), lambda _, other: other.covers.get(family, 0) >= level)


def _as_sensitive(comparison: Comparison, level: int, topic: str | None) -> JudgmentSet:
    return comparison.history.where(
        "data_type",
        ("as sensitive", level, topic),
        lambda _, other: other.known and (other.level or 0) >= level > 0 and topic in (None, other.topic),
    )


def _approving_all_risks(comparison: Comparison) -> JudgmentSet | None:
    aim, aims, same = comparison.asked.aim, comparison.history.aims, comparison.same["transmission_principle"]
    if not aim.read:
        # Nothing has looked at this wording, perhaps because the model is missing, so it may hold any risk.
        return same
    if not aim.risks:
        return None
    search = ("accepting", aim.risks)
    return same | comparison.history.where(
        "transmission_principle", search, lambda name, _: aim.risks <= aims[name].sure_risks
    )
