"""Where Ariel keeps a person's keys and data on their computer. No agent may go there."""

import os
import sys

OFF_LIMITS = "Ariel's own keys, data and commands are for the user alone. Ask them to do this themselves."


def folder() -> str:
    """The platform's usual folder for a program's data."""
    if sys.platform == "win32":
        return os.path.join(os.environ["LOCALAPPDATA"], "ariel")
    if sys.platform == "darwin":
        return os.path.expanduser("~/Library/Application Support/ariel")
    return os.path.join(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"), "ariel")


def install_file() -> str:
    return os.path.join(folder(), "install.json")


def is_ariels(path: str) -> bool:
    own = [folder()]
    if (database := os.environ.get("ARIEL_DATABASE_URL", "")).startswith("sqlite:///"):
        own += [database.removeprefix("sqlite:///") + ending for ending in ("", "-wal")]
    real = os.path.realpath(path) + os.sep
    return any(real.startswith(os.path.realpath(each) + os.sep) for each in own)
