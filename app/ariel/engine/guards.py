"""What an inferred allow must also pass. A person who says yes to everything small has not agreed to something large.

A guard can only turn an allow into a question.
"""

from ariel.engine.containment import parts, wholes
from ariel.engine.entailment import Comparison
from ariel.engine.flow import Parameter
from ariel.engine.history import members
from ariel.engine.norms import ANY, Family, Risk, merged
from ariel.engine.ruling import Guard

_SENSITIVE = 5


def objection(comparison: Comparison, precedents: int) -> Guard | None:
    """The first guard that stops an allow which these approvals entail."""
    if not _recipient_is_vouched_for(comparison, precedents):
        return "new_recipient"
    if not _data_type_is_known(comparison):
        return "unknown_data_type"
    if _escapes_a_refusal(comparison):
        return "refused_before"
    to_recipient = comparison.history.approved & comparison.same["data_recipient"]
    families = _approving_each_family(comparison)
    if not all(approvals & to_recipient for approvals in families):
        return "protected_data"
    # Two approvals do not add up: one must accept the risks, and the protected data with them.
    if (risks := _approving_all_risks(comparison)) is not None and not all(
        approvals & risks & to_recipient for approvals in (risks, *families)
    ):
        return "risky_purpose"
    return None


def _recipient_is_vouched_for(comparison: Comparison, precedents: int) -> bool:
    history = comparison.history
    if history.approved & comparison.same["data_recipient"]:
        return True
    role = comparison.profile.norms.roles.read(comparison.key.data_recipient)
    if not role.known or (level := role.level) is None:
        return False
    less_trusted = history.where("data_recipient", level, lambda other: other.known and (other.level or 0) > level)
    return bool(precedents & less_trusted)


def _data_type_is_known(comparison: Comparison) -> bool:
    history, data_types = comparison.history, comparison.profile.norms.data_types
    return bool(history.approved & comparison.same["data_type"]) or all(
        data_types.read(member).known or history.approved & history.using("data_type", member)
        for member in data_types.read(comparison.key.data_type).members
    )


def _escapes_a_refusal(comparison: Comparison) -> bool:
    history, data_types = comparison.history, comparison.profile.norms.data_types
    if not (refusals := history.refused & _same_or_any(comparison, "data_recipient")):
        return False
    data = data_types.read(comparison.key.data_type)
    touched = parts(data.touches, history) | _same_or_any(comparison, "data_type")
    if refusals & touched and not history.approved & comparison.same["transmission_principle"]:
        return True
    # For this very purpose, a refusal also counts if it was of something larger, or of data that could be anything.
    refusals &= _same_or_any(comparison, "transmission_principle") & comparison.same["data_sender"]
    return bool(refusals & touched) or any(
        not (refused := history.readings["data_type"][history.keys[index].data_type]).known
        or not refused.touches.isdisjoint(data.members)
        for index in members(refusals)
    )


def _same_or_any(comparison: Comparison, parameter: Parameter) -> int:
    return comparison.same[parameter] | comparison.history.where(parameter, ANY, lambda other: other.topic == ANY)


def _approving_each_family(comparison: Comparison) -> list[int]:
    """For each protected family in the flow, the judgments of data in it that is at least as sensitive."""
    norms, key = comparison.profile.norms, comparison.key
    families = _concerns(comparison, "data_type", key.data_type)
    found = [_vouching(comparison, family, level) for family, level in families.items()]
    data, history = norms.data_types.read(key.data_type), comparison.history
    if not families and (data.level or 0) >= _SENSITIVE and not history.approved & comparison.same["data_type"]:
        # Sensitive data of no family, never yet approved, has its topic for a family.
        found.append(_as_sensitive(comparison, data.level or 0, data.topic))
    if norms.roles.read(key.data_subject).concerns:
        # Whatever is about a child is protected, and every judgment here is about that child.
        found.append(_as_sensitive(comparison, data.level or 0, None) | comparison.same["data_type"])
    return found


def _vouching(comparison: Comparison, family: Family | Risk, level: int) -> int:
    if family == "government id":
        # Each opens other doors, so a passport does not vouch for a tax number.
        containing = wholes(comparison.key.data_type, comparison.history, comparison.profile.norms.data_types)
        return containing | comparison.same["data_type"]
    return 0 if family == "credentials" else _covering(comparison, "data_type", family, level)


def _as_sensitive(comparison: Comparison, level: int, topic: str | None) -> int:
    return comparison.history.where(
        "data_type",
        ("as sensitive", level, topic),
        lambda other: other.known and (other.level or 0) >= level > 0 and topic in (None, other.topic),
    )


def _approving_all_risks(comparison: Comparison) -> int | None:
    purpose, found = comparison.key.transmission_principle, None
    if not comparison.profile.norms.purposes.read(purpose).known and "transmission_principle" not in comparison.given:
        # Nothing has looked at this wording, perhaps because the model is missing, so it may hold any risk.
        return comparison.same["transmission_principle"]
    for risk in _concerns(comparison, "transmission_principle", purpose):
        accepting = _covering(comparison, "transmission_principle", risk, 1)
        found = accepting if found is None else found & accepting
    return found


def _concerns(comparison: Comparison, parameter: Parameter, term: str) -> dict[Family | Risk, int]:
    seen, placement = comparison.profile.norms.of[parameter].read(term).concerns, comparison.given.get(parameter)
    return merged([seen, placement.concerns]) if placement and placement.concerns else dict(seen)


def _covering(comparison: Comparison, parameter: Parameter, concern: Family | Risk, level: int) -> int:
    covering = comparison.history.where(
        parameter, (concern, level), lambda other: other.covers.get(concern, 0) >= level
    )
    return covering | comparison.same[parameter]
