"""A decorated function's arguments, by the names that a declaration uses."""

import inspect
from collections.abc import Collection
from typing import Any


def by_name(function: object, bound: inspect.BoundArguments, declared: Collection[str]) -> dict[str, Any]:
    """The arguments that the body will see, with its defaults, with **kwargs spread out, and without a method's own."""
    bound.apply_defaults()
    named: dict[str, Any] = {}
    for position, (name, value) in enumerate(bound.arguments.items()):
        if bound.signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
            named |= _spread(name, value, named.keys(), declared)
        elif position or name in declared or not (name in ("self", "cls") and _owns(value, function)):
            named[name] = value
    return named


def _spread(name: str, keywords: dict[str, Any], taken: Collection[str], declared: Collection[str]) -> dict[str, Any]:
    """A declaration of **kwargs covers only the keywords that have none of their own.

    A keyword that repeats a positional-only name stays in **kwargs: it is not the argument that was declared.
    """
    own = {key for key in keywords if key != name and key not in taken and (key in declared or name not in declared)}
    rest = {key: value for key, value in keywords.items() if key not in own}
    return {key: keywords[key] for key in own} | {name: rest}


def _owns(value: object, function: object) -> bool:
    """Whether the value is the class that defines the function, a subclass, or an instance of one."""
    owner = getattr(function, "__qualname__", "").rpartition(".")[0]
    classes = type(value).__mro__ + (value.__mro__ if isinstance(value, type) else ())
    return any(each.__qualname__ == owner for each in classes)
