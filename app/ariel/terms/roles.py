"""Roles: what kind of recipient a party is, and which wider roles take that in."""

from collections.abc import Iterable, Mapping


class RoleOrder:
    def __init__(self, kinds: Iterable[Mapping[str, Iterable[str]]]) -> None:
        """Each table holds, for a role, the narrower roles that are kinds of it."""
        self._parents: dict[str, list[str]] = {}
        for table in kinds:
            for wide, narrower in table.items():
                for narrow in narrower:
                    self._parents.setdefault(narrow, []).append(wide)

    def wider(self, role: str) -> tuple[str, ...]:
        """The role, then every role that it is a kind of, nearest first."""
        found = [role]
        for each in found:
            found += [parent for parent in self._parents.get(each, ()) if parent not in found]
        return tuple(found)
