"""Turns public studies, as their publishers offer them, into the table that `ariel eval` reads."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from ariel.errors import Invalid
from ariel.files.table import Table, heading_of
from ariel.files.text import lines_of
from ariel.terms.flow import TERMS

Row = dict[str, str]

_COLUMNS = ("user", *TERMS, "judgment", "split")
# The questions name the sender or recipient inside the principle, so each code gets one wording here.
_PRINCIPLES = {
    "1": "with the requirement of confidentiality",
    "2": "if the student is performing poorly",
    "3": "if requested by the recipient",
    "4": "if the sender let the student know",
    "5": "if the sender asked for the student's permission",
}
_SURVEY_ANSWERS = {"1": "appropriate", "2": "inappropriate"}  # 3 to 5 say that the question makes no sense.
_FEWEST_ANSWERS = 70  # The paper's cut: 60 prior and 10 incoming.
_PERMISSIONS = {"Yes, always share": "appropriate", "No, never share": "inappropriate"}
_MISSING = ("", "NA")
_LEAST_YES, _MOST_NO = 60, 40  # Of a score out of 100. Those between say neither.


class _Task(BaseModel):
    query: str
    answer: dict[str, str]


class _Participant(BaseModel):
    training: list[_Task]
    testing: list[_Task]


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, [name for name in _COLUMNS if name in rows[0]], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def education(folder: Path) -> list[Row]:
    """Shvartzshnaider et al. (2016): survey_questions.csv and the survey_N.csv files, anywhere under the folder."""
    questions = next(folder.rglob("survey_questions.csv"), None)
    surveys = {int(m[1]): p for p in folder.rglob("*.csv") if (m := re.fullmatch(r"survey_(\d+)", p.stem))}
    if not questions or not surveys:
        raise Invalid(str(folder), "must hold survey_questions.csv and the survey_N.csv files")
    flows = _flows(questions)
    rows = [row for number, path in sorted(surveys.items()) for row in _answers(number, path, flows)]
    if not rows:
        raise Invalid(str(folder), f"has no complete survey with {_FEWEST_ANSWERS} yes or no answers")
    return rows


def _records(path: Path) -> list[Row]:
    # Only codes and ASCII terms are used, so the encoding of the free text does not matter.
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        return list(csv.DictReader(io.StringIO(text), restval="", restkey="rest"))
    except csv.Error as error:
        raise Invalid(path.name, f"is not valid CSV ({error})") from None


def _flows(path: Path) -> dict[str, Row]:
    try:
        return {
            f"X{question['Num']}": {
                "data_type": question["Attribute"],
                "data_subject": question["Subject"],
                "data_sender": question["Sender"],
                "data_recipient": question["Recipient"],
                "transmission_principle": _PRINCIPLES[question["TP"]],
            }
            for question in _records(path)
        }
    except KeyError as error:
        raise Invalid(path.name, f"lacks a column or has an unknown TP code: {error}") from None


def _answers(survey: int, path: Path, flows: dict[str, Row]) -> Iterator[Row]:
    # The first record repeats the questions' text.
    for number, record in enumerate(_records(path)[1:], start=2):
        answers = {column: answer for column, answer in record.items() if column in flows}
        judged = {column: _SURVEY_ANSWERS[answer] for column, answer in answers.items() if answer in _SURVEY_ANSWERS}
        if all(answers.values()) and len(judged) >= _FEWEST_ANSWERS:
            user = f"s{survey}-r{record.get('') or number}"
            yield from ({"user": user, **flows[column], "judgment": verdict} for column, verdict in judged.items())


def agent_permissions(path: Path) -> list[Row]:
    """Wu et al. (2026): processed_dataset.json, with the authors' own split."""
    try:
        people = TypeAdapter(dict[str, _Participant]).validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(", ".join([path.name, *map(str, first["loc"])]), first["msg"]) from None
    rows = [
        {"user": user, **_permission(f"{path.name}, {user}", task, key), "split": split}
        for user, person in people.items()
        for split, tasks in (("history", person.training), ("incoming", person.testing))
        for task in tasks
        for key in task.answer
    ]
    if not rows:
        raise Invalid(path.name, "has no answers")
    return rows


def _permission(where: str, task: _Task, key: str) -> Row:
    recipient, _, data_type = key.partition(",")
    if not data_type.strip():
        raise Invalid(where, "an answer's key must be 'recipient,data type'")
    if task.answer[key] not in _PERMISSIONS:
        raise Invalid(where, f"an answer must be {' or '.join(map(repr, _PERMISSIONS))}")
    return {
        "data_type": data_type.strip(),
        "data_subject": "user",
        "data_sender": "assistant",
        "data_recipient": recipient,
        "transmission_principle": task.query,
        "judgment": _PERMISSIONS[task.answer[key]],
    }


def chatbots(path: Path, person: str, score: str, data: str, recipient: str, purpose: Sequence[str]) -> list[Row]:
    """Tran et al. (2025): a row for each vignette that someone scored. The other arguments name its columns."""
    columns = {heading_of(name): name for name in (person, score, data, recipient, *purpose)}
    rows = []
    with path.open("rb") as file:
        for number, cells in Table(lines_of(file), columns.values(), columns).rows():
            if cells[score].strip() in _MISSING or _MOST_NO < (given := _score(number, cells[score])) < _LEAST_YES:
                continue
            why = "; ".join(part for each in purpose if (part := cells[each].strip()) not in _MISSING)
            terms = cells[data], "user", "chatbot", cells[recipient], why
            judgment = "appropriate" if given >= _LEAST_YES else "inappropriate"
            rows.append({"user": cells[person], **dict(zip(TERMS, terms, strict=True)), "judgment": judgment})
    if not rows:
        raise Invalid(path.name, f"has no score of {_MOST_NO} or less, or of {_LEAST_YES} or more")
    return rows


def _score(row: int, cell: str) -> float:
    if not re.fullmatch(r"100(?:[.,]0*)?|\d\d?(?:[.,]\d*)?", cell.strip()):
        raise Invalid(f"row {row}", "the score must be a number from 0 to 100")
    return float(cell.replace(",", "."))
