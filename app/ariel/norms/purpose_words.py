"""The lexicon's `purpose_words`, gathered from all its files."""

from typing import get_args

from ariel.inputs import Input
from ariel.norms.fields import Name
from ariel.terms.meaning import Risk
from ariel.terms.purpose_words import Wording
from ariel.terms.vocabulary import Vocabulary


class PurposeWording(Input):
    doubtful: dict[Risk, list[Name]] = {}
    harmless: list[Name] = []
    data: list[Name] = []
    negations: list[Name] = []
    links: list[Name] = []
    handling: list[Name] = []
    doubts: list[Name] = []
    exceptions: list[Name] = []


def load_wording(lists: list[PurposeWording], roles: Vocabulary) -> Wording:
    return Wording(
        doubtful={risk: [cue for each in lists for cue in each.doubtful.get(risk, [])] for risk in get_args(Risk)},
        harmless=[phrase for each in lists for phrase in each.harmless],
        data=[phrase for each in lists for phrase in each.data],
        parties=["them", *roles.entries],
        negations=[word for each in lists for word in each.negations],
        links=[word for each in lists for word in each.links],
        handling=[word for each in lists for word in each.handling],
        doubts=[word for each in lists for word in each.doubts],
        exceptions=[word for each in lists for word in each.exceptions],
    )
