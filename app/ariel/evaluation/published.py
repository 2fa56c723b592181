"""The rows of the paper's Table 3 for the methods that learn from a user's history and may abstain."""

from dataclasses import dataclass
from typing import Literal

Dataset = Literal["education", "smart-home", "none"]

_REQUESTS = {"education": 3020, "smart-home": 5000}
# By model: F1 appropriate, F1 inappropriate and support, for ARIEL and then for in-context learning.
_TABLE_3 = {
    "education": {
        "Gemini 2.5 Pro": ((84.1, 88.2, 1681), (75.5, 87.2, 2325)),
        "GPT-5": ((84.8, 89.2, 1603), (74.4, 83.2, 2961)),
        "Claude Sonnet 4.5": ((84.0, 88.4, 1608), (75.0, 82.8, 2950)),
        "Gemma 3 4B IT": ((80.4, 86.1, 1644), (63.4, 78.8, 3020)),
    },
    "smart-home": {
        "Gemini 2.5 Pro": ((87.2, 94.2, 3797), (82.4, 92.2, 4613)),
        "GPT-5": ((87.4, 94.2, 3810), (80.0, 91.1, 4921)),
        "Claude Sonnet 4.5": ((86.6, 93.8, 3824), (83.3, 91.7, 4900)),
        "Gemma 3 4B IT": ((75.5, 88.4, 3680), (62.5, 84.2, 4999)),
    },
}


@dataclass(frozen=True, slots=True)
class Published:
    dataset: str
    method: str
    model: str
    f1_appropriate: float
    f1_inappropriate: float
    error: float
    decided: float


def error_from_f1(appropriate: float, inappropriate: float) -> float:
    """The paper gives no error rate, but F1 = 2r / (2r + e) fixes each class's right answers r for each error e."""
    return 100 / (1 + sum(f1 / (2 * (100 - f1)) for f1 in (appropriate, inappropriate)))


def published(dataset: Dataset) -> list[Published]:
    return [
        Published(dataset, method, model, a, i, round(error_from_f1(a, i), 2), round(100 * n / _REQUESTS[dataset], 2))
        for column, method in enumerate(("ARIEL", "in-context learning"))
        for model, rows in _TABLE_3.get(dataset, {}).items()
        for a, i, n in [rows[column]]
    ]
