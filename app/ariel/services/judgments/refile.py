"""Follows a change of the norms, whose aliases say which judgments are of one flow."""

from ariel.engine.history import standing
from ariel.engine.norms import Norms
from ariel.store import judgments, users
from ariel.store.database import Connection
from ariel.store.rows import digest_flow
from ariel.store.users import UserState


def lock_history(connection: Connection, norms: Norms, user_id: str) -> UserState:
    """Locks the user, with their judgments filed under the names that these norms give."""
    state = users.get(connection, user_id, lock=True)
    if state.norms != norms.digest:
        stored = judgments.standing(connection, user_id)
        latest = {judgment.id: digest_flow(key) for key, judgment in standing(stored, norms).items()}
        judgments.refile(connection, user_id, {judgment.id: latest.get(judgment.id) for judgment in stored})
        users.change(connection, user_id, norms=norms.digest)
    return state
