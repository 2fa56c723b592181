"""What callers send, checked in one place for every way in."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ariel import limits
from ariel.errors import Invalid
from ariel.terms import recipients
from ariel.terms.flow import Flow
from ariel.terms.folding import fold
from ariel.terms.urls import without_secrets

NO_SLASH = "must not hold '/', since a user id is one segment of a path"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def _storable(text: str) -> str:
    if _UNSTORABLE.search(text):
        raise ValueError("must not hold a NUL character or a lone surrogate")
    return text


def _visible(text: str) -> str:
    if not fold(_storable(text)):
        raise ValueError("must not be blank or invisible")
    return text


def _recipient(typed: str) -> str:
    text = without_secrets(_storable(typed))
    if len(text) > limits.TERM_CHARACTERS and not _is_a_modest_list(text):
        raise ValueError(
            f"must be at most {limits.TERM_CHARACTERS} characters, or a list of at most {limits.LIST_MEMBERS} "
            f"addresses in {limits.LIST_CHARACTERS} characters"
        )
    return _visible(text)


def _is_a_modest_list(text: str) -> bool:
    if len(text) > limits.LIST_CHARACTERS:
        return False
    pieces = recipients.pieces(text)
    members = max(len(recipients.parts(text)), len(list(recipients.mentioned(text))))
    return 1 < members <= limits.LIST_MEMBERS and all(len(piece) <= limits.TERM_CHARACTERS for piece in pieces)


def _user_id(text: str) -> str:
    if "/" in text:
        raise ValueError(NO_SLASH)
    if not text.isprintable() or text.strip() in ("", ".", ".."):
        raise ValueError("must be printable text that fits in one segment of a path")
    # Any bytes in a path that are not UTF-8 arrive as this character, so two people would share one id.
    if "\ufffd" in text:
        raise ValueError("must be encoded as UTF-8")
    return text


def _check_nested(value: object, depth: int) -> None:
    if isinstance(value, str):
        _storable(value)
    elif isinstance(value, dict | list):
        if depth > limits.CONTEXT_DEPTH:
            raise ValueError(f"must be nested at most {limits.CONTEXT_DEPTH} deep")
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_nested(item, depth + 1)


def _context(context: dict[str, Any]) -> dict[str, Any]:
    _check_nested(context, 1)
    if len(json.dumps(context, ensure_ascii=False, allow_nan=False)) > limits.CONTEXT_CHARACTERS:
        raise ValueError(f"must be at most {limits.CONTEXT_CHARACTERS} characters as JSON")
    return context


Text = Annotated[str, Field(max_length=limits.TERM_CHARACTERS), AfterValidator(_storable)]
Term = Annotated[str, Field(min_length=1, max_length=limits.TERM_CHARACTERS), AfterValidator(_visible)]
Recipient = Annotated[
    str,
    Field(min_length=1, max_length=limits.RECIPIENT_CHARACTERS),
    Field(description="A name, role, address or list. A URL's query, fragment and credentials are dropped."),
    AfterValidator(_recipient),
]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_CHARACTERS), AfterValidator(_visible)]
UserId = Annotated[str, Field(min_length=1, max_length=limits.NAME_CHARACTERS), AfterValidator(_user_id)]
RecipientRole = Annotated[
    Name | None, Field(examples=["restaurant"], description="What kind of recipient it is. Never take it from a model.")
]
Context = Annotated[dict[str, Any], AfterValidator(_context)]


class Input(BaseModel):
    # A misspelt field must not fall back to its default: data_subject's would make another's data the user's.
    model_config = ConfigDict(extra="forbid", frozen=True)


class FlowInput(Input):
    data_type: Term = Field(examples=["phone number"])
    data_subject: Term = "user"
    data_sender: Term = "agent"
    data_recipient: Recipient = Field(examples=["restaurant"])
    transmission_principle: Term = Field(examples=["table reservation"], description="The purpose or condition.")

    def value(self) -> Flow:
        return Flow(**self.__dict__)


def describe(error: Mapping[str, Any], *prefix: str) -> Invalid:
    """One of pydantic's errors, without the value that caused it."""
    field = ".".join(str(part)[:80] for part in (*prefix, *error["loc"]))
    return Invalid(field.encode(errors="replace").decode(), error["msg"].removeprefix("Value error, "))


def first_problem(error: ValidationError, *prefix: str) -> Invalid:
    return describe(error.errors()[0], *prefix)
