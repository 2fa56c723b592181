"""How every page changes what Ariel decides: preview it, ask first if need be, make it, and say what it did."""

from hashlib import sha256

from fastapi import Response

from ariel.records.changes import Effect
from ariel.services.changes.effect import Action, effect_of
from ariel.web.visits import Visit, go


def fingerprint(effect: Effect, choices: object = None) -> str:
    """Of what a person must have seen before they agree. A form sends it back as `seen`."""
    told = [each.id for each in effect.lifted.first], [(each.id, each.status) for each in effect.settled], choices
    return sha256(repr(told).encode()).hexdigest()[:16]


def change(
    visit: Visit, action: Action, back: str, done: str, *, offer_to_keep: bool = False, warning: str = ""
) -> Response:
    """It asks first if that lifts a refusal, or if the form comes from a page that other changes have outdated."""
    effect, seen = effect_of(visit.runtime, visit.user, action), visit.field("seen")
    is_stale = visit.field("revision") not in ("", str(effect.revision))
    must_ask = effect.lifted.count or is_stale or warning or (offer_to_keep and effect.overruled.count)
    if seen == fingerprint(effect) or not (seen or must_ask):
        return make(visit, action, effect, back, done)
    query = visit.request.scope["query_string"].decode("latin-1")
    return visit.page(
        "confirm",
        effect=effect,
        seen=fingerprint(effect),
        is_stale=is_stale,
        warning=warning,
        offer_to_keep=offer_to_keep,
        action=visit.request.scope["raw_path"].decode("latin-1") + (query and f"?{query}"),
        fields=[each for each in visit.form.multi_items() if each[0] not in ("csrf", "seen", "revision", "keep")],
        back=back,
    )


def make(visit: Visit, action: Action, effect: Effect, to: str, done: str) -> Response:
    action(visit.runtime)
    visit.request.scope["effect"] = effect
    return go(to, done)
