"""Reads and checks the words by which phrases are read."""

from collections.abc import Container, Sequence

from ariel.errors import Invalid
from ariel.inputs import Input
from ariel.norms.fields import Name
from ariel.terms.folding import singular
from ariel.terms.phrases import ALWAYS, Grammar


class Subject(Input):
    words: list[Name]
    heads: dict[Name, Name] = {}


class Phrases(Input):
    neutral: list[Name] = []
    compounds: list[Name] = []
    over_time: list[Name] = []
    wishes: list[Name] = []
    own: list[Name] = []
    wrappers: list[Name] = []
    aspects: list[Name] = []
    people: list[Name] = []
    general: dict[Name, list[Name]] = {}
    subjects: dict[str, Subject] = {}


def load_grammar(files: Sequence[Phrases], data_types: Container[str]) -> Grammar:
    """Each file adds to the others. For a word that two subjects have, the first to give a head gives it."""
    general = {singular(word): head for file in files for head, words in file.general.items() for word in words}
    subjects: dict[str, dict[str, str]] = {}
    for name, subject in (each for file in files for each in file.subjects.items()):
        for head, entry in subject.heads.items():
            if head != ALWAYS and head not in general.values():
                raise Invalid(f"subject “{name}”", f"has “{head}”, which is not a general head")
            if entry not in data_types:
                raise Invalid(f"subject “{name}”", f"names “{entry}”, which is not the name of a data type")
        for word in map(singular, subject.words):
            subjects[word] = subject.heads | subjects.get(word, {})
    return Grammar(
        neutral=frozenset(word for file in files for word in (*file.neutral, *file.wishes)),
        compounds=frozenset(words for file in files for words in file.compounds),
        over_time=frozenset(singular(word) for file in files for word in file.over_time),
        wrappers=frozenset(singular(word) for file in files for word in file.wrappers),
        wishes=frozenset(word for file in files for word in file.wishes),
        aspects=frozenset(head for file in files for head in file.aspects),
        own=frozenset(word for file in files for word in file.own),
        people=frozenset(singular(word) for file in files for word in file.people),
        general=general,
        subjects=subjects,
    )
