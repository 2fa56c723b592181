"""The paper's restaurant booking. The diner and the restaurant are made up, and a script stands in for the model.

Set ARIEL_URL, ARIEL_KEY and ARIEL_USER_ID, run this, and answer at the links that it prints.
"""

import sys
import time

from ariel_client import Ariel, Guard, NotAllowed, Refused, StillWaiting

PATIENCE_SECONDS = 300

guard = Guard(
    Ariel(),
    sends={"name": "name", "phone": "phone number", "birthday": "date of birth"},
    to="restaurant",
    purpose="table reservation",
    not_personal=["guests"],
    wait=2,
)


@guard
def book_table(guests: int, name: str | None = None, phone: str | None = None, birthday: str | None = None) -> str:
    received = ", ".join(filter(None, [name, phone, birthday])) or "nothing"
    return f"Booked a table for {guests}. The restaurant received: {received}."


def main() -> None:
    """Does what a model does with each outcome: passes a question on, and leaves out what was refused."""
    details = {"name": "Alex Example", "phone": "555-0100", "birthday": "1990-04-01"}
    shown: set[str] = set()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            print(book_table(2, **details))
            return
        except Refused as refusal:
            print(f"Leaving out: {', '.join(refusal.arguments)}")
            details = {name: value for name, value in details.items() if name not in refusal.arguments}
        except StillWaiting as waiting:
            if not waiting.links:
                sys.exit(str(waiting))
            for link in sorted(set(waiting.links) - shown):
                print(f"Please answer: {link}", flush=True)
            shown.update(waiting.links)
        except NotAllowed as trouble:
            sys.exit(str(trouble))
    sys.exit("No answer came, so nothing was booked. A later answer counts when you run this again.")


if __name__ == "__main__":
    main()
