"""The pages' snippets and the example, run as their readers would."""

import re
import runpy
import threading
from pathlib import Path

import pytest

from tests.support.api import flow

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def agreeable(person, monkeypatch):
    """Says yes to every question."""
    for name, value in person.environment.items():
        monkeypatch.setenv(name, value)
    done = threading.Event()

    def agree():
        while not done.wait(0.02):
            if person.pending():
                person.answer()

    person.meanwhile(agree)
    yield
    done.set()


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("client/README.md", ["Booked."]),
        (
            "docs/agents.md",
            ["Sent: Can we move it?", "Booked.", "The mail may go.", "Please answer at http", "True exact"],
        ),
    ],
)
def test_the_snippets_run(page, printed, capsys):
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)), {})
    lines = capsys.readouterr().out.splitlines()
    assert [line[: len(start)] for line, start in zip(lines, printed, strict=True)] == printed


def test_the_booking_leaves_out_what_was_refused_and_asks_about_the_rest(person, capsys):
    person.judge(flow("date of birth"), "inappropriate")
    person.judge(flow("name"))
    runpy.run_path(str(ROOT / "examples/restaurant_booking.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Leaving out: birthday"
    assert lines[-1] == "Booked a table for 2. The restaurant received: Alex Example, 555-0100."
