"""Lists and searches a user's judgments."""

from ariel.engine.flow import TERMS
from ariel.engine.terms import fold
from ariel.records import Page, Paging, now
from ariel.records.judgments import JudgmentRecord, JudgmentStatus
from ariel.services.accounts.users import reading
from ariel.services.runtime import Runtime
from ariel.store import judgments, users


def list_judgments(
    runtime: Runtime, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    with reading(runtime, user_id) as connection:
        return judgments.listing(connection, user_id, status, paging)


def search_judgments(runtime: Runtime, user_id: str, text: str, paging: Paging) -> Page[JudgmentRecord]:
    """The standing judgments whose terms, as typed or by their names in the norms, hold every word."""
    words = fold(text).split()
    with runtime.database.read() as connection:
        loaded = runtime.profiles.current(connection, users.get(connection, user_id))
        standing = [
            each for own in loaded.profile.histories.values() for each in zip(own.keys, own.judgments, strict=True)
        ]
        standing += [
            (runtime.norms.key(judgment.flow), judgment)
            for judgment, limit in loaded.limited.judgments
            if judgment.withdrawn_at is None and not limit.has_lapsed(now())
        ]
        found = [
            judgment.position
            for key, judgment in standing
            if (terms := " ".join([*key, *(fold(getattr(judgment.flow, name)) for name in TERMS)]))
            and all(word in terms for word in words)
        ]
        return judgments.among(connection, user_id, found, paging)


def get_judgment(runtime: Runtime, user_id: str, judgment_id: str) -> JudgmentRecord:
    with reading(runtime, user_id) as connection:
        return judgments.get(connection, user_id, judgment_id)
