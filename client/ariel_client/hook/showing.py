"""Posts a result to Ariel. Most calls pay for this, so it uses the standard library's lighter client."""

import json
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from ariel_client import results
from ariel_client.access import access
from ariel_client.hook.hosts import UNNAMED_SERVER

_SECONDS = 3


def show_result(event: dict[str, object], source: tuple[str, str], arguments: object, host: str) -> None:
    """The tool has run, so a fault here stops nothing. What Ariel was not shown is unread content later."""
    if not (result := event.get("tool_response") or event.get("tool_output") or event.get("error")):
        return
    with suppress(OSError, HTTPException, LookupError):
        address, key, user_id = access(host)
        url, (server, tool) = urlsplit(address), source
        body = results.body_of(user_id, tool, {"name": server or UNNAMED_SERVER}, arguments, result)
        connection = (HTTPSConnection if url.scheme == "https" else HTTPConnection)(url.netloc, timeout=_SECONDS)
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        connection.request("POST", f"{url.path.rstrip('/')}/v1/results", json.dumps(body), headers)
        connection.getresponse()
