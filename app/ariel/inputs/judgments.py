"""Judgments, and searches and resolutions of them."""

from typing import Literal

from pydantic import Field

from ariel.engine.flow import Verdict
from ariel.inputs import FlowInput, Input, Term

Resolution = Literal["keep", "allow_both", "refuse_both"]


class JudgmentInput(Input):
    flow: FlowInput
    judgment: Verdict


class VerdictInput(Input):
    judgment: Verdict


class SearchInput(Input):
    text: Term = Field(examples=["phone restaurant"], description="Words that must all be in a judgment's terms.")


class ResolutionInput(Input):
    resolution: Resolution
