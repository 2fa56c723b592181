"""The kinds of value that every part of a norms file uses."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ariel.engine.norms import LEVELS
from ariel.engine.terms import fold
from ariel.inputs import Term

Name = Annotated[Term, AfterValidator(fold)]
Level = Annotated[int, Field(ge=1, le=LEVELS)]
