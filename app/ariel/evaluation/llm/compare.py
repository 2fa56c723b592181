"""Runs a plan, and scores each method on the requests that it answered."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_cache_path

from ariel.engine.profile import Policy
from ariel.errors import Invalid
from ariel.evaluation.cases import Case
from ariel.evaluation.llm.aided import aided_trials
from ariel.evaluation.llm.baselines import PERSONAL, Baseline
from ariel.evaluation.llm.calls import Calls, Usage, digest
from ariel.evaluation.llm.plan import Method, Plan
from ariel.evaluation.scores import Scores, score
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import Track, Trial
from ariel.learning.llm.chat import Chat
from ariel.settings import Settings


@dataclass(frozen=True, slots=True)
class Comparison:
    model: str
    methods: dict[str, Scores]  # Table 3.
    failed: dict[str, int]  # By method, the requests that a failed call kept out of its scores.
    by_entailment: dict[str, dict[str, Scores]]  # Table 4.
    calls: Usage


def cache_folder() -> Path:
    return user_cache_path("ariel") / "llm-answers"


def compare(
    plan: Plan, cases: Sequence[Case], engine: Engine, policies: Sequence[Policy], settings: Settings, track: Track
) -> Comparison:
    if not settings.llm_base_url:
        raise Invalid("--llm", "needs ARIEL_LLM_BASE_URL and ARIEL_LLM_MODEL")
    baselines = [
        Baseline(method, reasoning, plan.privacy_norms)
        for method in plan.methods
        if method != Method.ARIEL
        for reasoning in ((False, True) if plan.chain_of_thought else (False,))
    ]
    endpoint = digest(settings.llm_base_url, settings.llm_model, settings.llm_temperature)
    calls = Calls(cache_folder(), endpoint, plan.concurrency, track)
    trials, aided = {}, {}
    # A chat stops calling after repeated failures. With one each, a method that the model fails at stops no other.
    for baseline in baselines:
        with closing(Chat(settings)) as chat:
            trials[baseline.name] = baseline.trials(cases, chat, calls)
    if Method.ARIEL in plan.methods:
        with closing(Chat(settings)) as chat:
            aided = aided_trials(cases, engine, policies, plan.domain, chat, calls, track)
    trials |= {f"ariel, mode {mode}": found for mode, found in aided.items()}
    return Comparison(
        model=settings.llm_model or "",
        methods={name: score([trial for trial in found if trial]) for name, found in trials.items()},
        failed={name: found.count(None) for name, found in trials.items()},
        by_entailment={
            baseline.name: _by_entailment(trials[baseline.name], aided["paper"])
            for baseline in baselines
            if baseline.method in PERSONAL and "paper" in aided
        },
        calls=replace(calls.usage, requests=chat.requests),
    )


def _by_entailment(trials: Sequence[Trial | None], paper: Sequence[Trial | None]) -> dict[str, Scores]:
    pairs = [(trial, own.outcome != "escalate") for trial, own in zip(trials, paper, strict=True) if trial and own]
    return {
        "not entailed": score([trial for trial, decided in pairs if not decided]),
        "entailed": score([trial for trial, decided in pairs if decided]),
    }
