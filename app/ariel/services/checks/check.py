"""Reads a tool call, makes a call for decisions of its flows, and puts those decisions together."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from ariel import limits
from ariel.audience.audience import Audience, Known, audience_of
from ariel.audience.shapes import texts
from ariel.audience.things import Thing, ids_in
from ariel.engine.match import MAYBE, match_recipient
from ariel.engine.statement import Statement
from ariel.errors import Invalid, NotFound
from ariel.inputs import FlowInput, Recipient, first_problem
from ariel.inputs.checks import CheckInput
from ariel.inputs.decisions import DecisionInput
from ariel.reading.paths import Declarations, dotted
from ariel.reading.payments import MAY_ALSO_BE
from ariel.reading.pieces import Piece
from ariel.reading.sought import worth_seeking
from ariel.reading.trim import trimmed
from ariel.records.accounts import Key
from ariel.records.checks import Finding
from ariel.records.decisions import Check, Decision
from ariel.services.accounts.access import reach
from ariel.services.checks.binding import BoundCall
from ariel.services.checks.carried import of_files, of_ids, with_files, with_memory
from ariel.services.checks.digests import sentence_of
from ariel.services.checks.memory import Memory
from ariel.services.checks.question import question_about
from ariel.services.checks.turns import InTurn, read_in_turns
from ariel.services.decisions.call import Call, CheckedCall
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.decisions.trial import meet_in_a_trial
from ariel.terms.flow import Flow
from ariel.terms.meaning import EVERYTHING, IMPERSONAL, ORDINARY, SOMEONE_ELSE, THIS_COMPUTER, USER
from ariel.terms.urls import without_paths

_RECIPIENTS = TypeAdapter(Annotated[list[Recipient], Field(max_length=limits.CHECK_RECIPIENTS)])


async def read_call(
    memory: Memory, in_turn: InTurn, caller: Key, given: CheckInput, idempotency_key: str | None
) -> tuple[Call, list[Piece]]:
    """`in_turn` runs each step of the reading."""
    reach(caller, given.user_id)
    runtime = memory.runtime
    try:
        audience, things, sought = await asyncio.to_thread(_recall, memory, given)
    except NotFound:
        if not given.dry_run:
            raise
        await asyncio.to_thread(meet_in_a_trial, runtime, caller, [given.user_id])
        audience, things, sought = await asyncio.to_thread(_recall, memory, given)
    if audience.to == [THIS_COMPUTER] and not sought:
        pieces = [Piece((), EVERYTHING)]  # Nothing leaves, and nothing is refused, so nothing needs reading.
    else:
        # The rest of a URL is read like any other value.
        declared, hosts = Declarations.of(given.sends, given.not_personal), list(map(without_paths, audience.named))
        steps = runtime.reader.steps(
            with_files(given), declared, hosts, worth_seeking(sought, runtime.norms.data_types)
        )
        pieces = await read_in_turns(steps, in_turn)
        pieces = await asyncio.to_thread(_with_all_it_carries, memory, given, pieces, audience, things)
    call = await in_turn(partial(_call, memory, caller, given, audience.to, pieces, idempotency_key))
    return call, pieces


def _recall(memory: Memory, given: CheckInput) -> tuple[Audience, dict[str, Thing], list[str]]:
    """Who will see the call, what its ids stand for, and the kinds of data that may not go to them."""
    runtime, server = memory.runtime, given.server
    memory.await_results()
    user = runtime.load(given.user_id)
    audience, things = Audience(given.to, given.to, []), {}
    if server and not given.to:
        things = memory.things([each.text for each in ids_in(texts(given.arguments))])
        known = Known(things, memory.recall("page", [server.name]).get(server.name))
        audience = audience_of(given.tool, server, given.arguments, known, memory.digest.stand_in)
        name = runtime.norms.parties.name(server.name)
        # What was refused to a server by its name stays refused, whoever is behind it.
        is_refused = any(no.key.data_recipient == name for no in _noes(user, given, server.name))
        audience = audience._replace(to=_as_recipients([*audience.to, *[server.name] * is_refused]))
    return audience, things, [sense.name for to in audience.to for no in _noes(user, given, to) for sense in no.data]


def _as_recipients(found: list[str]) -> list[str]:
    try:
        return _RECIPIENTS.validate_python([each[: limits.RECIPIENT_CHARACTERS] for each in dict.fromkeys(found)])
    except ValidationError as error:
        raise first_problem(error, "to") from None


def _noes(user: UserSnapshot, given: CheckInput, recipient: str) -> Iterator[Statement]:
    anything = Flow(EVERYTHING, SOMEONE_ELSE, given.data_sender, recipient, given.purpose or given.tool)
    for flow in user.profile.parse(anything, given.recipient_role):
        for statements in user.profile.statements, user.rules.statements:
            yield from (
                no for no, _ in statements.matching(flow) if no.effect != "allow" and match_recipient(no, flow) >= MAYBE
            )


def _with_all_it_carries(
    memory: Memory, given: CheckInput, pieces: list[Piece], audience: Audience, things: dict[str, Thing]
) -> list[Piece]:
    pieces = of_files(given, with_memory(given, _without_misread(memory, pieces), memory, audience.to))
    return list(dict.fromkeys([*pieces, *of_ids(given.arguments, audience.carried, things)]))


def _without_misread(memory: Memory, pieces: list[Piece]) -> list[Piece]:
    """A sentence is an ordinary message once the user has said that it is not what it seems."""
    misread = memory.recall("sentence", {named for piece in pieces if (named := sentence_of(piece))})
    return [Piece(piece.path, ORDINARY) if sentence_of(piece) in misread else piece for piece in pieces]


def _subject(given: CheckInput, piece: Piece) -> str:
    return SOMEONE_ELSE if piece.whose == "other" and given.data_subject == USER else given.data_subject


def _call(
    memory: Memory, caller: Key, given: CheckInput, to: list[str], pieces: Sequence[Piece], idempotency_key: str | None
) -> Call:
    # In one order however the arguments are, and with the least telling last, since the first explains the question.
    held = sorted({(each.data_type, _subject(given, each)) for each in pieces}, key=lambda it: (it[0] == ORDINARY, it))
    held = held or [(IMPERSONAL, given.data_subject)]
    recipients = list(dict.fromkeys(map(memory.runtime.norms.parties.without_pages, to)))
    if len(held) * len(recipients) > limits.CHECK_FLOWS:
        raise Invalid("to", f"makes more than {limits.CHECK_FLOWS} flows with these {len(held)} data types")
    bound = BoundCall(memory.digest, given.model_copy(update={"to": to}), pieces)
    shared = given.model_dump(include={"user_id", "recipient_role", "context", "ask", "infer", "dry_run"})
    terms = {"data_sender": given.data_sender, "transmission_principle": given.purpose or given.tool}
    flows = (
        FlowInput(data_type=data_type, data_subject=subject, data_recipient=recipient, **terms)
        for data_type, subject in held
        for recipient in recipients
    )
    requests = [DecisionInput(flow=flow, call=bound.binding.call, **shared) for flow in flows]
    unsure = {piece.data_type: MAY_ALSO_BE.get(piece.data_type, ()) for piece in pieces if piece.category}
    guessed = {piece.data_type for piece in pieces} - {piece.data_type for piece in pieces if not piece.is_guess}
    question, is_action = question_about(given, pieces, memory.digest), given.purpose in (None, given.tool)
    checked = CheckedCall(question, bound, unsure, guessed, is_impersonal=not pieces, is_action=is_action)
    return Call(caller, requests, together=True, idempotency_key=idempotency_key, check=checked)


def result_of(given: CheckInput, pieces: Sequence[Piece], made: list[Decision]) -> Check:
    link = made[0].check
    assert link
    withheld = {(each.flow.data_type, each.flow.data_subject) for each in made if each.decision != "allow"}
    unwanted = [piece for piece in pieces if (piece.data_type, _subject(given, piece)) in withheld]
    return Check(
        id=link.id,
        decision=link.decision,
        decisions=made,
        escalation=next((each.escalation for each in made if each.escalation), None),
        findings=[
            Finding(dotted(piece.path), piece.category, piece.data_type, piece.start, piece.end, piece.whose)
            for piece in pieces
            if piece.category
        ],
        trimmed=trimmed(given.arguments, unwanted) if withheld and all(each.path for each in unwanted) else None,
    )
