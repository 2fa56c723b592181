"""The paper's two uses of an LLM: writing a user's ladders, and placing a new term on one."""

import logging
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, create_model

from ariel.ladders.ontology import Draft
from ariel.learning.llm.chat import Chat
from ariel.learning.llm.failure import ChatFailed
from ariel.learning.llm.summary import judgments_in, quoted, summarise, tokens
from ariel.records import new_id
from ariel.terms.flow import PARAMETERS, Judgment, Parameter
from ariel.terms.folding import is_address, is_invisible
from ariel.terms.meaning import LEVELS
from ariel.terms.norms import Norms

log = logging.getLogger(__name__)

# Change it with any prompt or summary: drafts and the evaluation's cache are made anew when it changes.
PROMPT_VERSION = "1"
DESCRIPTION_CHARACTERS = 160
_FORM_TOKENS = 120  # What a call adds to its prompt: the schema, without the terms' ids, and the roles.


def _prompt(name: str) -> str:
    return (files(__package__) / "prompts" / f"{name}.txt").read_text("utf-8").strip()


_GENERATE = {each: _prompt("generate").format(ladder=_prompt(each)) for each in PARAMETERS}
_MAP = {each: _prompt("map").format(ladder=_prompt(each)) for each in PARAMETERS}


def _one_line(text: object) -> object:
    """An endpoint that ignores the schema ignores its lengths too, and a long description is no reason to fail."""
    if not isinstance(text, str):
        return text
    visible = "".join(character for character in text if not is_invisible(character))
    return " ".join(visible.split())[:DESCRIPTION_CHARACTERS].rstrip()


def _whole(level: object) -> object:
    # Python takes true for 1, which is the safest level.
    if isinstance(level, bool):
        raise ValueError("must be a number")
    return level


_Level = Annotated[Literal[1, 2, 3, 4, 5, 6], BeforeValidator(_whole)]
_Description = Annotated[str, Field(min_length=1, max_length=DESCRIPTION_CHARACTERS), BeforeValidator(_one_line)]


class _Mapped(BaseModel):
    level: _Level


def write_draft(
    chat: Chat,
    domain: str | None,
    judgments: Sequence[Judgment],
    norms: Norms,
    check: Callable[[], None] = lambda: None,
) -> Draft:
    """One call a ladder, each after `check`, which may raise. Addresses and terms past the budget stay unplaced."""
    standing = {norms.key(each.flow): each.verdict for each in sorted(judgments, key=lambda each: each.position)}
    described = {f"level_{level}": level for level in range(1, LEVELS + 1)}
    descriptions, levels = {}, {}
    for parameter in PARAMETERS:
        system = _GENERATE[parameter]
        summary = summarise(standing, parameter, domain, chat.prompt_tokens - tokens(system) - _FORM_TOKENS)
        sent = sum(not is_address(key.term(parameter)) for key in standing)
        if left_out := sent - judgments_in(summary):
            log.warning(
                "judgments did not fit ARIEL_LLM_PROMPT_TOKENS", extra={"fields": {"left_out": left_out, "of": sent}}
            )
        # The reply names terms by our ids, so it can neither add one nor leave one out.
        fields: dict[str, Any] = dict.fromkeys(described, _Description) | dict.fromkeys(summary["terms"], _Level)
        check()
        reply = chat.ask("generate", system, quoted(summary), create_model("Ladder", **fields))
        descriptions[parameter] = {level: getattr(reply, field) for field, level in described.items()}
        levels[parameter] = {term: getattr(reply, field) for field, (term, *_) in summary["terms"].items()}
    return Draft(new_id(), chat.model, PROMPT_VERSION, descriptions, levels)


def map_term(chat: Chat, draft: Draft, parameter: Parameter, term: str, *, seconds: float | None = None) -> int:
    if is_address(term):
        raise ChatFailed("An address is never sent to the LLM or placed by it.", "not_asked")
    question = {"ladder": parameter, "levels": dict(sorted(draft.descriptions[parameter].items())), "term": term}
    return chat.ask("map", _MAP[parameter], quoted(question), _Mapped, seconds=seconds).level
