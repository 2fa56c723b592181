"""The route for checks."""

import json
from dataclasses import asdict

from fastapi import Request, Response
from pydantic_core import to_jsonable_python

from ariel.api.auth import Agent, Service, keyed_router, secret_of
from ariel.api.routes.decisions import IdempotencyKey, decide_call
from ariel.inputs.checks import CheckInput
from ariel.records.decisions import Check
from ariel.services.checks.check import read_call, result_of

router = keyed_router("checks")


@router.post("/v1/checks", response_model=Check)
async def check_call(
    body: CheckInput, caller: Agent, runtime: Service, request: Request, idempotency_key: IdempotencyKey = None
) -> Response:
    """May this tool call run? Only `allow` means yes. After an `escalate` is answered, send the same check again."""
    models = request.state.decider.models
    call, pieces = await read_call(runtime, models, caller, secret_of(request), body, idempotency_key)
    made = result_of(body, pieces, [each.decision for each in await decide_call(request, call)])
    # The caller's own text may hold lone surrogates, which only the standard library writes.
    own = {"findings": [asdict(finding) for finding in made.findings], "trimmed": made.trimmed}
    ours = to_jsonable_python(made, exclude=set(own))
    return Response(json.dumps(ours | own, separators=(",", ":")), media_type="application/json")
