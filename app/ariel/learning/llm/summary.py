"""What a history shows about one ladder, cut to a number of tokens. Equal histories give equal summaries."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from ariel.terms.flow import TERMS, FlowKey, Parameter, Verdict
from ariel.terms.folding import is_address

_MOST_TERMS = 150  # OpenAI allows a schema 1,000 enum values, and each term takes six.
_TERMS_SHARE = 0.6  # Of the budget. The rest shows judgments.
_FIELD_TOKENS = 6  # A term's id stands in the schema too.
_CONTEXT_SHARE = 0.1  # Of the budget, so that one context cannot crowd out the others.
_DIGIT = re.compile(r"\d")


def quoted(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def tokens(text: str) -> int:
    """An estimate on the high side for English, since the model's tokenizer is not known. Many split every digit."""
    return len(text.encode()) // 3 + len(_DIGIT.findall(text)) + 1


def masked(term: str) -> str:
    return "(an address)" if is_address(term) else term


def summarise(
    standing: Mapping[FlowKey, Verdict], parameter: Parameter, domain: str | None, budget: int
) -> dict[str, Any]:
    """The most judged terms with their tallies, then judgments on them, those that tell two terms apart first."""
    others = [name for name in TERMS if name != parameter]
    terms: dict[str, list[str | int]] = {}
    rows: list[list[str | list[str]]] = []
    summary = {
        "ladder": parameter,
        "domain": domain and masked(domain),
        "terms": terms,
        "columns": [*others, "approved", "refused"],
        "judgments": rows,
    }
    budget -= tokens(quoted(summary))

    tallies: dict[str, Counter[Verdict]] = defaultdict(Counter)
    for key, verdict in standing.items():
        tallies[getattr(key, parameter)][verdict] += 1
    room, most_each = int(budget * _TERMS_SHARE), int(budget * _CONTEXT_SHARE)
    ranks: dict[str, int] = {}
    for term in sorted(tallies, key=lambda term: (-tallies[term].total(), term)):
        entry: list[str | int] = [term, tallies[term]["appropriate"], tallies[term]["inappropriate"]]
        field = f"term_{len(terms) + 1}"
        if len(terms) == _MOST_TERMS:
            break
        if (cost := tokens(quoted({field: entry})) + _FIELD_TOKENS) <= room and not is_address(term):
            terms[field], ranks[term] = entry, len(ranks)
            room, budget = room - cost, budget - cost

    contexts: dict[tuple[str, ...], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for key, verdict in standing.items():
        if (term := getattr(key, parameter)) in ranks:
            contexts[tuple(getattr(key, name) for name in others)][verdict == "inappropriate"].append(term)
    for context, sides in sorted(contexts.items(), key=lambda c: (not all(c[1]), -sum(map(len, c[1])), c[0])):
        shown = [_first(sorted(side, key=ranks.__getitem__), most_each) for side in sides]
        row: list[str | list[str]] = [*map(masked, context), *shown]
        if (cost := tokens(quoted(row))) <= budget:
            rows.append(row)
            budget -= cost
    return summary


def _first(terms: list[str], budget: int) -> list[str]:
    spent = accumulate(tokens(quoted(term)) for term in terms)
    return [term for place, (term, cost) in enumerate(zip(terms, spent, strict=True)) if not place or cost <= budget]


def judgments_in(summary: Mapping[str, Any]) -> int:
    return sum(len(row[-2]) + len(row[-1]) for row in summary["judgments"])
