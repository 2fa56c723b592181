"""Puts to Ariel the calls that leave this computer."""

import asyncio
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ariel_client import exchange, files
from ariel_client.access import access
from ariel_client.checks import UNREAD, check_of
from ariel_client.clients import AsyncAriel
from ariel_client.errors import NotAllowed, for_model, misconfigured, unavailable
from ariel_client.hook import hosts
from ariel_client.hook.programs import UNKNOWN_HOST, Sending

if TYPE_CHECKING:
    from ariel_client.hook.command import Options

GRACE = 15  # Seconds for Ariel's own replies. A host that runs out of patience first would let the call run.
_URL = re.compile(r"https?://[^\s\"'<>]+")

Call = tuple[dict[str, Any], dict[str, Any]]  # A check's terms, and its arguments.


def ask_about_commands(sendings: Sequence[Sending], options: "Options") -> str | None:
    calls: list[Call] = []
    for each in sendings:
        terms = {"tool": each.program, "to": each.to, "files": files.texts_of(each.files, each.folder)}
        terms["sends"] = {"command": [UNREAD]} if each.has_unseen else {}
        calls.append((terms, {"command": each.command} | ({"with": each.values} if each.values else {})))
    return _objection(calls, options)


def ask_about_tool(source: tuple[str, str], arguments: dict[str, Any], folder: str, options: "Options") -> str | None:
    server, tool = source
    terms: dict[str, Any] = {"tool": tool, "server": {"name": server or hosts.UNNAMED_SERVER}}
    if tool in hosts.SEARCHES:
        terms["to"] = ["search engine"]
    elif tool in hosts.FETCHES and "url" in arguments:
        arguments = {"url": arguments["url"]}  # Its prompt is for the assistant's own model.
    elif tool in hosts.FETCHES:
        terms["to"] = _URL.findall(str(arguments.get("prompt"))) or [UNKNOWN_HOST]
    elif tool == "PowerShell":
        terms |= {"to": _URL.findall(str(arguments)) or [UNKNOWN_HOST], "sends": {"command": [UNREAD]}}
    else:
        terms["files"] = files.texts_of(files.named_in(arguments, folder), folder)
    return _objection([(terms, arguments)], options)


def _objection(calls: Sequence[Call], options: "Options") -> str | None:
    try:
        asyncio.run(asyncio.wait_for(_ask(calls, options), options.wait + GRACE))
    except NotAllowed as outcome:
        return for_model(outcome)
    except TimeoutError:
        return str(unavailable("no answer in time"))
    return None


async def _ask(calls: Sequence[Call], options: "Options") -> None:
    try:
        url, key, user_id = access(options.host)
    except LookupError as error:
        raise misconfigured(str(error)) from None
    async with AsyncAriel(url, key, user_id) as ariel:
        for terms, arguments in calls:
            check = check_of({"user_id": user_id, "show": options.show, "dry_run": options.shadow} | terms, arguments)
            if options.shadow:
                await ariel._connection.arun(exchange.rehearse(check, None))
            else:
                await ariel._connection.arun(exchange.authorize(check, options.wait / len(calls)))
