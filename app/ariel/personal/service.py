"""Keeps Ariel running: by a systemd user unit or a launchd agent."""

import os
import plistlib
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from ariel.personal.install import folder

COMMAND = [sys.executable, "-m", "ariel", "serve", "--personal"]
_LABEL = "ariel"
_UNIT = """\
[Unit]
Description=Ariel, which decides what your assistants may share

[Service]
ExecStart={command}
Restart=on-failure

[Install]
WantedBy=default.target
"""


def service_file() -> Path | None:
    """None where there is nothing to keep a program running."""
    if sys.platform == "darwin":
        return Path.home() / f"Library/LaunchAgents/{_LABEL}.plist"
    if shutil.which("systemctl") and _run("systemctl", "--user", "show-environment"):
        return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", f"systemd/user/{_LABEL}.service")
    return None


def start_service(path: Path) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".plist":
        path.write_bytes(
            plistlib.dumps({"Label": _LABEL, "ProgramArguments": COMMAND, "RunAtLoad": True, "KeepAlive": True})
        )
        _run("launchctl", "bootout", f"gui/{os.getuid()}/{_LABEL}")
        return _run("launchctl", "bootstrap", f"gui/{os.getuid()}", str(path))
    path.write_text(_UNIT.format(command=" ".join(f'"{word}"' for word in COMMAND).replace("%", "%%")))
    return _run("systemctl", "--user", "daemon-reload") and _run("systemctl", "--user", "enable", "--now", _LABEL)


def remove_service() -> None:
    if (path := service_file()) and path.exists():
        if path.suffix == ".plist":
            _run("launchctl", "bootout", f"gui/{os.getuid()}/{_LABEL}")
        else:
            _run("systemctl", "--user", "disable", "--now", _LABEL)
        path.unlink()


def note_running() -> None:
    (folder() / "ariel.pid").write_text(str(os.getpid()))


def stop() -> None:
    """Only while its port answers, or the id may by now be another program's."""
    with suppress(OSError, ValueError):
        os.kill(int((folder() / "ariel.pid").read_text()), signal.SIGTERM)


def _run(*command: str) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0
