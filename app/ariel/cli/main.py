"""The `ariel` command. Only the commands that serve import the API and the pages, which take seconds to load."""

import json
import os
import sys
from contextlib import closing
from typing import Annotated

import typer

from ariel import __version__
from ariel.cli import community, demo, evaluate, keys, llm, protect, rules, shadow, transfer
from ariel.errors import ArielError
from ariel.learning.multilingual import Multilingual
from ariel.learning.resemblance import Resemblance
from ariel.logs import configure_logging
from ariel.norms.load import load_norms
from ariel.personal.service import note_running
from ariel.services.accounts.access import OPERATOR
from ariel.services.accounts.keys import create_first_admin_key
from ariel.services.accounts.sessions import make_link
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(keys.app, name="keys")
app.add_typer(rules.app, name="rules")
app.add_typer(shadow.app, name="shadow")
app.add_typer(community.app, name="community")
app.add_typer(llm.app, name="llm")
app.add_typer(evaluate.converters, name="convert")
app.command("eval")(evaluate.evaluate)
app.command("import")(transfer.import_file)
app.command("export")(transfer.export_file)
app.command()(demo.demo)
app.command()(protect.protect)
app.command()(protect.status)
app.command("open")(protect.open_pages)

Host = Annotated[str, typer.Option(help="The address to listen on.")]


@app.callback(invoke_without_command=True)
def ariel(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Decides what an AI agent may share, from each person's own earlier judgments. Settings are ARIEL_* variables."""
    if version:
        print(__version__)
        raise typer.Exit


@app.command()
def serve(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes serve requests.")] = 1,
    worker: Annotated[bool, typer.Option(help="Also do the background work.")] = True,
    personal: Annotated[bool, typer.Option("--personal", help="Serve what `ariel protect` set up.")] = False,
) -> None:
    """Migrate, serve the API and run the worker."""
    from ariel.cli import processes

    if install := protect.installed() if personal else None:
        os.environ.update(install.variables)
    listener, url = processes.listen(host, install.port if install else port)
    if install:
        note_running()
    os.environ["ARIEL_PUBLIC_URL"] = os.environ.get("ARIEL_PUBLIC_URL") or url
    settings = load_settings()
    configure_logging(settings.log_level)
    with closing(Runtime.open(settings)) as runtime:
        if not install and (first := create_first_admin_key(runtime)):
            print(f"Admin key, shown only now: {first.key}", flush=True)
    print(f"Ariel is at {url}", flush=True)
    processes.run(listener, api=True, worker=worker, processes=workers)


@app.command()
def worker(
    host: Host = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Serve /metrics, /healthz and /readyz.")] = None,
) -> None:
    """Do the background work alone. Any number of these can share a database."""
    from ariel.cli import processes

    migrate()
    if port is None:
        processes.work_alone()
    else:
        listener, url = processes.listen(host, port)
        print(f"Ariel's worker is at {url}", flush=True)
        processes.run(listener, api=False, worker=True)


@app.command()
def migrate() -> None:
    """Bring the database's schema up to date."""
    settings = load_settings()
    configure_logging(settings.log_level)
    Runtime.open(settings).close()


@app.command()
def models() -> None:
    """Download the models into ARIEL_MODEL_FOLDER, so that a later start needs no network."""
    settings = load_settings()
    configure_logging(settings.log_level)
    if not Resemblance.open(load_norms(settings.norms_file), settings.model_folder):
        raise typer.Exit(1)
    Multilingual(settings.model_folder)


@app.command()
def link(user: Annotated[str, typer.Argument(help="The user's id.")]) -> None:
    """Print a link that signs a user in once. It starts with ARIEL_PUBLIC_URL."""
    with closing(Runtime.open(load_settings())) as runtime:
        print(make_link(runtime, OPERATOR, user).url)


@app.command()
def openapi() -> None:
    """Print the OpenAPI description of the API."""
    from ariel.api.app import create_app

    print(json.dumps(create_app().openapi(), indent=2))


def main() -> None:
    try:
        app()
    except ArielError as error:
        sys.exit(f"ariel: {error}")
