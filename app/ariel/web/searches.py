"""Carries a search from page to page.

Its words are posted once. From then on they travel in the address, sealed for this session, so Back, reloading and
paging work while no history or proxy's log can read them.
"""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from cryptography.fernet import Fernet, InvalidToken

from ariel.services.accounts.receipts import seal_of
from ariel.web.visits import Visit


def _key(visit: Visit) -> Fernet:
    return seal_of(visit.request.scope["token"], b"search")


def seal(visit: Visit, words: Mapping[str, str | None]) -> str:
    given = {name: text for name, text in words.items() if text}
    return _key(visit).encrypt(json.dumps(given, ensure_ascii=False).encode()).decode() if given else ""


def unseal(visit: Visit, sealed: str) -> dict[str, str]:
    """A search from another session is no search."""
    try:
        return dict(json.loads(_key(visit).decrypt(sealed.encode(errors="replace"))))
    except InvalidToken:
        return {}


def query(**parameters: object) -> str:
    """With its question mark, and without the parameters that are empty."""
    given = urlencode({name: value for name, value in parameters.items() if value}, doseq=True)
    return given and f"?{given}"
