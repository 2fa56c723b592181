"""Lists and searches a user's judgments."""

from functools import cache, partial

from ariel.advice.bodies import names_to_search
from ariel.records import Page, Paging, now
from ariel.records.judgments import FoundJudgments, JudgmentRecord, JudgmentStatus
from ariel.services.accounts.users import reading
from ariel.services.runtime import Runtime
from ariel.store import judgments, users
from ariel.store.database import Connection
from ariel.terms.word_search import WordSearch, searched_terms


def list_judgments(
    runtime: Runtime, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    with reading(runtime, user_id) as connection:
        return judgments.listing(connection, user_id, status, paging)


def list_past_judgments(runtime: Runtime, user_id: str, paging: Paging) -> Page[JudgmentRecord]:
    with reading(runtime, user_id) as connection:
        return judgments.past(connection, user_id, paging)


def search_judgments(runtime: Runtime, user_id: str, text: str, paging: Paging) -> FoundJudgments:
    with runtime.database.read() as connection:
        found = _positions(connection, runtime, user_id, text)
        page = judgments.among(connection, user_id, found, paging)
    return FoundJudgments(page.items, page.next, len(found))


def browse_judgments(runtime: Runtime, user_id: str, text: str, start: int, count: int) -> tuple[int, FoundJudgments]:
    """Pages by number, so that a person can go both ways. Returns where it starts: past the end is the last page."""
    with runtime.database.read() as connection:
        found = sorted(_positions(connection, runtime, user_id, text), reverse=True)
        start = min(start, max(len(found) - 1, 0) // count * count)
        page = judgments.among(connection, user_id, found[start:][: count + 1], Paging(limit=count))
    return start, FoundJudgments(page.items, page.next, len(found))


def _positions(connection: Connection, runtime: Runtime, user_id: str, text: str) -> list[int]:
    """Of the standing judgments that have every word."""
    loaded, search = runtime.profiles.current(connection, users.get(connection, user_id)), WordSearch(text)
    limited = (
        each for each in loaded.profile.limited if each.withdrawn_at is None and not each.limit.has_lapsed(now())
    )
    standing = [*loaded.profile.standing.items(), *((runtime.norms.key(each.flow), each) for each in limited)]
    names = cache(partial(names_to_search, loaded.profile))
    return [
        each.position
        for key, each in standing
        if not search.words or search.finds([*searched_terms(each.flow, key), *names(each.flow.data_recipient)])
    ]


def get_judgment(runtime: Runtime, user_id: str, judgment_id: str) -> JudgmentRecord:
    with reading(runtime, user_id) as connection:
        return judgments.get(connection, user_id, judgment_id)
