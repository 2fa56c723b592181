"""The address, key and user with which the proxy and the hook reach Ariel."""

import json
import os
import socket
import time

from ariel_client import home

VARIABLES = ("ARIEL_URL", "ARIEL_KEY", "ARIEL_USER_ID")
_STARTING_SECONDS = 20


def access(host: str | None) -> tuple[str, str, str]:
    """From the environment, or else from what `ariel protect` made for the host. Or raises `LookupError`."""
    url, key, user_id = found = [os.environ.get(name, "").strip() for name in VARIABLES]
    if not (missing := [name for name, value in zip(VARIABLES, found, strict=True) if not value]):
        return url, key, user_id
    if host and os.path.exists(home.install_file()):
        with open(home.install_file(), encoding="utf-8") as file:
            install = json.load(file)
        if host in install["keys"]:
            if install["command"]:
                start(install["port"], install["command"])
            return f"http://127.0.0.1:{install['port']}", install["keys"][host], install["user_id"]
    raise LookupError(f"Set {', '.join(missing)} in this command's environment.")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def start(port: int, command: list[str]) -> None:
    """Unless it runs. If two start it at once, the second finds the port taken and stops."""
    if is_listening(port):
        return
    import subprocess

    with open(os.path.join(home.folder(), "ariel.log"), "ab") as log:
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=home.folder(), start_new_session=True
        )
    deadline = time.monotonic() + _STARTING_SECONDS
    while not is_listening(port) and time.monotonic() < deadline:
        time.sleep(0.1)
