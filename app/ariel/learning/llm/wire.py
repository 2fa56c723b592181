"""The chat-completions format: the part that every endpoint accepts, and the ways in which their answers differ."""

import json
from contextlib import suppress
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from ariel.learning.llm.failure import ChatFailed
from ariel.retry_after import retry_after

M = TypeVar("M", bound=BaseModel)

_ADVICE = {
    400: "The model may not take ARIEL_LLM_TEMPERATURE, this token cap, a JSON schema or a prompt of this length.",
    401: "Check ARIEL_LLM_API_KEY.",
    403: "Check that ARIEL_LLM_API_KEY may use this model.",
    404: "Check ARIEL_LLM_MODEL, and ARIEL_LLM_BASE_URL, which usually ends in /v1.",
    429: "The rate limit or the quota is used up.",
}


def schema_of(reply: type[BaseModel]) -> dict[str, Any]:
    """As OpenAI's strict mode wants it: every field required, no defaults and no other fields."""
    fields = {
        name: {key: value for key, value in rules.items() if key not in ("title", "default")}
        for name, rules in reply.model_json_schema()["properties"].items()
    }
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def request(system: str, user: str, reply: type[BaseModel]) -> dict[str, Any]:
    """The schema is in the prompt too, since some endpoints ignore `response_format`."""
    schema = schema_of(reply)
    alike: dict[str, list[str]] = {}
    for name, rules in schema["properties"].items():
        alike.setdefault(json.dumps(rules, separators=(",", ":")), []).append(name)
    fields = "\n".join(f"{', '.join(names)}: {rules}" for rules, names in alike.items())
    form = f"Reply with one JSON object and nothing else. It has all these fields, each with its JSON schema:\n{fields}"
    return {
        "messages": [{"role": "system", "content": f"{system.strip()}\n\n{form}"}, {"role": "user", "content": user}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}},
    }


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, le=2**32)
    completion_tokens: int | None = Field(None, ge=0, le=2**32)


class Completion(BaseModel):
    choices: list[_Choice]
    usage: _Usage | None = None

    def answer(self, reply: type[M]) -> M:
        choice = self.choices[0] if self.choices else _Choice()
        if choice.finish_reason == "length":
            raise ChatFailed(
                "The LLM's reply was cut off. Raise its token cap or context, or lower ARIEL_LLM_PROMPT_TOKENS."
            )
        if choice.message.refusal or (choice.finish_reason or "").startswith("content_filter"):
            raise ChatFailed("The LLM declined to answer.", "declined")
        if not (text := (choice.message.content or "").strip()):
            raise ChatFailed("The LLM's reply was empty.")
        # Where the schema is ignored, the object comes after the model's thoughts, in a fence or amid prose.
        if text.startswith("<think>"):
            text = text.partition("</think>")[2]
        try:
            return reply.model_validate_json(text[text.find("{") : text.rfind("}") + 1], strict=True)
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "json_invalid":
                raise ChatFailed("The LLM's reply was not a whole JSON object.") from None
            field = next((name for name in first["loc"] if name in reply.model_fields), "the object")
            raise ChatFailed(f"The LLM's reply broke the schema at {field} ({first['type']}).") from None


def completion(status: int, headers: httpx.Headers, body: bytes) -> Completion:
    if status == 200:
        with suppress(ValidationError):
            return Completion.model_validate_json(body)
        raise ChatFailed(
            "The LLM endpoint's answer was no chat completion. Check ARIEL_LLM_BASE_URL.", said=_said(body)
        )
    if status == 400 and _is_filtered(body):
        raise ChatFailed("The LLM endpoint's content filter declined the prompt.", "declined", said=_said(body))
    advice = "Redirects are not followed. Check ARIEL_LLM_BASE_URL." if status // 100 == 3 else _ADVICE.get(status, "")
    message = f"The LLM endpoint answered {status}. {advice}".strip()
    if status in (408, 429) or status >= 500:
        raise ChatFailed(message, "busy", retry_after=retry_after(headers), said=_said(body))
    raise ChatFailed(message, "rejected", said=_said(body))


def _is_filtered(body: bytes) -> bool:
    with suppress(ValueError):
        match from_json(body):
            case {"error": {"code": "content_filter"}}:
                return True
    return False


def _said(body: bytes) -> str:
    with suppress(ValueError):
        match from_json(body):
            case {"error": {"message": str(said)}} | [{"error": {"message": str(said)}}, *_]:
                return said
            case {"error": str(said)} | {"message": str(said)}:
                return said
    return ""
