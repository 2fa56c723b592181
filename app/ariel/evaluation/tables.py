"""A report as Markdown, padded so that it also reads well in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from ariel.evaluation.community import CommunityStudy
from ariel.evaluation.confidence import Point
from ariel.evaluation.life_cycle import Period
from ariel.evaluation.lives import LivesReport
from ariel.evaluation.llm.compare import Comparison
from ariel.evaluation.report import Report
from ariel.evaluation.scores import Difference, Scores, Tally

_RATES = {
    "f1_appropriate": "F1 appr.",
    "f1_inappropriate": "F1 inappr.",
    "accuracy": "Accuracy",
    "wrong_allows": "Wrong allows",
    "decided": "Decided",
}
_COUNTS = [name.replace("_", " ").capitalize() for name in Tally._fields]
_SHOWN_DEMANDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98)


def as_markdown(report: Report) -> str:
    llm = _with_llm(report.llm) if report.llm else ()
    return "\n\n".join([_protocol(report), *_main(report), *_confidence(report), *_studies(report), *llm])


def lives_as_markdown(report: LivesReport) -> str:
    protocol = (
        f"People: {report.people}, each from an empty history; roles {'declared' if report.roles else 'not declared'}; "
        f"what a task needs {'allowed first' if report.routine else 'not allowed first'}; "
        f"embeddings {'on' if report.embeddings else 'off'}."
    )
    rows = (
        [mode, period, scores.requests, scores.decided, *scores.counts.values()]
        for mode, lived in report.modes.items()
        for period, scores in [("all", lived.scores), *((str(week), each) for week, each in lived.weeks.items())]
    )
    lives = _table("Lives", ["Mode", "Week", "Flows", "Decided, %", *_COUNTS], rows, labels=2)
    return "\n\n".join([protocol, lives, *_escalations({m: lived.escalations for m, lived in report.modes.items()})])


def _escalations(by_mode: dict[str, dict[str, int]]) -> Iterator[str]:
    if reasons := sorted({reason for found in by_mode.values() for reason in found}):
        rows = ([reason, *(found.get(reason, 0) for found in by_mode.values())] for reason in reasons)
        yield _table("Escalations", ["Reason", *by_mode], rows)


def _protocol(report: Report) -> str:
    draw = report.draw
    division = f"{draw.prior} prior, {draw.incoming} incoming, seeds: {draw.seeds}" if draw else "the file's own split"
    left_out = f" ({report.left_out} more have too few judgments)" if report.left_out else ""
    return (
        f"People: {report.people}{left_out}; {division}; embeddings {'on' if report.embeddings else 'off'}; "
        f"conflicts: {report.conflicts}.\n"
        "Rates are percentages; ± is the wider side of a 95% interval over people.\n"
        "Usual answer: the accuracy of each person's commoner answer, as often. Claimed: the mean confidence."
    )


def _main(report: Report) -> Iterator[str]:
    yield _scores("Modes", ["Mode"], (([mode], scores) for mode, scores in report.modes.items()))
    yield _table(
        "Counts",
        ["Mode", "Requests", *_COUNTS],
        ([mode, scores.requests, *scores.counts.values()] for mode, scores in report.modes.items()),
    )
    yield from _escalations(report.escalations)
    if report.published:
        yield _table(
            f"The paper's rows, on its {report.published[0].dataset} data",
            ["Method", "Model", "F1 appr.", "F1 inappr.", "Accuracy", "Decided"],
            (
                [p.method, p.model, p.f1_appropriate, p.f1_inappropriate, 100 - p.error, p.decided]
                for p in report.published
            ),
            labels=2,
        )


def _curve(title: str, curve: Sequence[Point]) -> Iterator[str]:
    if points := [point for point in curve if point.demand in _SHOWN_DEMANDS]:
        yield _table(
            title,
            ["Confidence demanded", "Decided", "Error", "Wrong allows"],
            ([f"{p.demand:.2f}", p.decided, p.error, p.wrong_allows] for p in points),
        )


def _confidence(report: Report) -> Iterator[str]:
    yield from _curve("Error against share decided", report.curve)
    if report.calibration:
        yield _table(
            "Calibration of entailed decisions",
            ["Decision", "Confidence", "Decisions", "Claimed", "Right"],
            ([b.outcome, f"{b.low:.2f} to {b.high:.2f}", b.decisions, b.claimed, b.right] for b in report.calibration),
            labels=2,
        )


def _studies(report: Report) -> Iterator[str]:
    if report.history:
        rows = (([mode, str(n)], scores) for mode, sizes in report.history.items() for n, scores in sizes.items())
        yield _scores("History size", ["Mode", "At most"], rows)
    for mode, parts in report.ablations.items():
        yield _scores(f"Ablations of mode {mode}", ["Engine"], (([part], scores) for part, scores in parts.items()))
    if report.life_cycle:
        yield _table(
            "Life cycle: questions / wrong allows / wrong denies, for each 100 requests",
            ["Requests", *report.life_cycle],
            (
                [f"{periods[0].first} to {periods[0].last}", *map(_period, periods)]
                for periods in zip(*report.life_cycle.values(), strict=True)
            ),
        )
    if report.cold_start:
        yield from _cold_start(report)
    if report.community:
        yield from _community(report.community)


def _community(found: CommunityStudy) -> Iterator[str]:
    yield _scores(
        f"Community: mode {found.mode}, {found.folds} folds by person",
        ["People", "Community"],
        [
            (["all", "none"], found.without),
            (["all", "of the others"], found.with_community),
            (["all", "without the tested tasks"], found.tasks_withheld),
            (["the tenth least like the rest", "none"], found.unlike_without),
            (["the tenth least like the rest", "of the others"], found.unlike_with),
        ],
    )
    yield from _curve("Community: error against share decided", found.curve)
    if found.contributors:
        rows = (([f"{size:,}"], scores) for size, scores in found.contributors.items())
        yield _scores("Community: its size, on one draw for each person", ["Contributors"], rows)


def _cold_start(report: Report) -> Iterator[str]:
    modes = report.cold_start.items()
    rows = (([mode, arm], getattr(found, arm)) for mode, found in modes for arm in ("chosen", "random"))
    yield _scores("Cold start: ten questions from each history, or all of a shorter one", ["Mode", "Questions"], rows)
    yield _table(
        "Cold start: chosen less random, in points, with a paired 95% interval",
        ["Mode", *_RATES.values()],
        ([mode, *(_difference(found.difference[rate]) for rate in _RATES)] for mode, found in modes),
    )


def _difference(found: Difference) -> str | None:
    if found.points is None:
        return None
    return f"{found.points:+.1f}" + (" ({:+.1f} to {:+.1f})".format(*found.interval) if found.interval else "")


def _with_llm(found: Comparison) -> Iterator[str]:
    yield _table(
        f"With the LLM {found.model} (the paper's Table 3)",
        ["Method", *_RATES.values(), "Support", "Failed"],
        ([name, *(_rate(s, r) for r in _RATES), s.support, found.failed[name]] for name, s in found.methods.items()),
    )
    if found.by_entailment:
        rows = (([name, part], s) for name, parts in found.by_entailment.items() for part, s in parts.items())
        yield _scores("By whether mode paper decided the request (the paper's Table 4)", ["Method", "Requests"], rows)
    calls = found.calls
    failures = ([f"failed: {cause}", count] for cause, count in calls.failed.most_common())
    counts = [["requests sent", calls.requests], ["answers received", calls.answered], ["answers cached", calls.cached]]
    yield _table("Calls", ["What", "Count"], [*counts, *failures])


def _period(period: Period) -> str:
    return " / ".join(map(_cell, (period.questions, period.wrong_allows, period.wrong_denies)))


def _scores(title: str, labels: list[str], rows: Iterable[tuple[list[str], Scores]]) -> str:
    cells = (
        [*names, *(_rate(scores, rate) for rate in _RATES), scores.usual_answer, scores.claimed, scores.support]
        for names, scores in rows
    )
    return _table(title, [*labels, *_RATES.values(), "Usual answer", "Claimed", "Support"], cells, len(labels))


def _rate(scores: Scores, rate: str) -> str:
    value = getattr(scores, rate)
    if rate not in scores.intervals:
        return _cell(value)
    return f"{value:.1f} ±{max(abs(end - value) for end in scores.intervals[rate]):.1f}"


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
    return "-" if value is None else str(value)


def _table(title: str, header: list[str], rows: Iterable[Sequence[object]], labels: int = 1) -> str:
    """The first `labels` columns are set to the left, and the figures after them to the right."""
    lines = [header, *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * (width - 1) + ("-" if at < labels else ":") for at, width in enumerate(widths)])
    padded = ([f"{cell:{'<' if at < labels else '>'}{widths[at]}}" for at, cell in enumerate(line)] for line in lines)
    return "\n".join([f"### {title}", "", *(f"| {' | '.join(line)} |" for line in padded)])
