"""The worker finishes the mappings that decisions could not wait for."""

import logging

from ariel.learning.llm.chat import ChatFailed
from ariel.learning.llm.ladders import map_term
from ariel.services.ontologies.back_off import after, back_off
from ariel.services.runtime import Runtime
from ariel.store import drafts, mappings

log = logging.getLogger(__name__)
_MAPPING_ATTEMPTS = 6


def finish_next_mapping(runtime: Runtime) -> bool:
    """Returns whether any term was due."""
    if runtime.chat is None or runtime.chat.resting:
        return False
    with runtime.database.write() as connection:
        if (claimed := mappings.claim(connection, after(2 * runtime.settings.llm_timeout_seconds))) is None:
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
            mappings.fail(connection, wanted, back_off(claimed.failures) if again else None)
        return True
    with runtime.database.write() as connection:
        mappings.finish(connection, wanted, level)
    return True
