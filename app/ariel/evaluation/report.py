"""Runs the studies that were asked for, and gathers their results. The fields of a Report are its JSON."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ariel.engine.profile import Mode, Policy
from ariel.evaluation.ablations import history_sizes, without_parts
from ariel.evaluation.cases import Draw, Sample, draw_cases
from ariel.evaluation.cold_start import ColdStart, cold_start
from ariel.evaluation.community import CommunityStudy, community_study
from ariel.evaluation.confidence import LOWEST_DEMAND, Band, Point, calibration, curve
from ariel.evaluation.life_cycle import Period, life_cycle
from ariel.evaluation.llm.compare import Comparison, compare
from ariel.evaluation.llm.plan import Plan
from ariel.evaluation.published import Dataset, Published, published
from ariel.evaluation.scores import Scores, score
from ariel.evaluation.studies import Study
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import Track, run_trials
from ariel.norms.load import load_norms
from ariel.settings import Settings

MODES: tuple[Mode, ...] = ("balanced", "careful", "paper")


@dataclass(slots=True)
class Report:
    people: int
    left_out: int  # People with too few judgments.
    draw: Draw | None  # None where the file fixes it.
    embeddings: bool
    conflicts: str
    modes: dict[str, Scores]
    escalations: dict[str, dict[str, int]]  # By mode and reason.
    curve: list[Point]
    calibration: list[Band]
    published: list[Published]
    llm: Comparison | None
    history: dict[str, dict[int, Scores]] = field(default_factory=dict)
    ablations: dict[str, dict[str, Scores]] = field(default_factory=dict)
    life_cycle: dict[str, list[Period]] = field(default_factory=dict)
    cold_start: dict[str, ColdStart] = field(default_factory=dict)
    community: CommunityStudy | None = None


def evaluate(
    sample: Sample,
    draw: Draw,
    policies: Sequence[Policy],
    studies: Collection[Study],
    dataset: Dataset,
    plan: Plan | None,
    settings: Settings,
    track: Track,
) -> Report:
    cases = draw_cases(sample, draw)
    engine = Engine.open(load_norms(settings.norms_file), settings)
    llm = compare(plan, cases, engine, policies, settings, track) if plan else None
    modes: dict[str, Policy] = {policy.mode: policy for policy in policies}
    # Mode paper has no confidence, embeddings or guards to study.
    inferring = next((policy for policy in policies if policy.mode != "paper"), None)
    eager = {"eager": Policy(inferring.mode, inferring.conflicts, demand=LOWEST_DEMAND)} if inferring else {}
    trials = run_trials(track(cases, description="Deciding"), engine.under(modes | eager))
    people = len({case.person for case in cases})
    report = Report(
        people=people,
        left_out=len(sample.people) - people,
        draw=None if sample.split else draw,
        embeddings=engine.resemblance is not None,
        conflicts=policies[0].conflicts,
        modes={mode: score(trials[mode]) for mode in modes},
        escalations={
            mode: dict(Counter(trial.reason for trial in trials[mode] if trial.outcome == "escalate").most_common())
            for mode in modes
        },
        curve=curve(trials.get("eager", [])),
        calibration=calibration(trials.get("eager", [])),
        published=published(dataset),
        llm=llm,
    )
    if Study.HISTORY in studies:
        report.history = history_sizes(cases, engine.under(modes), track)
    if Study.ABLATIONS in studies and inferring:
        parts = without_parts(cases, engine, inferring, settings, track)
        report.ablations = {inferring.mode: {"whole": report.modes[inferring.mode], **parts}}
    if Study.LIFE_CYCLE in studies:
        report.life_cycle = {m: life_cycle(sample, m, engine.under({m: p}), track) for m, p in modes.items()}
    if Study.COLD_START in studies:
        report.cold_start = cold_start(track(cases, description="Cold start"), engine, modes)
    if Study.COMMUNITY in studies and inferring:
        report.community = community_study(sample, cases, engine, inferring, trials[inferring.mode], track)
    return report
