"""What an operator says of a rule."""

from pydantic import Field

from ariel import limits
from ariel.engine.statement import RuleEffect
from ariel.inputs import Input, Name, Recipient, Term


class RuleInput(Input):
    """A term that is left out means any."""

    name: Name = Field(examples=["Card numbers go to payment processors"], description="Users and agents see it.")
    effect: RuleEffect = Field(description="`ask` demands a one-time yes each time.")
    data_type: Term | None = Field(None, examples=["credit card number"])
    data_recipient: Recipient | None = None
    transmission_principle: Term | None = None
    except_recipients: list[Recipient] = Field(
        default_factory=list,
        max_length=limits.RULE_EXCEPTIONS,
        fail_fast=True,
        examples=[["payment processor"]],
        description="The rule spares a recipient that surely is one of these, whatever its user says of it.",
    )
