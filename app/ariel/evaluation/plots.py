"""A report as one picture, with a panel for each study. Needs the `plots` extra."""

import io
from collections.abc import Callable, Iterable
from functools import partial
from math import nan

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ariel.evaluation.community import CommunityStudy
from ariel.evaluation.report import Report

_COLOURS = {"balanced": "#0072b2", "careful": "#009e73", "paper": "#d55e00"}


def as_png(report: Report) -> bytes:
    panels: list[Callable[[Axes, Report], None]] = [_curve]
    panels += [_calibration] if report.calibration else []
    panels += [_history_decided, _history_error] if report.history else []
    panels += [_questions, _errors] if report.life_cycle else []
    if study := report.community:
        panels += [partial(_community_curve, study), partial(_community_size, study)]
    columns = min(len(panels), 2)
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(6 * columns, 4.6 * rows), layout="constrained")
    for number, panel in enumerate(panels, start=1):
        axes = figure.add_subplot(rows, columns, number)
        panel(axes, report)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(fontsize=8, frameon=False, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.17))
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()


def _gaps(values: Iterable[float | None]) -> list[float]:
    return [nan if value is None else value for value in values]


def _curve(axes: Axes, report: Report) -> None:
    if report.curve:
        decided = [point.decided for point in report.curve]
        axes.plot(decided, [point.error for point in report.curve], "k-", label="all decisions, by confidence demanded")
        axes.plot(decided, _gaps(point.wrong_allows for point in report.curve), "k:", label="allows only")
    for mode, scores in report.modes.items():
        error = [100 - accuracy for accuracy in _gaps([scores.accuracy])]
        axes.plot(_gaps([scores.decided]), error, "o", color=_COLOURS.get(mode), markersize=8, label=f"mode {mode}")
    for method, marker in zip(dict.fromkeys(row.method for row in report.published), "^x", strict=False):
        rows = [row for row in report.published if row.method == method]
        label = f"published: {method} ({rows[0].dataset})"
        axes.plot([row.decided for row in rows], [row.error for row in rows], marker, color="grey", label=label)
    axes.set(title="Error against share decided", xlabel="Requests decided (%)", ylabel="Decisions wrong (%)")
    axes.set(xlim=(0, 102), ylim=(0, None))


def _calibration(axes: Axes, report: Report) -> None:
    axes.plot([50, 100], [50, 100], "--", color="grey", label="perfect")
    most = max(band.decisions for band in report.calibration)
    for outcome, colour in (("allow", "#cc79a7"), ("deny", "#333333")):
        bands = [band for band in report.calibration if band.outcome == outcome]
        claimed, right = [band.claimed for band in bands], _gaps(band.right for band in bands)
        axes.plot(claimed, right, color=colour, label=outcome)
        axes.scatter(claimed, right, [5 + 120 * band.decisions / most for band in bands], color=colour)
    axes.set(title="Calibration (area: number of decisions)", xlabel="Confidence (%)", ylabel="Decisions right (%)")


def _history_decided(axes: Axes, report: Report) -> None:
    for mode, sizes in report.history.items():
        axes.plot(list(sizes), _gaps(s.decided for s in sizes.values()), "o-", color=_COLOURS.get(mode), label=mode)
    axes.set(title="History size: share decided", xlabel="Judgments", ylabel="Requests decided (%)", ylim=(0, 100))


def _history_error(axes: Axes, report: Report) -> None:
    for mode, sizes in report.history.items():
        errors = [100 - accuracy for accuracy in _gaps(scores.accuracy for scores in sizes.values())]
        axes.plot(list(sizes), errors, "o-", color=_COLOURS.get(mode), label=mode)
    axes.set(title="History size: error", xlabel="Judgments", ylabel="Decisions wrong (%)", ylim=(0, None))


def _questions(axes: Axes, report: Report) -> None:
    for mode, periods in report.life_cycle.items():
        middles = [(period.first + period.last) / 2 for period in periods]
        axes.plot(middles, _gaps(p.questions for p in periods), "o-", color=_COLOURS.get(mode), label=mode)
    axes.set(title="Life cycle: questions", xlabel="Requests so far", ylabel="For each 100 requests", ylim=(0, 102))


def _errors(axes: Axes, report: Report) -> None:
    for mode, periods in report.life_cycle.items():
        middles, colour = [(period.first + period.last) / 2 for period in periods], _COLOURS.get(mode)
        axes.plot(middles, _gaps(p.wrong_allows for p in periods), "o-", color=colour, label=f"{mode}: wrong allows")
        axes.plot(middles, _gaps(p.wrong_denies for p in periods), ":", color=colour, label=f"{mode}: wrong denies")
    axes.set(title="Life cycle: errors", xlabel="Requests so far", ylabel="For each 100 requests", ylim=(0, None))


def _community_curve(study: CommunityStudy, axes: Axes, report: Report) -> None:
    for points, colour, label in ((report.curve, "grey", "without"), (study.curve, "#0072b2", "with a community")):
        axes.plot([point.decided for point in points], [point.error for point in points], color=colour, label=label)
    axes.set(title="Community: error against share decided", xlabel="Requests decided (%)")
    axes.set(ylabel="Decisions wrong (%)", xlim=(0, 102), ylim=(0, None))


def _community_size(study: CommunityStudy, axes: Axes, _: Report) -> None:
    sizes = {0: study.without, **study.contributors}
    errors = [100 - accuracy for accuracy in _gaps(scores.accuracy for scores in sizes.values())]
    axes.plot(list(sizes), errors, "o-", color="#d55e00", label="decisions wrong")
    axes.plot(list(sizes), _gaps(s.decided for s in sizes.values()), "o-", color="#0072b2", label="requests decided")
    axes.set(title="Community: its size", xlabel="Contributors", ylabel="%", ylim=(0, None))
