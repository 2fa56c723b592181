"""Keys and tokens that show what they are. Passwords and codes need a label beside them."""

import re
from collections.abc import Iterator

from ariel.reading.pieces import Span

_KINDS = {
    "private key": r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?s:.*?)(?:-----END [A-Z ]{0,40}-----|\Z)",
    "api key": r"""(?x)(?<![\w-])(?:
        (?:sk|rk)[-_](?=[\w-]{0,40}\d)[\w-]{20,} | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{35} | SG\.[\w.-]{40,}
        | (?:whsec|npm|hf|shpat|gsk|ariel)_(?=[\w+/-]{0,40}[A-Z\d])[\w+/=-]{30,} | pypi-[\w-]{50,})""",
    "access token": r"""(?x)(?<![\w-])(?:
        gh[pousr]_\w{30,} | github_pat_\w{30,} | glpat-[\w-]{20,} | xox[abeprs]-[\w-]{10,} | ya29\.[\w-]{20,}
        | eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]* | (?i:bearer)\ (?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{16,})""",
    "password": r"(?<=://)[^\s/:@]{0,100}+:(?![$<{])[^\s/@]{1,200}+(?=@)|(?<=Authorization: Basic )[\w+/=]{8,}",
}
_PATTERNS = {data_type: re.compile(pattern) for data_type, pattern in _KINDS.items()}


def credentials_in(text: str) -> Iterator[Span]:
    for data_type, pattern in _PATTERNS.items():
        for match in pattern.finditer(text):
            yield Span(*match.span(), "credentials", data_type)
