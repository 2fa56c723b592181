"""`ariel protect`, `ariel status` and `ariel open`: Ariel on one's own computer."""

import time
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ariel.errors import Invalid
from ariel.inputs.accounts import KeyInput, UserInput
from ariel.learning.resemblance import Resemblance
from ariel.norms.load import load_norms
from ariel.personal import service
from ariel.personal.edits import Edits
from ariel.personal.hooks import is_hooked
from ariel.personal.hosts import Host, hosts_here
from ariel.personal.install import Install, folder
from ariel.personal.servers import is_wrapped, servers_in
from ariel.personal.settings_file import SettingsFile
from ariel.services.accounts import keys, users
from ariel.services.accounts.access import OPERATOR
from ariel.services.accounts.sessions import make_link
from ariel.services.escalations.read import count_pending
from ariel.services.operations.notifications import check_targets
from ariel.services.runtime import Runtime
from ariel_client import home
from ariel_client.access import is_listening, start

_PROJECT_FILES = (".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json", ".codex/config.toml", "opencode.json")


def protect(
    *,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask, and open no browser.")] = False,
    with_service: Annotated[
        bool, typer.Option("--service/--no-service", help="Keep Ariel running, or start it at need.")
    ] = True,
    shadow: Annotated[
        bool, typer.Option("--shadow", help="Only watch. `ariel shadow report` says what it saw.")
    ] = False,
    notify: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="An Apprise URL to tell of questions.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back what this command added.")] = False,
) -> None:
    """Put Ariel in front of the assistants on this computer."""
    if undo:
        return _undo(installed(), yes=yes)
    install, hosts = Install.load() or Install.new(), hosts_here()
    if not hosts:
        raise Invalid("HOME", "holds no settings of an assistant that Ariel knows")
    check_targets(notify or [])
    is_new, must_restart = not install.keys, notify is not None and notify != install.notify
    install.is_shadow, install.notify = shadow, install.notify if notify is None else notify
    edits = Edits(install)
    for host in hosts:
        edits.protect(host)
    service_file = service.service_file() if with_service else None
    if service_file and not service_file.exists():
        print(f"{service_file}: keep Ariel running")
    _confirm(edits, yes=yes)
    install.save()
    _make_keys(install, hosts)
    print("Loading the model (23 MB).")
    Resemblance.open(load_norms(), install.settings.model_folder)
    if must_restart:
        _stop(install)
    install.command = None if service_file and service.start_service(service_file) else service.COMMAND
    edits.save()
    if must_restart and install.command:
        start(install.port, install.command)
    print(f"Ariel {'only watches' if shadow else 'protects'} {', '.join(host.title for host in hosts)}. Restart them.")
    for host in (host for host in hosts if host.caveat):
        print(f"{host.title}: {host.caveat}")
    if is_new:
        _open(install, "Answer the first three quick questions, or Ariel will ask about everything", browser=not yes)
    return None


def status() -> None:
    """Say what is protected and what is not, whether Ariel is up, and what waits."""
    install = installed()
    when = "It starts at need." if install.command else "Start its service: calls that need it are blocked."
    print(f"Ariel is up at {install.url}." if is_listening(install.port) else f"Ariel is not running. {when}")
    if install.is_shadow:
        print("It only watches: nothing is stopped. Run `ariel protect` to enforce.")
    for host in hosts_here():
        print(f"{host.title}:", *_state_of(host), *filter(None, [host.caveat]), sep="\n  ")
    for name in (name for name in _PROJECT_FILES if Path(name).exists() and Path.cwd() != Path.home()):
        print(f"{name}: a project's own servers are not wrapped. Only an assistant's hook checks them.")
    with closing(Runtime.open(install.settings)) as runtime:
        print(f"Questions waiting: {count_pending(runtime, install.user_id)}")


def open_pages() -> None:
    """Sign in to your pages, in the browser."""
    _open(installed(), "Sign in", browser=True)


def installed() -> Install:
    if install := Install.load():
        return install
    raise Invalid("HOME", "has no personal Ariel. Run `ariel protect`")


def _confirm(edits: Edits, *, yes: bool) -> None:
    for file in edits.changed:
        print(f"{file.path}: {', '.join(file.changes)}")
    for problem in edits.left_alone:
        print(f"Left alone: {problem}")
    if not edits.changed:
        print("No settings need to change.")
    if not yes:
        typer.confirm("Go on?", abort=True)


def _make_keys(install: Install, hosts: list[Host]) -> None:
    with closing(Runtime.open(install.settings)) as runtime:
        users.put_user(runtime, install.user_id, UserInput())
        for host in (host for host in hosts if host.name not in install.keys):
            wanted = KeyInput(role="agent", name=host.title, user_id=install.user_id, evidence=False)
            made = keys.create_key(runtime, OPERATOR, wanted)
            install.keys[host.name], install.key_ids[host.name] = made.key, made.id


def _open(install: Install, words: str, *, browser: bool) -> None:
    if install.command:
        start(install.port, install.command)
    with closing(Runtime.open(install.settings)) as runtime:
        url = make_link(runtime, OPERATOR, install.user_id).url
    print(f"{words}: {url}")
    if browser:
        webbrowser.open(url)


def _undo(install: Install, *, yes: bool) -> None:
    edits = Edits(install)
    for host in hosts_here():
        edits.undo(host)
    _confirm(edits, yes=yes)
    edits.restore()
    if any(problem.startswith(tuple(install.texts)) for problem in edits.left_alone):
        raise Invalid("HOME", "has a file that may still use Ariel. Mend it, and undo again")
    if not install.command:
        service.remove_service()
    _stop(install)
    with closing(Runtime.open(install.settings)) as runtime:
        for key_id in install.key_ids.values():
            keys.revoke_key(runtime, OPERATOR, key_id)
    Path(home.install_file()).unlink()
    print(f"Ariel protects nothing now. Your answers stay in {folder()}.")


def _stop(install: Install) -> None:
    if is_listening(install.port):
        service.stop()
    deadline = time.monotonic() + 15
    while is_listening(install.port) and time.monotonic() < deadline:
        time.sleep(0.1)


def _state_of(host: Host) -> list[str]:
    try:
        servers = servers_in(SettingsFile(host.servers_file), host)
        states = {" in ".join([f"the server {keys[-1]}", *keys[1:-2]]): is_wrapped(entry) for keys, entry in servers}
        states |= {"built-in tools": is_hooked(SettingsFile(host.hooks_file), host)} if host.hooks_file else {}
    except (ValueError, OSError, AttributeError, TypeError) as error:
        return [f"NOT protected: its settings cannot be read ({error})"]
    return [f"{'protected' if is_protected else 'NOT protected'}: {name}" for name, is_protected in states.items()]
