"""What an inferred allow must also pass. A person who says yes to everything small has not agreed to something large.

A guard can only turn an allow into a question.
"""

from typing import NamedTuple

from ariel.engine.coverage import grants, holds, lies_within
from ariel.engine.entailment import Comparison
from ariel.engine.flow import Parameter
from ariel.engine.judgment_set import NONE, JudgmentSet
from ariel.engine.norms import SENSITIVE, Family, Risk
from ariel.engine.ruling import Guard


class Objection(NamedTuple):
    guard: Guard
    refusals: JudgmentSet = NONE  # Those that it rests on.


def objection(comparison: Comparison, precedents: JudgmentSet) -> Objection | None:
    """The first guard that stops an allow which these approvals entail."""
    if not _recipient_is_vouched_for(comparison, precedents):
        return Objection("new_recipient")
    if not _data_type_is_known(comparison):
        return Objection("unknown_data_type")
    if refusals := _escaped_refusals(comparison):
        return Objection("refused_before", refusals)
    to_recipient = comparison.history.approved & comparison.same["data_recipient"]
    families = _approving_each_family(comparison)
    if not all(approvals & to_recipient for approvals in families):
        return Objection("protected_data")
    # Two approvals do not add up: one must accept the risks, and the protected data with them.
    if (risks := _approving_all_risks(comparison)) is not None and not all(
        approvals & risks & to_recipient for approvals in (risks, *families)
    ):
        return Objection("risky_purpose")
    return None


def _recipient_is_vouched_for(comparison: Comparison, precedents: JudgmentSet) -> bool:
    history = comparison.history
    if history.approved & comparison.same["data_recipient"]:
        return True
    role = comparison.profile.norms.roles.read(comparison.key.data_recipient)
    if not role.known or (level := role.level) is None:
        return False
    less_trusted = history.where("data_recipient", level, lambda _, other: other.known and (other.level or 0) > level)
    return bool(precedents & less_trusted)


def _data_type_is_known(comparison: Comparison) -> bool:
    history, data_types = comparison.history, comparison.profile.norms.data_types
    return bool(history.approved & comparison.same["data_type"]) or all(
        data_types.read(member).known or history.approved & history.using("data_type", member)
        for member in comparison.asked.data.members
    )


def _escaped_refusals(comparison: Comparison) -> JudgmentSet:
    """The refusals to this recipient that do not cover the flow, perhaps only because it was worded anew."""
    history, asked = comparison.history, comparison.asked
    to_recipient = history.where("data_recipient", asked.recipient, lambda name, _: lies_within(asked.recipient, name))
    if not (refusals := history.refused & to_recipient):
        return NONE
    data = asked.key.data_type
    held = refusals & history.where("data_type", ("held by", data), lambda name, other: holds(asked, name, other))
    if held and not history.approved & comparison.same["transmission_principle"]:
        return held
    # For this very purpose, a refusal also counts if it was of something larger, or of data that could be anything.
    larger = history.where(
        "data_type", ("larger than", data), lambda _, other: not other.known or other.touches & asked.data.members
    )
    for_purpose = history.using_any("transmission_principle", asked.purpose.surely)
    return refusals & larger & for_purpose & comparison.same["data_sender"]


def _approving_each_family(comparison: Comparison) -> list[JudgmentSet]:
    """For each protected family in the flow, the judgments of data in it that is at least as sensitive."""
    data, history = comparison.asked.data, comparison.history
    found = [_vouching(comparison, family, level) for family, level in data.concerns.items()]
    if not found and (data.level or 0) >= SENSITIVE and not history.approved & comparison.same["data_type"]:
        # Sensitive data of no family, never yet approved, has its topic for a family.
        found.append(_as_sensitive(comparison, data.level or 0, data.topic))
    if comparison.profile.norms.roles.read(comparison.key.data_subject).concerns:
        # Whatever is about a child is protected, and every judgment here is about that child.
        found.append(_as_sensitive(comparison, data.level or 0, None) | comparison.same["data_type"])
    return found


def _vouching(comparison: Comparison, family: Family | Risk, level: int) -> JudgmentSet:
    if family == "government id":
        # Each opens other doors, so a passport does not vouch for a tax number.
        asked = comparison.asked
        search = ("granting", asked.key.data_type)
        return comparison.history.where("data_type", search, lambda name, other: grants(name, other, asked))
    return NONE if family == "credentials" else _covering(comparison, "data_type", family, level)


def _as_sensitive(comparison: Comparison, level: int, topic: str | None) -> JudgmentSet:
    return comparison.history.where(
        "data_type",
        ("as sensitive", level, topic),
        lambda _, other: other.known and (other.level or 0) >= level > 0 and topic in (None, other.topic),
    )


def _approving_all_risks(comparison: Comparison) -> JudgmentSet | None:
    purpose, found = comparison.profile.norms.purposes.read(comparison.key.transmission_principle), None
    if not purpose.known and comparison.hints.risks is None:
        # Nothing has looked at this wording, perhaps because the model is missing, so it may hold any risk.
        return comparison.same["transmission_principle"]
    for risk in {*purpose.concerns, *(comparison.hints.risks or ())}:
        accepting = _covering(comparison, "transmission_principle", risk, 1)
        found = accepting if found is None else found & accepting
    return found


def _covering(comparison: Comparison, parameter: Parameter, concern: Family | Risk, level: int) -> JudgmentSet:
    covering = comparison.history.where(
        parameter, (concern, level), lambda _, other: other.covers.get(concern, 0) >= level
    )
    return covering | comparison.same[parameter]
