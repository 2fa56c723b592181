"""The kinds of value that every part of a norms file uses."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ariel.inputs import Term
from ariel.terms.folding import fold
from ariel.terms.meaning import LEVELS

Name = Annotated[Term, AfterValidator(fold)]
Level = Annotated[int, Field(ge=1, le=LEVELS)]
