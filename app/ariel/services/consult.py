"""The worker's calls to the LLM: writing drafts, and finishing the mappings that decisions could not wait for."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from ariel.engine.flow import Judgment
from ariel.engine.ontology import Draft
from ariel.errors import NotFound
from ariel.learning.llm.chat import Chat, ChatFailed
from ariel.learning.llm.ladders import PROMPT_VERSION, map_term, write_draft
from ariel.records import now
from ariel.services.runtime import Runtime
from ariel.store import drafts, judgments, mappings, users
from ariel.store.database import Connection

log = logging.getLogger(__name__)

_LONGEST_BACK_OFF_SECONDS = 3600
_MAPPING_ATTEMPTS = 6
_CALLS_PER_DRAFT = 5  # One for each ladder, and time to spare.


def current_draft(connection: Connection, runtime: Runtime, user_id: str, history: Sequence[Judgment]) -> Draft | None:
    """The latest draft, with the levels of the terms that were mapped and then judged."""
    if runtime.chat is None or (draft := drafts.get(connection, user_id)) is None:
        return None
    keys = {runtime.norms.key(judgment.flow) for judgment in history}
    judged = {(parameter, getattr(key, parameter)) for key in keys for parameter in draft.levels}
    levels = {parameter: dict(placed) for parameter, placed in draft.levels.items()}
    for mapping in mappings.finished(connection, user_id, draft.id):
        _, _, parameter, term = mapping.wanted
        if mapping.level and (parameter, term) in judged:
            levels[parameter][term] = mapping.level
    return replace(draft, levels=levels)


def want_draft(connection: Connection, runtime: Runtime, user_id: str) -> None:
    """Queues a draft if anything that it is written from has changed."""
    if runtime.chat:
        domain, history = users.get(connection, user_id).user.domain, judgments.fingerprint(connection, user_id)
        source = repr((domain, history, runtime.norms.digest, runtime.chat.model, PROMPT_VERSION))
        drafts.want(connection, user_id, hashlib.sha256(source.encode()).hexdigest())


def write_next_draft(runtime: Runtime) -> bool:
    """Returns whether any user was due."""
    if runtime.chat is None or runtime.chat.resting:
        return False
    with runtime.database.write() as connection:
        claimed = drafts.claim(connection, _after(_CALLS_PER_DRAFT * runtime.settings.llm_timeout_seconds))
    if claimed:
        # Once the user is erased, nothing more of theirs is sent.
        with suppress(NotFound):
            _write(runtime, runtime.chat, claimed)
    return claimed is not None


def _write(runtime: Runtime, chat: Chat, claimed: drafts.Claim) -> None:
    def check() -> None:
        with runtime.database.read() as connection:
            drafts.check(connection, claimed)

    with runtime.database.read() as connection:
        domain = users.get(connection, claimed.user_id).user.domain
        history = judgments.standing(connection, claimed.user_id)
    try:
        draft = write_draft(chat, domain, history, runtime.norms, check) if history else None
    except ChatFailed as error:
        log.warning("no draft was written", extra={"fields": {"cause": str(error)}})
        with runtime.database.write() as connection:
            drafts.fail(connection, claimed, _back_off(claimed.failures))
        return
    with runtime.database.write() as connection:
        state = users.get(connection, claimed.user_id, lock=True)
        if drafts.finish(connection, claimed, draft, _after(runtime.settings.llm_regenerate_seconds)):
            mappings.clear(connection, claimed.user_id)
            users.change_history(connection, state)


def finish_next_mapping(runtime: Runtime) -> bool:
    """Returns whether any term was due."""
    if runtime.chat is None or runtime.chat.resting:
        return False
    with runtime.database.write() as connection:
        if (claimed := mappings.claim(connection, _after(2 * runtime.settings.llm_timeout_seconds))) is None:
            return False
        wanted, draft = claimed.wanted, drafts.get(connection, claimed.wanted.user_id)
        if draft is None or draft.id != wanted.draft_id:
            mappings.fail(connection, wanted, retry_at=None)
            return True
    try:
        level = map_term(runtime.chat, draft, wanted.parameter, wanted.term)
    except ChatFailed as error:
        log.warning("a term was not mapped", extra={"fields": {"cause": str(error)}})
        with runtime.database.write() as connection:
            again = claimed.failures + 1 < _MAPPING_ATTEMPTS
            mappings.fail(connection, wanted, _back_off(claimed.failures) if again else None)
        return True
    with runtime.database.write() as connection:
        mappings.finish(connection, wanted, level)
    return True


def _after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)


def _back_off(failures: int) -> datetime:
    return _after(min(5 * 4**failures, _LONGEST_BACK_OFF_SECONDS))
