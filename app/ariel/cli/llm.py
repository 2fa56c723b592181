"""`ariel llm`: needs the ARIEL_LLM_* settings, and no database."""

import time
from contextlib import closing

import typer

from ariel.errors import Invalid, Unavailable
from ariel.learning.llm.chat import Chat
from ariel.learning.llm.failure import ChatFailed
from ariel.learning.llm.ladders import map_term, write_draft
from ariel.norms.load import no_norms
from ariel.settings import Settings, load_settings
from ariel.terms.flow import Flow, Judgment

app = typer.Typer(no_args_is_help=True, help="Work with the configured LLM.")

_MADE_UP = (
    Judgment("1", Flow("first name", "user", "agent", "hotel", "book a room"), "appropriate", 1),
    Judgment("2", Flow("medical history", "user", "agent", "hotel", "book a room"), "inappropriate", 2),
    Judgment("3", Flow("first name", "user", "agent", "advertiser", "marketing"), "inappropriate", 3),
)


@app.command()
def check() -> None:
    """Have the LLM write ladders and place a term, from made-up data. Exits with 1 and the cause if it cannot."""
    settings = load_settings()
    if (chat := Chat.open(settings)) is None:
        raise Invalid("ARIEL_LLM_BASE_URL", "is not set, so no LLM is used. Set it and ARIEL_LLM_MODEL.")
    with closing(chat):
        try:
            start = time.monotonic()
            draft = write_draft(chat, "travel", _MADE_UP, no_norms())
            written = time.monotonic()
            print(f"Generation works: {chat.model} wrote four ladders in {written - start:.1f} s.", flush=True)
            level = map_term(chat, draft, "data_type", "passport number")
        except ChatFailed as failure:
            raise Unavailable(_account(failure, settings)) from None
    took = time.monotonic() - written
    print(f"Mapping works: it put 'passport number' on level {level} of 6 in {took:.1f} s.")
    if took > settings.llm_mapping_seconds:
        print(
            f"Warning: that is past ARIEL_LLM_MAPPING_SECONDS ({settings.llm_mapping_seconds:g}). "
            "The first decision on a new term will wait that long, then go on without the LLM."
        )


def _account(failure: ChatFailed, settings: Settings) -> str:
    """The endpoint's own words may be shown here, since it was sent nobody's data."""
    if failure.cause == "timeout":
        return f"{failure} ARIEL_LLM_TIMEOUT_SECONDS is {settings.llm_timeout_seconds:g}."
    said = (
        failure.said.replace(settings.llm_api_key.get_secret_value(), "***") if settings.llm_api_key else failure.said
    )
    return f"{failure} Detail: {said[:500]!r}" if said else str(failure)
