"""Reads a tool call, makes a call for decisions of its flows, and puts those decisions together."""

from collections.abc import Sequence
from functools import partial

from ariel import limits
from ariel.errors import Invalid
from ariel.inputs import FlowInput
from ariel.inputs.checks import CheckInput
from ariel.inputs.decisions import DecisionInput
from ariel.reading.paths import Declarations, dotted
from ariel.reading.payments import MAY_ALSO_BE
from ariel.reading.pieces import Piece
from ariel.reading.trim import trimmed
from ariel.records.accounts import Key
from ariel.records.checks import Finding
from ariel.records.decisions import Check, Decision
from ariel.services.accounts.access import reach
from ariel.services.checks.binding import BoundCall
from ariel.services.checks.question import question_about
from ariel.services.decisions.call import Call, CheckedCall
from ariel.services.decisions.user_queue import UserQueue
from ariel.services.runtime import Runtime
from ariel.terms.meaning import IMPERSONAL, ORDINARY
from ariel.terms.norms import Norms
from ariel.terms.urls import without_paths


async def read_call(
    runtime: Runtime, models: UserQueue, caller: Key, secret: str, given: CheckInput, idempotency_key: str | None
) -> tuple[Call, list[Piece]]:
    """`secret` is the caller's key itself, which Ariel does not store."""
    reach(caller, given.user_id)
    in_turn = partial(models.run, [given.user_id])
    # The rest of a URL is read like any other value.
    declared, hosts = Declarations.of(given.sends, given.not_personal), list(map(without_paths, given.to))
    steps = runtime.reader.steps(given.arguments, declared, hosts)
    while (pieces := await in_turn(partial(next, steps))) is None:
        continue
    call = await in_turn(partial(_call, runtime.norms, caller, secret, given, pieces, idempotency_key))
    return call, pieces


def _call(
    norms: Norms, caller: Key, secret: str, given: CheckInput, pieces: Sequence[Piece], idempotency_key: str | None
) -> Call:
    # In one order however the arguments are, and with the least telling last, since the first explains the question.
    data_types = sorted({piece.data_type for piece in pieces}, key=lambda name: (name == ORDINARY, name))
    data_types = data_types or [IMPERSONAL]
    recipients = list(dict.fromkeys(map(norms.parties.without_pages, given.to)))
    if len(data_types) * len(recipients) > limits.CHECK_FLOWS:
        raise Invalid("to", f"makes more than {limits.CHECK_FLOWS} flows with these {len(data_types)} data types")
    bound = BoundCall(secret, given, pieces)
    shared = given.model_dump(include={"user_id", "recipient_role", "context", "ask", "infer", "dry_run"}) | {
        "call": bound.binding.call
    }
    terms = given.model_dump(include={"data_subject", "data_sender"}) | {"transmission_principle": given.purpose}
    requests = [
        DecisionInput(flow=FlowInput(data_type=data_type, data_recipient=recipient, **terms), **shared)
        for data_type in data_types
        for recipient in recipients
    ]
    unsure = {piece.data_type: MAY_ALSO_BE.get(piece.data_type, ()) for piece in pieces if piece.category}
    checked = CheckedCall(question_about(given, pieces), bound, unsure, is_impersonal=not pieces)
    return Call(caller, requests, together=True, idempotency_key=idempotency_key, check=checked)


def result_of(given: CheckInput, pieces: Sequence[Piece], made: list[Decision]) -> Check:
    link = made[0].check
    assert link
    withheld = {each.flow.data_type for each in made if each.decision != "allow"}
    return Check(
        id=link.id,
        decision=link.decision,
        decisions=made,
        escalation=next((each.escalation for each in made if each.escalation), None),
        findings=[
            Finding(dotted(piece.path), piece.category, piece.data_type, piece.start, piece.end)
            for piece in pieces
            if piece.category
        ],
        trimmed=trimmed(given.arguments, (each for each in pieces if each.data_type in withheld)) if withheld else None,
    )
