"""Writes a JSON object as its difference from a similar one. Every value, and the order of keys, comes back as it was.

A change to a value is one of:

- 0: none;
- another integer: a float moved by that many thousandths. A refit moves thousands of scores by one or two;
- a list: an object kept its keys, and these are the changes to its values, in order;
- {"keys": ..., "values": ...}: an object with other keys, each a new name or a [start, stop] run of the old ones;
- {"new": ...}: another value.

Patches are stored, so every later Ariel must read this format.
"""

import zlib
from typing import Any

from pydantic_core import from_json, to_json

Document = dict[str, Any]


def make(base: Document, wanted: Document) -> bytes:
    models = _models(base, wanted)
    return zlib.compress(to_json({"models": models, "change": _change(_with_models(base, models), wanted)}))


def apply(base: Document, patch: bytes) -> Document:
    """The result shares what is unchanged with the base, so neither may be altered."""
    fields = from_json(zlib.decompress(patch))
    document: Document = _changed(_with_models(base, fields["models"]), fields["change"])
    return document


def _models(base: Document, wanted: Document) -> dict[str, str | None]:
    """For each top-level object that the base lacks, the field with most of its keys. None is the base itself."""
    parts: dict[str | None, Document] = {None: base} | {
        name: part for name, part in base.items() if isinstance(part, dict)
    }
    models = {}
    for name, part in wanted.items():
        if isinstance(part, dict) and name not in parts:
            shared = {other: len(part.keys() & parts[other].keys()) for other in parts}
            models[name] = max(shared, key=shared.__getitem__)
    return models


def _with_models(base: Document, models: dict[str, str | None]) -> Document:
    return base | {name: base if model is None else base[model] for name, model in models.items()}


def _change(old: Any, new: Any) -> Any:
    if type(old) is not type(new):
        return {"new": new}
    if isinstance(new, dict):
        values = [_change(old.get(key), value) for key, value in new.items()]
        if list(old) != list(new):
            return {"keys": _runs(old, new), "values": values}
        return values if any(values) else 0
    if old == new:
        return 0
    if isinstance(new, float) and abs(old) + abs(new) < 1e9:
        thousandths = round((new - old) * 1000)
        if thousandths and _moved(old, thousandths) == new:
            return thousandths
    return {"new": new}


def _changed(old: Any, change: Any) -> Any:
    if isinstance(change, int):
        return _moved(old, change) if change else old
    if isinstance(change, list):
        keys, values = list(old), change
    elif "keys" in change:
        keys, values = _keys(old, change["keys"]), change["values"]
    else:
        return change["new"]
    return {key: _changed(old.get(key), each) for key, each in zip(keys, values, strict=True)}


def _moved(number: float, thousandths: int) -> float:
    return (round(number * 1000) + thousandths) / 1000


def _runs(old: Document, new: Document) -> list[str | list[int]]:
    places = {key: place for place, key in enumerate(old)}
    runs: list[str | list[int]] = []
    for key in new:
        if (place := places.get(key)) is None:
            runs.append(key)
        elif runs and isinstance(runs[-1], list) and runs[-1][1] == place:
            runs[-1][1] += 1
        else:
            runs.append([place, place + 1])
    return runs


def _keys(old: Document, runs: list[str | list[int]]) -> list[str]:
    known = list(old)
    return [key for run in runs for key in ([run] if isinstance(run, str) else known[run[0] : run[1]])]
