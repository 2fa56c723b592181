"""Made-up crowds, and the communities that are learnt from them."""

import csv
from dataclasses import astuple

from ariel.community.file import write_file
from ariel.community.learn import learn
from ariel.community.pool import Contribution
from ariel.norms.load import load_norms
from ariel.terms.flow import TERMS
from tests.support.engine import flow_of

# One answer leaves Ariel unsure of this. The crowd gives it readily.
CUSTOM = ("income", "recruiter", "applying")
LIKED = [CUSTOM, ("phone number", "restaurant", "booking"), ("full name", "hotel", "booking")]
DISLIKED = [("income", "restaurant", "booking"), ("income", "advertiser", "marketing"), ("age", "gym", "booking")]
# A user whose own answers leave CUSTOM a question.
OWN = [("income", "airline", "booking")]


def crowd(size=12, approved=LIKED, refused=DISLIKED, name="person"):
    judged = [(each, "appropriate") for each in approved] + [(each, "inappropriate") for each in refused]
    return [Contribution(f"{name}-{n}", flow_of(*each), verdict) for n in range(size) for each, verdict in judged]


def file_of(contributions, model=None):
    return learn(contributions, load_norms(), model).file


def community_of(contributions, model=None):
    return file_of(contributions, model).community()


def saved(contributions, path):
    write_file(file_of(contributions), path)
    return path


def sheet_of(contributions, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ([each.person, *astuple(each.flow), each.verdict] for each in contributions)
        csv.writer(file).writerows([["user", *TERMS, "judgment"], *rows])
    return path
