"""Pins."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ariel.engine.flow import Parameter
from ariel.engine.norms import LEVELS
from ariel.engine.urls import without_secrets
from ariel.inputs import Input, Term


class PinInput(Input):
    parameter: Parameter
    term: Annotated[Term, AfterValidator(without_secrets)] = Field(examples=["calendar"])
    level: int = Field(ge=1, le=LEVELS, strict=True, examples=[5])
