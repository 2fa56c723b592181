"""The log of decisions, by request and by recipient."""

from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Annotated, Literal

from fastapi import Depends, Query, Response

from ariel import limits
from ariel.engine.ruling import Outcome, Reason
from ariel.errors import Invalid
from ariel.inputs import Name, Text
from ariel.inputs.activity import ActivityFilter, SharingFilter, StopInput
from ariel.records import Paging
from ariel.services.accounts.keys import list_keys
from ariel.services.decisions.activity import list_agents, search_activity
from ariel.services.decisions.sharing import list_sharing, stop_sharing
from ariel.web.changing import change
from ariel.web.searches import query, seal, unseal
from ariel.web.visits import PAGE_ITEMS, Offset, Paged, Visit, go, or_again, page_router
from ariel.web.zones import known_zones, zone_named

router = page_router()

_WORDS = ("text", "data_recipient", "data_type", "shared_with")
_FIRST_DAY, _LAST_DAY = date(1970, 1, 1), date(2999, 12, 31)


@dataclass(frozen=True)
class _Chosen:
    """The filters, as an address has them."""

    q: str = ""
    outcome: Outcome | Literal[""] = ""
    why: Reason | Literal[""] = ""
    agent: Name | Literal[""] = ""
    run: Literal["real", "dry", ""] = ""
    since: Annotated[date | None, Query(ge=_FIRST_DAY, le=_LAST_DAY)] = None
    until: Annotated[date | None, Query(ge=_FIRST_DAY, le=_LAST_DAY)] = None
    zone: Name | Literal[""] = ""  # Whose days those are. The page's script fills it in.

    def query(self, **more: object) -> str:
        return query(**asdict(self), **more)

    def sharing_with(self, visit: Visit, recipient: str) -> str:
        """The query that lists the requests behind one recipient's card."""
        words = unseal(visit, self.q) | {"shared_with": recipient}
        return replace(self, q=seal(visit, words), outcome="allow", run="real").query()

    def of_sharing(self, visit: Visit) -> SharingFilter:
        words = unseal(visit, self.q)
        return SharingFilter(
            **{name: words.get(name) for name in _WORDS},
            key_id=self.agent or None,
            since=self.since and _midnight(self.since, self.zone).isoformat(),
            until=self.until and _midnight(self.until + timedelta(days=1), self.zone).isoformat(),
        )

    def of_activity(self, visit: Visit) -> ActivityFilter:
        dry_run = self.run == "dry" if self.run else None
        return ActivityFilter(
            **dict(self.of_sharing(visit)), decision=self.outcome or None, reason=self.why or None, dry_run=dry_run
        )


Chosen = Annotated[_Chosen, Depends()]


def _midnight(day: date, zone: str) -> datetime:
    return datetime.combine(day, time(), zone_named(zone))


def _agents(visit: Visit) -> dict[str, str]:
    """By the id of their keys, with the key's ending where two have one name."""
    keys = list_keys(visit.runtime, visit.caller, Paging(limit=limits.PAGE_ITEMS)).items
    agents = list_agents(visit.runtime, visit.user) | {key.id: key.name for key in keys}
    names = list(agents.values())
    return agents | {
        key.id: f"{key.name} (key ending {key.ends_with})"
        for key in keys
        if key.ends_with and names.count(key.name) > 1
    }


@router.get("/activity")
def activity(visit: Visit, paging: Paged, chosen: Chosen) -> Response:
    wanted = chosen.of_activity(visit)
    found = search_activity(visit.runtime, visit.user, wanted, paging)
    agents = _agents(visit)
    return visit.page("activity", found=found, agents=agents, chosen=chosen, wanted=wanted, cursor=paging.cursor)


@router.get("/activity/recipients")
def recipients(visit: Visit, chosen: Chosen, cursor: Text | None = None, start: Offset = 0) -> Response:
    chosen = replace(chosen, outcome="", why="", run="")
    wanted = chosen.of_sharing(visit)
    found = list_sharing(visit.runtime, visit.user, wanted, cursor)
    return visit.page(
        "sharing",
        found=found,
        shown=[(each, chosen.sharing_with(visit, each.data_recipient)) for each in found.items[start:][:PAGE_ITEMS]],
        agents=_agents(visit),
        chosen=chosen,
        wanted=wanted,
        cursor=cursor,
        start=start,
        size=PAGE_ITEMS,
    )


@router.post("/activity")
@or_again(lambda visit: activity(visit, Paging(limit=PAGE_ITEMS), _Chosen()))
def search(visit: Visit) -> Response:
    return go("/activity" + _posted(visit))


@router.post("/activity/recipients")
@or_again(lambda visit: recipients(visit, _Chosen()))
def search_recipients(visit: Visit) -> Response:
    return go("/activity/recipients" + _posted(visit))


def _posted(visit: Visit) -> str:
    words = {name: visit.field(name).strip() or None for name in _WORDS}
    visit.read(SharingFilter, **words, since=None, until=None)
    since, until = _day(visit, "since", "From"), _day(visit, "until", "To")
    if since and until and until < since:
        raise Invalid("To", "must not be before the first day")
    choices = {name: visit.field(name)[: limits.NAME_CHARACTERS] for name in ("outcome", "why", "agent", "run")}
    zone = visit.field("zone") if (since or until) and visit.field("zone") in known_zones() else ""
    return query(q=seal(visit, words), **choices, since=since, until=until, zone=zone)


def _day(visit: Visit, name: str, label: str) -> date | None:
    try:
        return min(max(date.fromisoformat(visit.field(name)), _FIRST_DAY), _LAST_DAY) if visit.field(name) else None
    except ValueError:
        raise Invalid(label, "must be a day such as 2030-01-31") from None


@router.post("/activity/stop")
def stop(visit: Visit, chosen: Chosen, cursor: Text | None = None, start: Offset = 0) -> Response:
    action = partial(stop_sharing, user_id=visit.user, recipient=visit.read(StopInput).data_recipient)
    return change(visit, action, "/activity/recipients" + chosen.query(cursor=cursor, start=start), "stopped")
