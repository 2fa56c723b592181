"""Binds a one-time yes to its call, by a digest that tells nothing of the values."""

import hmac
import json
from collections.abc import Sequence
from itertools import combinations

from ariel import limits
from ariel.errors import Invalid
from ariel.inputs.checks import CheckInput
from ariel.reading.pieces import Piece
from ariel.reading.trim import trimmed
from ariel.records.escalations import Binding

_NOT_THE_CALL = {"arguments", "show", "context", "ask", "infer", "dry_run"}


def bindings(secret: str, given: CheckInput, pieces: Sequence[Piece]) -> list[Binding]:
    """The call itself first, and then the call as each refusal of some of it would trim it.

    Those are worked out now, because the values are gone when the user answers. The digests are keyed with the
    caller's key, so that nobody who reads the database can try out card numbers against them.
    """
    rest = given.model_dump(exclude=_NOT_THE_CALL)

    def without(refused: Sequence[str]) -> Binding:
        arguments = trimmed(given.arguments, (piece for piece in pieces if piece.data_type in refused))
        try:
            text = json.dumps([rest, arguments], sort_keys=True)
        except RecursionError:
            raise Invalid("arguments", "are nested too deeply") from None
        return Binding(list(refused), hmac.new(secret.encode(), text.encode(), "sha256").hexdigest())

    data_types = sorted({piece.data_type for piece in pieces})
    sizes = range(1, len(data_types)) if len(data_types) <= limits.CHECK_TYPES_TO_TRIM_ONCE else ()
    return [without(()), *(without(refused) for size in sizes for refused in combinations(data_types, size))]
