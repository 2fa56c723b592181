import json
from pathlib import Path

import pytest

from ariel.api.app import create_app

SPEC = json.loads((Path(__file__).parent.parent / "openapi/openapi.json").read_text())


def example(schema):
    """What a reader would put together from the spec. A required field with no example fails here."""
    if "$ref" in schema:
        return example(SPEC["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if values := schema.get("examples") or schema.get("enum"):
        return values[0]
    if "anyOf" in schema:
        return example(schema["anyOf"][0])
    if "items" in schema:
        return [example(schema["items"])]
    fields, required = schema["properties"], schema.get("required", ())
    return {name: example(field) for name, field in fields.items() if name in required or "examples" in field}


def test_the_committed_spec_is_current():
    app = create_app()
    assert app.openapi() == SPEC, "run `make openapi`"
    assert app.openapi() == SPEC, "it must not change when it is asked for again"


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_every_body_has_an_example_that_the_server_accepts(api):
    user = api.user(example(SPEC["components"]["schemas"]["DecisionInput"])["user_id"])
    flow = {"data_type": "name", "data_recipient": "school", "transmission_principle": "enrolment"}
    question = api.decide(user, flow)["escalation"]["id"]
    bodies = [
        (method, path, media_type, content)
        for path, operations in SPEC["paths"].items()
        for method, operation in operations.items()
        for media_type, content in operation.get("requestBody", {}).get("content", {}).items()
    ]
    assert bodies
    for method, path, media_type, content in bodies:
        body = content.get("example") or example(content["schema"])
        body = json.dumps(body) if media_type == "application/json" else body
        filled = path.format(user=user, id=question)
        answer = api.request(method, filled, content=body, headers={"Content-Type": media_type})
        # A body is checked before its object is looked up, and the only one here is the escalation.
        assert answer.is_success or (answer.status_code == 404 and "{user}" in path and "{id}" in path), answer.text
