"""`ariel demo`: a throwaway instance with a made-up person."""

import os
import signal
import tempfile
from contextlib import closing
from typing import Annotated

import typer

from ariel.cli.demo_week import PERSON, live_the_week
from ariel.inputs.accounts import KeyInput
from ariel.services.accounts.access import OPERATOR
from ariel.services.accounts.keys import create_key
from ariel.services.accounts.sessions import make_link
from ariel.services.runtime import Runtime
from ariel.settings import load_settings


def demo(port: Annotated[int, typer.Option(min=0, max=65535, help="The default takes any free port.")] = 0) -> None:
    """Try the pages as a made-up person. It ignores your ARIEL_* settings, and keeps nothing."""
    from ariel.cli import processes

    listener, url = processes.listen("127.0.0.1", port)
    # Closing the terminal, or stopping the demo before it serves, must remove the database too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    for name in [name for name in os.environ if name.upper().startswith("ARIEL_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="ariel-demo-") as folder:
        os.environ.update(
            ARIEL_DATABASE_URL=f"sqlite:///{folder}/ariel.db",
            ARIEL_PUBLIC_URL=url,
            ARIEL_LOG_LEVEL="warning",
        )
        with closing(Runtime.open(load_settings(), deciding=True)) as runtime:
            agent_key = live_the_week(runtime)
            own = create_key(runtime, OPERATOR, KeyInput(role="user", name="Demo key", user_id=PERSON))
            link = make_link(runtime, OPERATOR, PERSON)
        print(f"Ariel's demo is at {url}\nThe user is {PERSON}. Ctrl-C stops the demo and removes its data.\n")
        print(f"Sign in: {link.url}\n\nUser key, to sign in again: {own.key}\nAgent key: {agent_key}", flush=True)
        processes.run(listener, api=True, worker=True)
