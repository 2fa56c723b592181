"""Users, their settings and keys."""

from pydantic import Field, StrictBool

from ariel.engine.profile import Conflicts, Mode
from ariel.inputs import Input, Name, Term, UserId
from ariel.inputs.times import Expiry
from ariel.records.accounts import Role


class UserInput(Input):
    domain: Name | None = Field(None, examples=["travel"], description="Left as it is when absent.")


class SettingsInput(Input):
    mode: Mode | None = None
    conflicts: Conflicts | None = None
    contribute: StrictBool | None = Field(
        None, description="Whether community files may learn from the user's lasting judgments. Off at first."
    )
    use_community: StrictBool | None = Field(
        None, description="Whether the community file, if there is one, bears on the user's decisions. On at first."
    )


class KeyInput(Input):
    role: Role = "agent"
    name: Name = Field(examples=["booking agent"])
    user_id: UserId | None = None
    evidence: StrictBool | None = Field(
        None, description="Whether decisions show this key their evidence. Defaults to false on keys that a user makes."
    )
    data_sender: Term | None = Field(None, description="The only sender that this agent key can ask as.")
    expires_at: Expiry | None = None
