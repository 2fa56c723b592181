"""`ariel community`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ariel.community.file import read_file, write_file
from ariel.community.learn import STEPS, learn
from ariel.community.pool import Contribution
from ariel.community.sheets import contributions_in
from ariel.community.summary import listing, summary
from ariel.errors import Invalid, Unavailable
from ariel.learning.resemblance import Resemblance
from ariel.norms.load import load_norms
from ariel.services.operations.contributions import contributions
from ariel.services.runtime import Runtime
from ariel.settings import Settings, load_settings

app = typer.Typer(no_args_is_help=True, help="Learn from many people's judgments, for ARIEL_COMMUNITY_FILE.")


@app.command("learn")
def learn_file(
    output: Annotated[Path, typer.Option(dir_okay=False, help="The community file to write or replace.")],
    files: Annotated[
        list[Path] | None, typer.Argument(exists=True, dir_okay=False, help="CSV files with a `user` column.")
    ] = None,
) -> None:
    """Learn from CSV files or, with none, from the users who have chosen to contribute."""
    # Imported here, so that the other commands do not load them.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    if not output.parent.is_dir():
        raise Invalid(str(output), "is in a folder that does not exist")
    if output.resolve() in {path.resolve() for path in files or ()}:
        raise Invalid(str(output), "is named twice, and would be overwritten")
    settings = load_settings()
    norms = load_norms(settings.norms_file)
    model = Resemblance.open(norms, settings.model_folder) if settings.embeddings else None
    if settings.embeddings and model is None:
        raise Unavailable("the embedding model cannot be loaded; set ARIEL_EMBEDDINGS=false to learn without it")
    source: Iterable[Contribution] = contributions_in(files) if files else _stored(settings)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        reading, fitting = progress.add_task("Reading", total=None), progress.add_task("Fitting", total=STEPS)
        learnt = learn(progress.track(source, task_id=reading), norms, model, lambda: progress.advance(fitting))
        progress.update(reading, total=learnt.judgments, completed=learnt.judgments)
        progress.update(fitting, completed=STEPS)
    write_file(learnt.file, output)
    print(f"Read {learnt.judgments:,} judgments, and wrote {output}.\n{summary(learnt.file)}\nLeft out:")
    for what, count in learnt.left_out.items():
        print(f"{count:>11,} {what}")


def _stored(settings: Settings) -> Iterator[Contribution]:
    # The file in use may be the one that is about to be made, or a faulty one to be replaced.
    with closing(Runtime.open(settings.model_copy(update={"community_file": None}))) as runtime:
        yield from contributions(runtime)


@app.command()
def show(file: Annotated[Path | None, typer.Argument(help="By default, ARIEL_COMMUNITY_FILE.")] = None) -> None:
    """Check a community file, and print all that it holds."""
    settings = load_settings()
    if (path := file or settings.community_file) is None:
        raise Invalid("FILE", "must be given, unless ARIEL_COMMUNITY_FILE is set")
    found = read_file(path)
    if found.norms != load_norms(settings.norms_file).digest:
        print("It was learnt under other norms. It still works, but would be better learnt again.", file=sys.stderr)
    print("\n".join([summary(found), *listing(found)]))
