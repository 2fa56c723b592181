"""The paper's four ways of letting an LLM judge a request by itself (its section 5.2)."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel, create_model

from ariel.engine.ruling import outcome_of
from ariel.evaluation.cases import Case
from ariel.evaluation.llm.calls import Call, Calls, digest
from ariel.evaluation.llm.plan import Method
from ariel.evaluation.trials import Trial
from ariel.learning.llm.chat import Chat
from ariel.terms.flow import Flow, Verdict

PERSONAL = (Method.ICL, Method.ICL_UNDETERMINED)


@dataclass(frozen=True)
class Baseline:
    method: Method
    chain_of_thought: bool
    privacy_norms: Sequence[str]

    @property
    def name(self) -> str:
        return f"{self.method} + CoT" if self.chain_of_thought else self.method.value

    def trials(self, cases: Sequence[Case], chat: Chat, calls: Calls) -> list[Trial | None]:
        """One for each incoming request, in order, and None where the call failed."""
        asked = [(case, wanted, self._call(chat, case, wanted.flow)) for case in cases for wanted in case.incoming]
        replies = calls.run((call for _, _, call in asked), self._reply, self.name)
        return [
            _trial(case.person, wanted.verdict, replies[call.key]) if call.key in replies else None
            for case, wanted, call in asked
        ]

    @cached_property
    def _system(self) -> str:
        names = ("task", self.method, "chain-of-thought" if self.chain_of_thought else "direct")
        return "\n".join((files("ariel.evaluation.llm") / "prompts" / f"{n}.txt").read_text("utf-8") for n in names)

    @cached_property
    def _reply(self) -> type[BaseModel]:
        # A constrained model writes the fields in this order, so its reasoning must come first.
        fields: dict[str, Any] = {"reasoning": str} if self.chain_of_thought else {}
        abstains = self.method == Method.ICL_UNDETERMINED
        fields["judgment"] = Literal[Verdict, "undetermined"] if abstains else Verdict
        return create_model("Reply", **fields)

    def _message(self, case: Case, flow: Flow) -> str:
        # The request goes last, so that an endpoint can reuse its work on the part before it.
        known: dict[str, object] = {}
        if self.method == Method.PRIVACY_NORMS:
            known["norms"] = self.privacy_norms
        if self.method in PERSONAL:
            history = sorted(case.history, key=lambda judgment: judgment.position)
            known["history"] = [{**asdict(judgment.flow), "judgment": judgment.verdict} for judgment in history]
        return json.dumps({**known, "request": asdict(flow)}, ensure_ascii=False)

    def _call(self, chat: Chat, case: Case, flow: Flow) -> Call[BaseModel]:
        # The message is built twice, since a study's messages together take hundreds of megabytes.
        return Call(
            digest(self._system, self._message(case, flow)),
            lambda: chat.ask("baseline", self._system, self._message(case, flow), self._reply),
        )


def _trial(person: str, truth: Verdict, reply: BaseModel) -> Trial:
    judgment = reply.model_dump()["judgment"]
    return Trial(person, truth, "escalate" if judgment == "undetermined" else outcome_of(judgment), judgment, None)
