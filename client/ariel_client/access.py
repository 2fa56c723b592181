"""The address, key and user with which the proxy and the hook reach Ariel."""

import os

VARIABLES = ("ARIEL_URL", "ARIEL_KEY", "ARIEL_USER_ID")


def access(host: str | None) -> tuple[str, str, str]:
    """Raises `LookupError`, with what is missing."""
    url, key, user_id = found = [os.environ.get(name, "").strip() for name in VARIABLES]
    if missing := [name for name, value in zip(VARIABLES, found, strict=True) if not value]:
        raise LookupError(f"Set {', '.join(missing)} in this command's environment.")
    return url, key, user_id
