"""The engine with an LLM's ladders and placements, as the server runs it but with no deadline."""

from collections.abc import Mapping, Sequence
from functools import partial

from ariel.engine.profile import Policy, Profile
from ariel.evaluation.cases import Case
from ariel.evaluation.llm.calls import Call, Calls, digest
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import Track, Trial, try_one
from ariel.ladders.ontology import Draft
from ariel.learning.fit import fit
from ariel.learning.llm.chat import Chat
from ariel.learning.llm.ladders import PROMPT_VERSION, map_term, write_draft
from ariel.terms.flow import Flow, Judgment, Parameter


def aided_trials(
    cases: Sequence[Case],
    engine: Engine,
    policies: Sequence[Policy],
    domain: str | None,
    chat: Chat,
    calls: Calls,
    track: Track,
) -> dict[str, list[Trial | None]]:
    """By mode, one for each incoming request, in order, and None where a call that it needs failed."""
    norms = engine.norms

    def drafting(history: Sequence[Judgment]) -> Call[Draft]:
        judged = [(judgment.flow, judgment.verdict) for judgment in sorted(history, key=lambda j: j.position)]
        key = digest("draft", PROMPT_VERSION, chat.prompt_tokens, norms.digest, domain, judged)
        return Call(key, partial(write_draft, chat, domain, history, norms))

    # The server writes no draft from an empty history either.
    wanted = [drafting(case.history) if case.history else None for case in cases]
    drafts = calls.run(filter(None, wanted), Draft, "Writing ladders")
    written = [drafts.get(call.key) if call else None for call in wanted]
    ontologies = [
        fit(case.history, norms, draft, model=engine.resemblance) if draft or not case.history else None
        for case, draft in track(list(zip(cases, written, strict=True)), description="Fitting")
    ]
    trials: dict[str, list[Trial | None]] = {}
    mappings: list[Call[int]] = []
    for case, ontology in zip(cases, ontologies, strict=True):
        for policy in policies if ontology else ():
            profile = Profile(case.history, ontology, policy, norms)
            mappings += (call for j in case.incoming for call in _mappings(chat, profile, j.flow).values())
    levels = calls.run(mappings, int, "Mapping terms")
    for case, ontology in track(list(zip(cases, ontologies, strict=True)), description="Deciding with the LLM"):
        for policy in policies:
            profile = Profile(case.history, ontology, policy, norms)
            trials.setdefault(policy.mode, []).extend(
                _try(engine, profile, case.person, j, _mappings(chat, profile, j.flow), levels) if ontology else None
                for j in case.incoming
            )
    return trials


def _mappings(chat: Chat, profile: Profile, flow: Flow) -> dict[Parameter, Call[int]]:
    if profile.ontology.llm is None:
        return {}
    draft = profile.ontology.llm.draft
    return {
        parameter: Call(
            digest("mapping", PROMPT_VERSION, draft.descriptions[parameter], draft.levels[parameter], parameter, term),
            partial(map_term, chat, draft, parameter, term),
        )
        for parameter, term in profile.unmapped(flow).items()
    }


def _try(
    engine: Engine,
    profile: Profile,
    person: str,
    judgment: Judgment,
    needed: Mapping[Parameter, Call[int]],
    levels: Mapping[str, int],
) -> Trial | None:
    # The server would decide without the LLM here, which says nothing about the LLM.
    if any(call.key not in levels for call in needed.values()):
        return None
    mapped = {parameter: levels[call.key] for parameter, call in needed.items()}
    return try_one(partial(engine.decide, profile, mapped), person, judgment)
