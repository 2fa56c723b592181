"""One of an assistant's settings files, in JSON or TOML."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit

from ariel.personal import jsonc


class SettingsFile:
    def __init__(self, path: Path) -> None:
        """Raises `ValueError` or `OSError` for one that cannot be read."""
        self.path, self._is_toml = path, path.suffix == ".toml"
        self.before = path.read_bytes().decode() if path.exists() else None
        self.text = self.before or ""
        if not self._is_toml and jsonc.is_empty(self.text):
            self.text = f"{self.text}\n{{}}\n".lstrip()
        if not isinstance(self.get(()), dict):
            raise ValueError("it holds no object")
        self.changes: list[str] = []

    def get(self, keys: Sequence[str]) -> Any:
        value = tomlkit.parse(self.text).unwrap() if self._is_toml else jsonc.loads(self.text.removeprefix("\ufeff"))
        for key in keys:
            if not isinstance(value, dict | None):
                raise ValueError(f"{key} is not in an object")
            value = (value or {}).get(key)
        return value

    def set(self, keys: Sequence[str], value: Any) -> None:
        """None removes it."""
        if value == self.get(keys):
            return
        if not self._is_toml:
            mark = "\ufeff" * self.text.startswith("\ufeff")
            self.text = mark + jsonc.with_value(self.text.removeprefix(mark), keys, value)
            return
        table: Any = (document := tomlkit.parse(self.text))
        for key in keys[:-1]:
            table = table[key]
        if value is None:
            del table[keys[-1]]
        else:
            table[keys[-1]] = value
        self.text = document.as_string()

    def save(self) -> None:
        """Whole or not at all, through any link, and with the file's own permissions."""
        path = self.path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        (new := path.with_name(f"{path.name}.new")).touch(0o600)
        new.write_bytes(self.text.encode())
        if path.exists():
            shutil.copymode(path, new)
        new.replace(path)
