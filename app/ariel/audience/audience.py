"""Who will see a call, and which ids it hands on."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ariel.audience.actions import Action, action_of
from ariel.audience.addressees import StandIn, named_in
from ariel.audience.shapes import texts, words
from ariel.audience.things import Id, Thing, ids_in, reach_of
from ariel.inputs.checks import ServerInput
from ariel.terms.meaning import THE_PUBLIC, THIS_COMPUTER

_PUBLISHING = {"tweet", "toot", "skeet", "publish"}
_ON_A_PAGE = {"uid", "selector", "element", "function"}
_ATTACHED = {"attachment", "file", "media"}


class Known(NamedTuple):
    """What earlier results have shown."""

    things: Mapping[str, Thing]
    page: str | None


class Audience(NamedTuple):
    to: list[str]
    named: list[str]  # Those that the arguments name, whose addresses are no part of what is sent.
    carried: list[Id]


def audience_of(tool: str, server: ServerInput, arguments: dict[str, Any], known: Known, stand_in: StandIn) -> Audience:
    action = action_of(tool, server)
    is_closed = server.local and server.annotations.get("openWorldHint") is False
    # A file that is being written may be JSON with a `url` in it.
    said = list(texts(arguments, in_json=not is_closed))
    if known.page and not _ON_A_PAGE.isdisjoint(keys[-1] for keys, _ in said):
        action = "browse"
    sends, ids = action in ("send", "hand on"), ids_in(said)
    found = named_in(said, stand_in, sends=sends)
    # Beside a `to`, an address with no stated part is data, and must be read as such.
    main, links = found["main"] or found["contact"], [*found["link"], *found["command"]]
    people = [] if action in ("look up", "fetch", "browse") else [*main, *found["copy"]]
    carried = [each for each in ids if action == "hand on" or (action == "send" and each.kind in _ATTACHED)]
    if is_closed and not people and not links:
        return Audience([THIS_COMPUTER], [], [])
    if found["link"] and action in ("fetch", "browse"):
        return Audience(links, links, [])
    if action == "browse":
        return Audience([known.page or f"an unknown page in {server.name}", *links], links, [])
    if action in ("look up", "fetch", "file"):
        return Audience([*links, server.name], links, [])
    # A channel or chat may be both an addressee and a thing whose people are known.
    is_addressed = sends and bool(main) and "reply" not in words(tool)
    on = [each for each in ids if not is_addressed or each.text in main or each.kind in ("chat", "channel")]
    to = [each for each in people if not any(each in id.text or each == stand_in("recipient", id.text) for id in on)]
    for id in on if action != "hand on" or not main else ():
        to += _seen_by(id, known.things.get(id.text, Thing()), tool, action, people, stand_in)
    reach = reach_of(said)
    if reach.is_public or not _PUBLISHING.isdisjoint(words(tool)):
        to = [*people, THE_PUBLIC]
    elif reach.has_others and action == "hand on":
        to += [stand_in(each.kind, each.text) for each in ids]
    is_kept = not to or not (sends or on or THE_PUBLIC in to)
    return Audience(list(dict.fromkeys([*to, *links, *[server.name] * is_kept])), [*people, *links], carried)


def _seen_by(id: Id, thing: Thing, tool: str, action: Action, named: list[str], stand_in: StandIn) -> list[str]:
    if thing.is_public:
        return [THE_PUBLIC]
    is_to_sender = action == "send" and id.kind in ("message", "mail", "email") and "all" not in words(tool)
    people = thing.senders if is_to_sender and thing.senders else thing.people
    itself = id.text if id.text in named else stand_in(id.kind, id.text)
    return [*people, itself] if thing.has_others or not people else people
