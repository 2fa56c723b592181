"""Takes a user's data away in files."""

from collections.abc import Callable, Iterator
from typing import Literal

from ariel import limits
from ariel.files.document import write_document
from ariel.files.export import Surroundings, write_csv, write_json
from ariel.records import Item, Page, Paging, now
from ariel.services.accounts.users import DECIDING, DEFAULT_SETTINGS, reading
from ariel.services.runtime import Runtime
from ariel.store import decisions, escalations, everything, judgments, kept, ontologies, parties, sessions, users
from ariel.store.database import Connection

Format = Literal["csv", "json"]


def export_judgments(runtime: Runtime, user_id: str, format: Format) -> Iterator[bytes]:
    """The standing judgments, oldest first, with all that holds them in. An unknown user fails the call itself."""
    with runtime.database.read() as connection:
        state = users.get(connection, user_id)
        profile, settings = runtime.profiles.current(connection, state).profile, state.user.settings
        others = Surroundings(
            [each for each in (*profile.timeline, *profile.limited) if each.withdrawn_at is not None],
            parties.of_user(connection, user_id),
            state.pins,
            {name: value for name in DECIDING if (value := getattr(settings, name)) != getattr(DEFAULT_SETTINGS, name)},
        )
        with_roles = judgments.any_has_a_role(connection, user_id)
        with_limits = judgments.count_limited(connection, user_id) > 0
    pages = _pages(runtime, user_id, everything.standing)
    if format == "json":
        return write_json(pages, others)
    return write_csv(pages, others, with_roles=with_roles, with_limits=with_limits)


def export_everything(runtime: Runtime, user_id: str) -> Iterator[bytes]:
    """One JSON document. An unknown user fails the call, not the iteration."""
    with runtime.database.read() as connection:
        state, contradictions = users.get(connection, user_id), sorted(kept.ids(connection, user_id))
    return write_document(
        {
            "exported_at": now(),
            "user": state.user,
            "pins": state.pins,
            "mind_change": state.mind_change,
            "kept_contradictions": contradictions,
        },
        {
            "judgments": _pages(runtime, user_id, everything.history),
            "parties": _pages(runtime, user_id, parties.listing),
            "escalations": _pages(runtime, user_id, lambda db, user, at: escalations.listing(db, user, None, at)),
            "decisions": _pages(runtime, user_id, lambda db, user, at: decisions.listing(db, user, {}, at)),
            "reviews": _pages(runtime, user_id, everything.reviews),
            "ontology_versions": _pages(runtime, user_id, ontologies.with_documents, size=1),  # One can be megabytes.
            "keys": _pages(runtime, user_id, everything.keys),
            "sessions": _pages(runtime, user_id, sessions.listing),
        },
    )


def _pages(
    runtime: Runtime, user_id: str, read: Callable[[Connection, str, Paging], Page[Item]], size: int = limits.PAGE_ITEMS
) -> Iterator[list[Item]]:
    """Holds no connection between pages. An erasure meanwhile is an error, lest a part pass for the whole."""
    paging: Paging | None = Paging(None, size)
    while paging:
        with reading(runtime, user_id) as connection:
            page = read(connection, user_id, paging)
        yield page.items
        paging = Paging(page.next, size) if page.next else None
