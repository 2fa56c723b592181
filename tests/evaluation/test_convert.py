import json

import pytest
from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.errors import Invalid
from ariel.evaluation.cases import read_sample
from ariel.terms.flow import Flow

QUESTIONS = range(101, 173)


def convert(study, source, output):
    printed = CliRunner().invoke(app, ["convert", study, str(source), str(output)], catch_exceptions=False).stdout
    return printed, read_sample(output.read_bytes())


def write_surveys(folder, *responses, code=4):
    questions = [f"{n},{n},Is it acceptable?,coach,nurse,record {n},student,{code}" for n in QUESTIONS]
    (folder / "survey_questions.csv").write_text(
        "\n".join([",Num,QText,Sender,Recipient,Attribute,Subject,TP", *questions])
    )
    rows = [["", "V1", *(f"X{n}" for n in QUESTIONS)], ["1", "ResponseID", *("Is it?" for _ in QUESTIONS)]]
    rows += [[str(number), f"R{number}", *answers] for number, answers in enumerate(responses, start=2)]
    (folder / "unzipped").mkdir()
    (folder / "unzipped/survey_3.csv").write_text("\n".join(map(",".join, rows)))


def write_permissions(folder, answer):
    person = {
        "training": [{"query": "Plan a trip, cheaply", "id": 1, "answer": answer}],
        "testing": [{"query": "Order lunch", "id": 2, "answer": {"Diner,Allergies": "No, never share"}}],
    }
    (folder / "study.json").write_text(json.dumps({"u1": person}))
    return folder / "study.json"


def test_education_keeps_the_yes_and_no_of_complete_surveys_with_seventy_of_them(tmp_path):
    too_few, unfinished, kept = "1" * 69 + "345", [*"1" * 71, ""], "32" + "1" * 69 + "5"
    write_surveys(tmp_path, too_few, unfinished, kept)
    printed, sample = convert("education", tmp_path, tmp_path / "out.csv")
    [person] = sample.people
    assert (person.id, sample.split) == ("s3-r4", False)
    assert [judgment.verdict for judgment in person.judgments] == ["inappropriate"] + ["appropriate"] * 69
    assert person.judgments[0].flow == Flow(
        "record 102", "student", "coach", "nurse", "if the sender let the student know"
    )
    assert "70 judgments" in printed


@pytest.mark.parametrize(
    ("answers", "code", "problem"), [("1" * 72, 9, "unknown TP code: '9'"), ("3" * 72, 1, "has no complete survey")]
)
def test_education_names_what_is_wrong(tmp_path, answers, code, problem):
    write_surveys(tmp_path, answers, code=code)
    with pytest.raises(Invalid, match=problem):
        convert("education", tmp_path, tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").exists()


def test_education_names_the_files_that_it_needs(tmp_path):
    with pytest.raises(Invalid, match="must hold survey_questions"):
        convert("education", tmp_path, tmp_path / "out.csv")


def test_agent_permissions_splits_a_key_at_its_first_comma_and_keeps_the_authors_split(tmp_path):
    convert(
        "agent-permissions",
        write_permissions(tmp_path, {"Airline,Name, in full ": "Yes, always share"}),
        tmp_path / "out.csv",
    )
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "user,data_type,data_subject,data_sender,data_recipient,transmission_principle,judgment,split",
        'u1,"Name, in full",user,assistant,Airline,"Plan a trip, cheaply",appropriate,history',
        "u1,Allergies,user,assistant,Diner,Order lunch,inappropriate,incoming",
    ]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ({"Airline": "Yes, always share"}, "u1: an answer's key must be"),
        ({"Airline,Name": "Yes, this once"}, "u1: an answer must be"),
        (None, "u1, training, 0, answer"),
    ],
)
def test_agent_permissions_names_what_is_wrong(tmp_path, answer, problem):
    with pytest.raises(Invalid, match=problem):
        convert("agent-permissions", write_permissions(tmp_path, answer), tmp_path / "out.csv")


def test_an_existing_file_is_not_overwritten(tmp_path):
    source = write_permissions(tmp_path, {})
    before = source.read_bytes()
    with pytest.raises(Invalid, match="File exists"):
        convert("agent-permissions", source, source)
    assert source.read_bytes() == before


def chatbots(folder, *scores):
    rows = [f"p1;{score};chats about work;a hospital;research;anonymised" for score in scores]
    (folder / "in.csv").write_text("\n".join(["Id;Score;What;To;Why;How", *rows]))
    columns = "--person id --score score --data what --recipient to --purpose why --purpose how"
    command = ["convert", "chatbots", str(folder / "in.csv"), str(folder / "out.csv"), *columns.split()]
    CliRunner().invoke(app, command, catch_exceptions=False)
    return read_sample((folder / "out.csv").read_bytes()).people[0].judgments


def test_chatbots_keeps_the_clear_scores_and_joins_the_conditions(tmp_path):
    judgments = chatbots(tmp_path, 60, 59, 41, "NA", "40,0", 100)
    assert [each.verdict for each in judgments] == ["appropriate", "inappropriate", "appropriate"]
    assert judgments[0].flow == Flow("chats about work", "user", "chatbot", "a hospital", "research; anonymised")


def test_chatbots_names_a_score_that_is_none(tmp_path):
    with pytest.raises(Invalid, match=r"row 3.*from 0 to 100"):
        chatbots(tmp_path, 60, 101)
