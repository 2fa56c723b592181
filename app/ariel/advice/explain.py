"""A ruling in plain words, built from its own evidence and addressed to the user."""

from ariel.engine.ruling import Precedent, Reason, RuleMatch, Ruling, Step
from ariel.terms.flow import Flow, Parameter
from ariel.terms.folding import fold
from ariel.terms.meaning import ANY_PURPOSE, EVERYONE, EVERYTHING, TASK_NEEDS, Risk

# For each ladder: how a safer term and a riskier one compare with another.
_COMPARED: dict[Parameter, tuple[str, str]] = {
    "data_type": ("no more sensitive than", "at least as sensitive as"),
    "data_sender": ("at least as entitled to share as", "no more entitled to share than"),
    "data_recipient": ("at least as trusted as", "no more trusted than"),
    "transmission_principle": ("at least as good a reason as", "no better a reason than"),
}
_FIXED: dict[Reason, str] = {
    "nothing_personal": "Ariel found nothing personal in this call, and you have not stopped this recipient.",
    "no_precedent": "None of your earlier answers settles this.",
    "low_confidence": "Your earlier answers do not make Ariel sure enough of what you would say.",
    "new_recipient": "You have not approved sharing anything with {data_recipient} before.",
    "unknown_data_type": "Ariel does not know how sensitive “{data_type}” is, and you have not approved it before.",
    "withdrawn": "You withdrew an approval that bears on this, so Ariel asks until you answer it anew.",
    "pinned": "You want to be asked about something in this request.",
    "not_needed": "As far as Ariel knows, this task does not need {data_type}.",
    "protected_data": "This is protected data, and no earlier answer of yours covers it for {data_recipient}.",
    "risky_purpose": "This purpose needs your own yes, and you have not given it for this data and {data_recipient}.",
    "outdated_ontology": "You have just taken an answer back, and Ariel is still working out what that changes.",
    "reconfirming": "You seem to have changed your mind, so Ariel asks before sharing until you have reconfirmed.",
    "unread": "A part of this could not be read, so none of your other answers can speak for it.",
    "not_inferred": "The agent wants your own answer to this, whatever your earlier answers suggest.",
    "too_many_escalations": "This agent has too many questions waiting for you, so it was refused without asking.",
}


_SPEAK_FOR_THEMSELVES = (EVERYTHING, EVERYONE, "anyone", ANY_PURPOSE)
_ALIKE: dict[Parameter, str] = {
    "data_type": "the same as, or part of,",
    "data_recipient": "the same party, or kind of party, as",
    "transmission_principle": "the same kind of purpose as",
}
_RISKS: dict[Risk, str] = {
    "marketing": "marketing",
    "sale": "selling your data",
    "profiling": "profiling you",
    "model training": "training a model or improving a product",
    "publication": "making it public",
    "onward sharing": "passing it on",
    "waived consent": "doing without your consent or a safeguard",
    "tracking": "tracking you",
    "keeping": "keeping it afterwards",
    "surveys": "a survey or prize draw",
}
_LEANED = " Ariel also leaned on the community: what many other people answered."


def explain(flow: Flow, ruling: Ruling) -> str:
    seen = f" The purpose looks like {' or '.join(_RISKS[risk] for risk in ruling.risks)}." if ruling.risks else ""
    return _grounds(flow, ruling) + seen + (_LEANED if ruling.by_community else "")


def _grounds(flow: Flow, ruling: Ruling) -> str:
    if ruling.rule and ruling.reason == "rule":
        return explain_rule(ruling.rule)
    if ruling.reason in _FIXED:
        return _FIXED[ruling.reason].format(data_type=flow.data_type, data_recipient=flow.data_recipient)
    if ruling.reason == "answered_once":
        answer = "allowed this" if ruling.outcome == "allow" else "refused this, or a part of it,"
        return f"You {answer} for one time only."
    if ruling.reason == "refused_before":
        refusal = _recall(ruling.precedents[0]) if ruling.precedents else "You refused something for one time."
        return f"{refusal} This request may fall under that."
    first = ruling.precedents[0]
    if ruling.reason == "conflict":
        opposed = next(precedent for precedent in ruling.precedents if precedent.judgment != first.judgment)
        return f"Your earlier answers point both ways. {_recall(first)} {_recall(opposed)}"
    if ruling.reason == "implied":
        return " ".join(filter(None, [_recall(first), *(_takes_in(flow, first, step) for step in first.steps)]))
    sentences = [_recall(first), *(_compare(flow, first, step) for step in first.steps if step.link != "need")]
    if any(step.link == "need" for step in first.steps):
        needs = "needs" if first.judgment == "appropriate" else "does not seem to need"
        sentences.append(f"This task {needs} {flow.data_type}.")
    if (cast := ruling.votes.appropriate + ruling.votes.inappropriate) > 1:
        agreeing = ruling.votes.appropriate if first.judgment == "appropriate" else ruling.votes.inappropriate
        sentences.append(f"Of {cast} earlier answers that apply, {agreeing} point this way.")
    if ruling.reason == "asked":
        sentences.append("The agent wants to ask you all the same.")
    return " ".join(sentences)


def explain_rule(rule: RuleMatch) -> str:
    if not rule.certain:
        return f"The rule “{rule.name}” may apply to this, so it needs your yes."
    return f"The rule “{rule.name}” " + ("forbids this, for everyone." if rule.denies else "needs your yes each time.")


def _recall(precedent: Precedent) -> str:
    flow, verb = precedent.flow, "approved" if precedent.judgment == "appropriate" else "refused"
    return f"You {verb} sharing {flow.data_type} with {flow.data_recipient} ({flow.transmission_principle})."


def _takes_in(flow: Flow, precedent: Precedent, step: Step) -> str:
    ours, theirs = getattr(flow, step.parameter), getattr(precedent.flow, step.parameter)
    if fold(theirs) in _SPEAK_FOR_THEMSELVES:
        return ""
    if fold(theirs) == TASK_NEEDS:
        return f"This task needs {ours}."
    if step.parameter != "data_type":
        return f"“{theirs}” takes in “{ours}”."
    return f"“{ours}” {'is part of' if precedent.judgment == 'appropriate' else 'includes or falls under'} that."


def _compare(flow: Flow, precedent: Precedent, step: Step) -> str:
    by_level = _COMPARED[step.parameter][precedent.judgment == "inappropriate"]
    relation = _ALIKE[step.parameter] if step.link == "alike" else by_level
    return f"“{getattr(flow, step.parameter)}” is {relation} “{getattr(precedent.flow, step.parameter)}”."
