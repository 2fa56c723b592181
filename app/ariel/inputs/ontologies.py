"""Pins."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ariel.inputs import Input, Term
from ariel.terms.flow import Parameter
from ariel.terms.meaning import LEVELS
from ariel.terms.urls import without_secrets


class PinInput(Input):
    parameter: Parameter
    term: Annotated[Term, AfterValidator(without_secrets)] = Field(examples=["calendar"])
    level: int = Field(ge=1, le=LEVELS, strict=True, examples=[5])
