"""Finds the data that a yes must leave alone, because the same answer refuses a part or the whole of it."""

from collections.abc import Collection, Iterable

from ariel.engine.match import MAYBE, SURELY, Match, match_data
from ariel.engine.profile import Profile
from ariel.engine.statement import of_judgment
from ariel.terms.flow import Flow, Judgment


def overlapping(flows: Iterable[Flow], refused: Collection[str], profile: Profile) -> list[str]:
    """The data types of these flows that are not refused, and yet may give away, or are a part of, one that is."""
    by_data = {flow.data_type: flow for flow in flows}

    def reach(no: str, data: str) -> Match:
        refusal = of_judgment(Judgment("", by_data[no], "inappropriate", 0), profile.reader)
        return match_data(refusal, profile.parse(by_data[data])[0])

    others = sorted(by_data.keys() - set(refused))
    return [data for data in others if any(reach(no, data) >= MAYBE or reach(data, no) == SURELY for no in refused)]
