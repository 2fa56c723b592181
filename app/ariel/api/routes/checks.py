"""The route for checks."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from fastapi import BackgroundTasks, Request, Response
from pydantic_core import to_jsonable_python

from ariel.api.auth import Agent, Service, keyed_router, secret_of
from ariel.api.routes.decisions import RETRIABLE, decide_call, idempotency_key
from ariel.errors import Unavailable
from ariel.inputs.checks import CheckInput, ResultInput
from ariel.records.decisions import Check
from ariel.services.accounts.access import reach
from ariel.services.checks.check import read_call, result_of
from ariel.services.checks.digests import Digest
from ariel.services.checks.memory import Memory
from ariel.services.checks.results import note_result

router = keyed_router("checks")


async def _in_turn(request: Request, user_id: str, step: Callable[[], Any]) -> Any:
    if await request.is_disconnected():
        raise Unavailable("The caller has left.")
    return await request.state.decider.models.run([user_id], step)


@router.post("/v1/checks", response_model=Check, openapi_extra=RETRIABLE)
async def check_call(body: CheckInput, caller: Agent, runtime: Service, request: Request) -> Response:
    """May this tool call run? Only `allow` means yes. After an `escalate` is answered, send the same check again."""
    memory = Memory(runtime, body.user_id, Digest(secret_of(request)))
    call, pieces = await read_call(
        memory, partial(_in_turn, request, body.user_id), caller, body, idempotency_key(request)
    )
    made = result_of(body, pieces, [each.decision for each in await decide_call(request, call)])
    # The caller's own text may hold lone surrogates, which only the standard library writes.
    own = {"findings": [asdict(finding) for finding in made.findings], "trimmed": made.trimmed}
    ours = to_jsonable_python(made, exclude=set(own))
    return Response(json.dumps(ours | own, separators=(",", ":")), media_type="application/json")


@router.post("/v1/results", status_code=202)
async def show_result(
    body: ResultInput, caller: Agent, runtime: Service, request: Request, afterwards: BackgroundTasks
) -> dict[str, str]:
    """Shows Ariel what a tool gave back, so that this key's later checks know who will see them and what they carry."""
    reach(caller, body.user_id)
    memory = Memory(runtime, body.user_id, Digest(secret_of(request)))
    afterwards.add_task(await note_result(memory, partial(request.state.decider.models.run, [body.user_id]), body))
    return {}
