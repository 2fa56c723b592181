"""Pins."""

from pydantic import Field

from ariel.engine.flow import Parameter
from ariel.engine.norms import LEVELS
from ariel.inputs import Input, Term


class PinInput(Input):
    parameter: Parameter
    term: Term = Field(examples=["calendar"])
    level: int = Field(ge=1, le=LEVELS, strict=True, examples=[5])
