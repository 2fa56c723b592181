"""Rebuilds ontologies: claim under a lease, build with no transaction open, publish unless a newer one exists."""

import logging
from datetime import timedelta

from ariel import metrics
from ariel.errors import NotFound
from ariel.ladders.ontology import Ontology
from ariel.ladders.timeline import in_force
from ariel.learning.fit import fit
from ariel.records import now
from ariel.services.escalations.settle import settle
from ariel.services.judgments.refile import lock_history
from ariel.services.ontologies.llm_drafts import current_draft, want_draft
from ariel.services.runtime import Runtime
from ariel.store import builds, jobs, ontologies, parties, users
from ariel.store.builds import Claim

log = logging.getLogger(__name__)

_LONGEST_BACK_OFF_SECONDS = 300


def rebuild_next(runtime: Runtime) -> bool:
    """Returns whether any user was due."""
    claimed = claim(runtime)
    if claimed is None:
        return False
    try:
        with metrics.BUILD_SECONDS.time():
            publish(runtime, claimed, build(runtime, claimed))
        settle(runtime, claimed.user_id)
    except NotFound:
        pass  # The user was erased meanwhile.
    except Exception:
        metrics.BUILD_FAILURES.inc()
        log.exception("ontology build failed", extra={"fields": {"failures": claimed.job.failures + 1}})
        pause = timedelta(seconds=min(2**claimed.job.failures, _LONGEST_BACK_OFF_SECONDS))
        with runtime.database.write() as connection:
            jobs.retry(connection, claimed.job, now() + pause)
    return True


def follow_settings(runtime: Runtime) -> None:
    """Queues the builds that other norms, another community file or a newly configured LLM call for."""
    community = runtime.community.id if runtime.community else None
    with runtime.database.write() as connection:
        builds.outdate(connection, runtime.norms.digest, llm=runtime.chat is not None, community=community)


def claim(runtime: Runtime) -> Claim | None:
    with runtime.database.write() as connection:
        return builds.claim(connection, now() + timedelta(seconds=runtime.settings.lease_seconds))


def build(runtime: Runtime, claimed: Claim) -> Ontology:
    with runtime.database.read() as connection:
        history = runtime.profiles.timeline(connection, claimed.user_id)
        draft = current_draft(connection, runtime, claimed.user_id, in_force(history))
        state = users.get(connection, claimed.user_id)
        own = runtime.norms.parties.contacts(parties.as_told(connection, claimed.user_id))
    community = runtime.profiles.community_for(state)
    return fit(history, runtime.norms, draft, state.mind_change, own, runtime.placer.resemblance, community)


def publish(runtime: Runtime, claimed: Claim, ontology: Ontology) -> None:
    with runtime.database.write() as connection:
        if version := builds.finish(connection, claimed):
            ontologies.add(connection, claimed.user_id, version, ontology)
            lock_history(connection, runtime.norms, claimed.user_id)
            want_draft(connection, runtime, claimed.user_id)
