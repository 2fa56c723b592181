"""The worker finishes the mappings that decisions could not wait for."""

import logging

from ariel.learning.llm.failure import ChatFailed
from ariel.learning.llm.ladders import map_term
from ariel.services.ontologies.back_off import after, back_off
from ariel.services.runtime import Runtime
from ariel.store import drafts, jobs, mappings

log = logging.getLogger(__name__)
_MAPPING_ATTEMPTS = 6


def finish_next_mapping(runtime: Runtime) -> bool:
    """Returns whether any term was due."""
    if runtime.chat is None or runtime.chat.resting:
        return False
    with runtime.database.write() as connection:
        if (claimed := jobs.claim(connection, "mapping", after(2 * runtime.settings.llm_timeout_seconds))) is None:
            return False
        wanted, draft = mappings.wanted_by(connection, claimed), drafts.get(connection, claimed.user_id)
        if draft is None or draft.id != wanted.draft_id:
            jobs.finish(connection, claimed)
            return True
    try:
        level = map_term(runtime.chat, draft, wanted.parameter, wanted.term)
    except ChatFailed as error:
        log.warning("a term was not mapped", extra={"fields": {"cause": str(error)}})
        with runtime.database.write() as connection:
            if claimed.failures + 1 < _MAPPING_ATTEMPTS:
                jobs.retry(connection, claimed, back_off(claimed.failures))
            else:
                jobs.finish(connection, claimed)  # The term has no level for as long as its draft lasts.
        return True
    with runtime.database.write() as connection:
        mappings.finish(connection, wanted, level)
    return True
