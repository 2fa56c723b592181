"""Follows a change of the norms, whose aliases say which judgments are of one flow."""

from ariel.store import refile, users
from ariel.store.database import Connection
from ariel.store.rows import digest_flow
from ariel.store.users import UserState
from ariel.terms.norms import Norms


def lock_history(connection: Connection, norms: Norms, user_id: str) -> UserState:
    """Locks the user, with their judgments and open questions filed under the names that these norms give."""
    state = users.get(connection, user_id, lock=True)
    if state.norms != norms.digest:
        refile.flows(connection, user_id, lambda flow: digest_flow(norms.key(flow)))
        users.change(connection, user_id, norms=norms.digest)
    return state
