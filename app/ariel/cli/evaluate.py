"""`ariel eval` and `ariel convert`. Neither needs a server or a database."""

import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_json

from ariel.engine.profile import Conflicts, Mode, Policy
from ariel.errors import Invalid, Unavailable
from ariel.evaluation import convert
from ariel.evaluation.llm.plan import Method, make_plan
from ariel.evaluation.published import Dataset
from ariel.evaluation.studies import Study
from ariel.settings import load_settings

if TYPE_CHECKING:
    from rich.progress import Progress

converters = typer.Typer(no_args_is_help=True, help="Turn a published study into a CSV file for `ariel eval`.")

Output = Annotated[Path, typer.Argument(dir_okay=False, help="The CSV file to write. It must not exist yet.")]
_lives_option = partial(typer.Option, rich_help_panel="Lives")
_llm_option = partial(typer.Option, rich_help_panel="With an LLM")


def evaluate(
    files: Annotated[
        list[Path],
        typer.Argument(exists=True, dir_okay=False, help="A CSV file of people's judgments. --lives takes several."),
    ],
    mode: Annotated[Mode | None, typer.Option(help="Score this mode alone.")] = None,
    conflicts: Annotated[Conflicts, typer.Option(help="What opposing precedents do.")] = "vote",
    prior: Annotated[int, typer.Option(min=0, help="Judgments drawn as each person's history.")] = 60,
    incoming: Annotated[int, typer.Option(min=1, help="Judgments drawn as their incoming requests.")] = 10,
    seeds: Annotated[int, typer.Option(min=1, help="Draws for each person. A `split` column replaces them.")] = 3,
    people: Annotated[int | None, typer.Option(min=1, help="Take only this many people.")] = None,
    study: Annotated[list[Study] | None, typer.Option(help="Add a longer study. May be repeated.")] = None,
    published: Annotated[Dataset, typer.Option(help="Which of the paper's rows to show.")] = "education",
    json: Annotated[
        Path | None, typer.Option(dir_okay=False, allow_dash=True, help="Write JSON here; - prints it, and no tables.")
    ] = None,
    png: Annotated[Path | None, typer.Option(dir_okay=False, help="Draw the plots here.")] = None,
    lives: Annotated[
        bool, _lives_option("--lives", help="Draw nothing: take each person's calls in order, from an empty history.")
    ] = False,
    roles: Annotated[bool, _lives_option("--roles", help="Declare each recipient's role, from its column.")] = False,
    routine: Annotated[bool, _lives_option("--routine", help="Each person first allows what a task needs.")] = False,
    llm: Annotated[
        list[Method] | None,
        _llm_option(metavar="METHOD", help=f"Send the judgments to the LLM, to score {', '.join(Method)}. Repeatable."),
    ] = None,
    privacy_norms: Annotated[
        Path | None, _llm_option(exists=True, dir_okay=False, help="That baseline's norms, one on each line.")
    ] = None,
    chain_of_thought: Annotated[
        bool, _llm_option("--chain-of-thought", help="Also run each baseline with reasoning first.")
    ] = False,
    domain: Annotated[str | None, _llm_option(help="What the ladders are written for, such as education.")] = None,
    concurrency: Annotated[int, _llm_option(min=1, max=64, help="Calls at once.")] = 4,
) -> None:
    """Score the engine on people's real judgments."""
    # Imported here, so that the other commands do not load them.
    from ariel.evaluation import report, tables
    from ariel.evaluation.cases import Draw, read_sample, some_people
    from ariel.evaluation.llm.compare import cache_folder

    if lives and (study or llm or png or people):
        raise Invalid("--lives", "does not go with --study, --llm, --png or --people")
    if not lives and (roles or routine or files[1:]):
        raise Invalid("--lives", "is needed for --roles, --routine or several files")
    _check_outputs([*files, privacy_norms], json, png)
    policies = [Policy(name, conflicts) for name in ([mode] if mode else report.MODES)]
    if lives:
        _evaluate_lives(files, policies, json, roles=roles, routine=routine)
        return
    studies = set(study or ())
    if mode == "paper" and (inferring := studies & {Study.ABLATIONS, Study.COMMUNITY}):
        raise Invalid(f"--study {min(inferring)}", "needs mode balanced or careful")
    plan = make_plan(llm or (), privacy_norms, chain_of_thought, domain, concurrency)
    sample, draw, settings = read_sample(files[0].read_bytes()), Draw(prior, incoming, seeds), load_settings()
    if people:
        sample = some_people(sample, draw, people)
    if plan:
        print(f"The LLM's answers, which hold people's text, are kept in {cache_folder()}", file=sys.stderr)
    if Method.ALL in (llm or ()) and not privacy_norms:
        print("The baseline privacy-norms is left out: it needs --privacy-norms FILE", file=sys.stderr)
    with _progress() as progress:
        found = report.evaluate(sample, draw, policies, studies, published, plan, settings, progress.track)
    _show(found, tables.as_markdown(found), json)
    if png:
        from ariel.evaluation.plots import as_png

        _write(png, as_png(found))
    if found.llm and (failed := found.llm.calls.failed.total()):
        raise Unavailable(f"{failed:,} of the calls failed, so the scores are partial; run it again to retry them")


