"""Works out the changes to assistants' settings, without making them."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ariel.personal.hooks import set_hooks
from ariel.personal.hosts import Host
from ariel.personal.install import Install
from ariel.personal.servers import is_ours, is_wrapped, servers_in, set_entry, unwrapped, wrapped
from ariel.personal.settings_file import SettingsFile


@dataclass
class Edits:
    install: Install
    files: dict[Path, SettingsFile] = field(default_factory=dict)
    left_alone: list[str] = field(default_factory=list)

    def protect(self, host: Host) -> None:
        options, proxied = ["--show", *["--shadow"] * self.install.is_shadow], dict[str, bool]()

        def wrap_all(file: SettingsFile) -> None:
            for keys, entry in list(servers_in(file, host)):
                name, before, new = keys[-1], file.text, entry
                proxy = [_program("ariel-mcp"), f"--host={host.name}", *options, f"--name=my {name} server"]
                if is_ours(entry) or not is_wrapped(entry):
                    set_entry(file, keys, new := wrapped(entry, host, proxy, self.install.remotes) or entry)
                if not is_wrapped(new):
                    self.left_alone.append(f"{file.path}: the server {name} cannot be wrapped")
                # The hook knows a server by its name alone.
                proxied[name] = proxied.get(name, True) and is_wrapped(new)
                file.changes += [f"wrap the server {name}"] * (file.text != before)

        def hook(file: SettingsFile) -> None:
            skipped = [word for name in proxied if proxied[name] for word in ("--proxied", name)]
            before = file.text
            set_hooks(file, host, [_program("ariel-hook"), host.name, *options, *skipped])
            file.changes += ["add the hook"] * (file.text != before)

        self._edit(host.servers_file, wrap_all)
        if host.hooks_file:
            self._edit(host.hooks_file, hook)

    def undo(self, host: Host) -> None:
        def unwrap_all(file: SettingsFile) -> None:
            for keys, entry in list(servers_in(file, host)):
                if is_ours(entry):
                    set_entry(file, keys, unwrapped(entry, host, self.install.remotes))
                    file.changes.append(f"unwrap the server {keys[-1]}")

        def unhook(file: SettingsFile) -> None:
            before = file.text
            set_hooks(file, host, None)
            file.changes += ["remove the hook"] * (file.text != before)

        self._edit(host.servers_file, unwrap_all)
        if host.hooks_file:
            self._edit(host.hooks_file, unhook)

    @property
    def changed(self) -> list[SettingsFile]:
        return [file for file in self.files.values() if file.changes]

    def save(self) -> None:
        """The record comes first, so that whatever is changed can be undone."""
        for file in self.changed:
            first, last = self.install.texts.get(str(file.path), [file.before, file.before])
            self.install.texts[str(file.path)] = [first, file.text] if last == file.before else [None, None]
        self.install.save()
        for file in self.changed:
            file.save()

    def restore(self) -> None:
        """A file that nobody else has changed goes back to the very text that it had."""
        for file in self.changed:
            first, last = self.install.texts.get(str(file.path), [None, None])
            if last == file.before and first is None:
                file.path.unlink()
            else:
                file.text = first if last == file.before and first is not None else file.text
                file.save()

    def _edit(self, path: Path, change: Callable[[SettingsFile], None]) -> None:
        try:
            change(file := self.files.get(path) or SettingsFile(path))
            self.files[path] = file
        except (ValueError, OSError, AttributeError, TypeError) as error:
            self.files.pop(path, None)
            self.left_alone.append(f"{path}: it cannot be read ({error})")


def _program(name: str) -> str:
    """The one that was installed with this Ariel. A host may not have the user's PATH."""
    return shutil.which(name, path=Path(sys.executable).parent) or name
