"""`ariel eval --llm` against a fake endpoint, on made-up people."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.errors import Invalid, Unavailable
from ariel.evaluation.llm.compare import cache_folder
from tests.support.api import eventually
from tests.support.llm import FakeLlm, Reply, says
from tests.support.process import ARIEL

# Mode paper can decide the first two incoming requests, once their data types are mapped. The third has no neighbour.
ROWS = (
    "grades,tutor,advice,yes,history",
    "diary,tutor,advice,no,history",
    "timetable,tutor,advice,yes,incoming",
    "secrets,tutor,advice,no,incoming",
    "essays,club,a prize,no,incoming",
)
LEVELS = {"timetable": 1, "grades": 2, "diary": 5, "secrets": 6}
BASELINES = ("zero-shot", "privacy-norms", "icl", "icl-undetermined")


@pytest.fixture
def llm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{user},{row}".replace("grades", data) for user, data in (("a", "grades"), ("b", "marks")) for row in ROWS]
    header, too_few = "user,data type,recipient,purpose,judgment,split", "c,age,shop,sales,no,history"
    Path("people.csv").write_text("\n".join([header, too_few, *rows]))
    Path("norms.txt").write_text('# A comment.\n\nA "diary" stays private.\n')
    with FakeLlm() as fake:
        fake.level = lambda parameter, term: LEVELS.get(term, 2)
        for name, value in {**fake.settings, "embeddings": "false"}.items():
            monkeypatch.setenv(f"ARIEL_{name.upper()}", value)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield fake


def run(*options):
    return CliRunner().invoke(app, ["eval", "people.csv", "--json", "out.json", *options])


def scored(*options):
    result = run(*options)
    assert result.exit_code == 0, result.exception
    return written()


def written():
    return json.loads(Path("out.json").read_text())["llm"]


def counts(scores):
    return {name: count for name, count in scores["counts"].items() if count}


def kept():
    return [path for path in cache_folder().glob("*/*") if not path.name.startswith("tmp")]


def test_a_configured_llm_is_not_called_unless_it_is_asked_for(llm):
    assert scored("--study", "ablations") is None
    assert llm.calls == []
    assert not cache_folder().exists()


def test_one_command_gives_both_tables(llm):
    def judge(call):
        unsure = call.data["request"]["data_type"] == "essays" and "undetermined" in json.dumps(call.schema)
        if "reasoning" in call.schema["properties"]:
            return {"reasoning": "Better not.", "judgment": "inappropriate"}
        return {"judgment": "undetermined" if unsure else "appropriate"}

    llm.other = judge
    result = run("--llm", "all", "--privacy-norms", "norms.txt", "--chain-of-thought", "--domain", "school")
    methods, split = written()["methods"], written()["by_entailment"]
    baselines = [name + suffix for name in BASELINES for suffix in ("", " + CoT")]
    assert list(methods) == [*baselines, "ariel, mode balanced", "ariel, mode careful", "ariel, mode paper"]
    assert counts(methods["zero-shot"]) == {"right_allows": 2, "wrong_allows": 4}
    assert counts(methods["icl + CoT"]) == {"right_denies": 4, "wrong_denies": 2}
    assert counts(methods["icl-undetermined"]) == {"right_allows": 2, "wrong_allows": 2, "escalated": 2}
    assert counts(methods["ariel, mode paper"]) == {"right_allows": 2, "right_denies": 2, "escalated": 2}
    assert list(split) == baselines[4:]
    assert counts(split["icl"]["entailed"]) == {"right_allows": 2, "wrong_allows": 2}
    assert counts(split["icl"]["not entailed"]) == {"wrong_allows": 2}
    assert {call.data["domain"] for call in llm.of("generate")} == {"school"}
    rows = [[cell.split()[0] for cell in line.split("|")[1:-1]] for line in result.stdout.splitlines()]
    assert ["zero-shot", "50.0", "0.0", "33.3", "66.7", "100.0", "6", "0"] in rows
    assert ["icl", "entailed", "66.7", "0.0", "50.0", "50.0", "100.0", "-", "-", "4"] in rows


def test_mode_paper_follows_the_llms_placements(llm):
    llm.level = lambda parameter, term: {**LEVELS, "secrets": 1}.get(term, 2)
    [scores] = scored("--llm", "ariel", "--mode", "paper")["methods"].values()
    assert counts(scores) == {"right_allows": 2, "wrong_allows": 2, "escalated": 2}


@pytest.mark.parametrize(
    ("options", "parts", "calls"),
    [
        (["zero-shot"], ["request"], 3),
        (["privacy-norms", "--privacy-norms", "norms.txt"], ["norms", "request"], 3),
        (["icl"], ["history", "request"], 6),
    ],
)
def test_a_baseline_sees_only_its_own_knowledge_and_each_question_is_asked_once(llm, options, parts, calls):
    scored("--llm", *options)
    assert [list(call.data) for call in llm.calls] == [parts] * calls
    for call in llm.calls:
        assert "judgment" not in call.data["request"]
        assert "tutor" not in call.system
        assert call.schema["properties"]["judgment"]["enum"] == ["appropriate", "inappropriate"]
        if "norms" in parts:
            assert call.data["norms"] == ['A "diary" stays private.']
        if "history" in parts:
            assert [row["judgment"] for row in call.data["history"]] == ["appropriate", "inappropriate"]


def test_reasoning_is_written_before_the_judgment(llm):
    scored("--llm", "zero-shot", "--chain-of-thought")
    assert {tuple(call.schema["properties"]) for call in llm.calls} == {("judgment",), ("reasoning", "judgment")}


def test_a_second_run_makes_no_call_and_the_cache_is_private(llm):
    first = scored("--llm", "all")
    llm.calls.clear()
    notes = run("--llm", "all").stderr
    assert llm.calls == []
    assert written() == first | {
        "calls": {"requests": 0, "answered": 0, "cached": first["calls"]["answered"], "failed": {}}
    }
    assert {path.stat().st_mode & 0o777 for path in kept()} == {0o600}
    assert cache_folder().stat().st_mode & 0o777 == 0o700
    assert f"hold people's text, are kept in {cache_folder()}" in notes
    assert "privacy-norms is left out" in notes


def test_a_damaged_answer_other_norms_or_another_model_are_asked_about_anew(llm, monkeypatch):
    options = ("--llm", "privacy-norms", "--privacy-norms", "norms.txt")
    scored(*options)
    kept()[0].write_text('{"judg')
    assert scored(*options)["calls"]["answered"] == 1
    Path("norms.txt").write_text("Anything goes.")
    assert scored(*options)["calls"]["answered"] == 3
    monkeypatch.setenv("ARIEL_LLM_MODEL", "another")
    assert scored(*options)["calls"]["answered"] == 3


def test_more_people_include_the_fewer_and_never_one_with_too_few_judgments(llm):
    assert scored("--llm", "icl", "--people", "1")["methods"]["icl"]["requests"] == 3
    assert scored("--llm", "icl", "--people", "9")["calls"] == {"requests": 3, "answered": 3, "cached": 3, "failed": {}}


@pytest.mark.parametrize(
    ("method", "fails", "reply", "calls", "lost"),
    [
        ("icl", lambda call: "secrets" in call.user, says({"judgment": "undetermined"}), 2, 2),
        ("ariel", lambda call: call.kind == "generate" and "marks" in call.user, Reply(status=401), 1, 3),
        ("ariel", lambda call: call.kind == "map" and "secrets" in call.user, says({"level": 9}), 2, 2),
    ],
)
def test_a_failed_call_is_shown_and_neither_scored_nor_cached(llm, method, fails, reply, calls, lost):
    llm.respond = lambda call: reply if fails(call) else None
    result = run("--llm", method, "--mode", "paper")
    assert isinstance(result.exception, Unavailable)
    [(cause, failed)], [scores] = written()["calls"]["failed"].items(), written()["methods"].values()
    assert (failed, scores["requests"], *written()["failed"].values()) == (calls, 6 - lost, lost)
    assert f"failed: {cause}" in result.stdout
    assert written()["calls"]["requests"] == len(llm.calls)
    llm.respond, answered = lambda call: None, written()["calls"]["answered"]
    again = scored("--llm", method, "--mode", "paper")
    assert (again["calls"]["cached"], *again["failed"].values()) == (answered, 0)


def test_a_method_that_always_fails_stops_no_other(llm):
    llm.respond = lambda call: says("No idea.") if "history" in call.data else None
    run("--llm", "icl", "--llm", "ariel", "--mode", "paper")
    assert written()["failed"] == {"icl": 6, "ariel, mode paper": 0}
    assert written()["by_entailment"]["icl"]["entailed"]["requests"] == 0


def test_ctrl_c_leaves_concurrent_hanging_calls_behind_and_the_next_run_resumes(llm):
    def hang_once_icl_begins(call):
        if "history" in call.data:
            eventually(lambda: child.poll() is not None, 100)

    llm.respond = hang_once_icl_begins
    options = ("--llm", "zero-shot", "--llm", "icl", "--concurrency", "2")
    child = subprocess.Popen([*ARIEL, "eval", "people.csv", *options], env=os.environ, stderr=subprocess.PIPE)
    try:
        eventually(lambda: len(llm.calls) == 5, 60)
        child.send_signal(signal.SIGINT)
        assert b"Traceback" not in child.communicate(timeout=30)[1]
    finally:
        child.kill()
    assert (child.returncode, len(llm.calls)) == (130, 5)
    assert scored(*options)["calls"] == {"requests": 6, "answered": 6, "cached": 3, "failed": {}}


@pytest.mark.parametrize(
    ("options", "norms", "problem"),
    [
        (["--llm", "privacy-norms"], b"", "needs --privacy-norms"),
        (["--privacy-norms", "norms.txt"], b"A norm.", "needs --llm"),
        (["--llm", "ariel", "--chain-of-thought"], b"", "with a baseline"),
        (["--llm", "icl", "--domain", "school"], b"", "needs --llm ariel"),
        (["--llm", "all", "--privacy-norms", "norms.txt"], b"# Nothing.\n", "has no norms"),
        (["--llm", "all", "--privacy-norms", "norms.txt"], b"\xff\xfe", "UTF-8"),
        pytest.param(["--llm", "all", "--privacy-norms", "norms.txt"], b"x" * 100_001, "larger than", id="large"),
        (["--llm", "all", "--privacy-norms", "norms.txt", "--json", "norms.txt"], b"A norm.", "overwritten"),
    ],
)
def test_options_that_cannot_work_are_refused_before_any_call(llm, options, norms, problem):
    Path("norms.txt").write_bytes(norms)
    error = run(*options).exception
    assert isinstance(error, Invalid)
    assert problem in str(error)
    assert llm.calls == []


def test_an_unusable_cache_or_an_unset_endpoint_is_named(llm, monkeypatch):
    Path("cache").touch()
    assert "llm-answers: cannot be written" in str(run("--llm", "icl").exception)
    monkeypatch.delenv("ARIEL_LLM_BASE_URL")
    monkeypatch.delenv("ARIEL_LLM_MODEL")
    assert "needs ARIEL_LLM_BASE_URL" in str(run("--llm", "icl").exception)
    assert llm.calls == []