def _evaluate_lives(
    files: list[Path], policies: list[Policy], json: Path | None, *, roles: bool, routine: bool
) -> None:
    from ariel.evaluation.lives import read_lives, study_lives
    from ariel.evaluation.subject import Engine
    from ariel.evaluation.tables import lives_as_markdown
    from ariel.norms.load import load_norms

    lives = []
    for path in files:
        try:
            lives += read_lives(str(path), path.read_bytes())
        except Invalid as error:
            raise Invalid(f"{path}, {error.field}", error.problem) from None
    settings = load_settings()
    engine = Engine.open(load_norms(settings.norms_file), settings)
    with _progress() as progress:
        found = study_lives(lives, engine, policies, progress.track, roles=roles, routine=routine)
    _show(found, lives_as_markdown(found), json)


def _progress() -> "Progress":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    return Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))


def _show(found: object, tables: str, json: Path | None) -> None:
    if json == Path("-"):
        print(to_json(found, indent=2).decode())
        return
    print(tables)
    if json:
        _write(json, to_json(found, indent=2) + b"\n")


def _check_outputs(inputs: list[Path | None], json: Path | None, png: Path | None) -> None:
    """Fails before the run, which may be long."""
    if png and not find_spec("matplotlib"):
        raise Unavailable("--png needs matplotlib: pip install 'ariel-privacy[plots]'")
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, (json, png)):
        if not path.parent.is_dir():
            raise Invalid(str(path), "is in a folder that does not exist")
        if path.resolve() in taken:
            raise Invalid(str(path), "is named twice, and would be overwritten")
        taken.add(path.resolve())


def _write(path: Path, data: bytes, mode: str = "wb") -> None:
    try:
        with path.open(mode) as file:
            file.write(data)
    except OSError as error:
        raise Invalid(str(path), f"cannot be written ({error.strerror})") from None


@converters.command()
def education(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Holds the survey_*.csv files.")],
    output: Output,
) -> None:
    """The surveys of Shvartzshnaider et al. (2016)."""
    _save(convert.education(folder), output)


@converters.command()
def agent_permissions(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The study's processed_dataset.json.")],
    output: Output,
) -> None:
    """The study of Wu et al. (2026)."""
    _save(convert.agent_permissions(file), output)


@converters.command()
def chatbots(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The study's aligned survey data.")],
    output: Output,
    person: Annotated[str, typer.Option(help="The column that tells people apart.")],
    score: Annotated[str, typer.Option(help="The column of scores from 0 to 100.")],
    data: Annotated[str, typer.Option(help="The column that says what is shared.")],
    recipient: Annotated[str, typer.Option(help="The column that says with whom.")],
    purpose: Annotated[list[str], typer.Option(help="The purpose's column. Repeat it for each condition's.")],
) -> None:
    """The study of Tran et al. (2025), with a row for each vignette. Scores between 40 and 60 are dropped."""
    _save(convert.chatbots(file, person, score, data, recipient, purpose), output)


def _save(rows: list[convert.Row], output: Path) -> None:
    _write(output, convert.as_csv(rows).encode(), "xb")
    print(f"Wrote {len(rows):,} judgments by {len({row['user'] for row in rows}):,} people to {output}")
