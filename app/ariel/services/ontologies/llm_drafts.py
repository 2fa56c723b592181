"""Has the LLM write drafts of a user's ladders, in the worker."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ariel.errors import NotFound
from ariel.ladders.ontology import Draft
from ariel.learning.llm.chat import Chat
from ariel.learning.llm.failure import ChatFailed
from ariel.learning.llm.ladders import PROMPT_VERSION, write_draft
from ariel.services.ontologies.back_off import after, back_off
from ariel.services.runtime import Runtime
from ariel.store import drafts, jobs, judgments, mappings, users
from ariel.store.database import Connection
from ariel.store.jobs import Job
from ariel.terms.flow import Judgment

log = logging.getLogger(__name__)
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
        claimed = jobs.claim(connection, "draft", after(_CALLS_PER_DRAFT * runtime.settings.llm_timeout_seconds))
    if claimed:
        # Once the user is erased, nothing more of theirs is sent.
        with suppress(NotFound):
            _write(runtime, runtime.chat, claimed)
    return claimed is not None


def _write(runtime: Runtime, chat: Chat, claimed: Job) -> None:
    def check() -> None:
        with runtime.database.read() as connection:
            if not jobs.is_held(connection, claimed):
                raise NotFound("job")

    with runtime.database.read() as connection:
        domain = users.get(connection, claimed.user_id).user.domain
        history = judgments.standing(connection, claimed.user_id)
    try:
        draft = write_draft(chat, domain, history, runtime.norms, check) if history else None
    except ChatFailed as error:
        log.warning("no draft was written", extra={"fields": {"cause": str(error)}})
        with runtime.database.write() as connection:
            jobs.retry(connection, claimed, back_off(claimed.failures))
        return
    with runtime.database.write() as connection:
        state = users.get(connection, claimed.user_id, lock=True)
        if drafts.finish(connection, claimed, draft, after(runtime.settings.llm_regenerate_seconds)):
            mappings.clear(connection, claimed.user_id)
            users.change_history(connection, state)
