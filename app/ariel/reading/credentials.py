"""Keys, tokens and passwords: by their own shape, by a name that they are given, or by being random."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ariel.reading.field_names import words_of
from ariel.reading.pieces import Span

_SHAPES = {
    "private key": r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?s:.*?)(?:-----END [A-Z ]{0,40}-----|\Z)",
    "access token": r"(?<![\w-])(?:eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*|(?i:bearer) (?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{16,})",
    "password": r"""(?x)(?<=://)[^\s/:@]{0,100}+:(?![$<{])[^\s/@]{1,200}+(?=@) | (?<=Authorization:\ Basic\ )[\w+/=]{8,}
        | (?:(?<=\ -u\ )|(?<=--user[ =]))["']?[^\s:"'$]{1,100}+:(?![$<{]|\d+\b)[^\s"']{3,200}["']?
        | (?<=[Ll]ogin:\ )[\w.@-]{2,60}+\ ?/\ ?\S{4,200}
        | (?<=sshpass\ -p\ )(?!["']?\$)\S{3,200} | (?<=\ -p)(?=\S*\d)(?=\S*[a-z])[^\s:$]{6,200}+(?!:)""",
}
_PATTERNS = {data_type: re.compile(pattern) for data_type, pattern in _SHAPES.items()}
_GIVEN = re.compile(
    r"""(?<![\w.-])(?P<name>[\w.-]{2,80}+)["'\]]{0,2}(?P<sign>\ {0,3}(?:=>|:=|[=:])\ {0,3}|(?<=[a-z])\ )
    (?=(?P<quote>["'`]?)(?P<value>(?<=["'`])[^"'`\n]{4,2000}+(?=["'`])|[^\s"'`,;&]{4,2000}+))""",
    re.VERBOSE,
)
_PASSWORD = re.compile(r"(?:pass(?:word|wd|phrase|code)|\bpass|\bpwd?)$")
_TOKEN = re.compile(r"token|\bsession(?: ?id)?$|sess?id$|\bsid$|\bjwt$|\bcookie$|\bauth$|\bpat$|\bsig(?:nature)?$")
_KEY = re.compile(r"key$|secret|credential|\bapi$")
_NO_SECRET = re.compile(
    r"\b(?:page|next|sync|continuation|csrf|idempotency|public|pub|cache|primary|foreign|sort|issue|project|max)\b"
    r"|\b(?:name|type|file|path|url|uri|length|count|tokens|arn)$"
)
# Source code names a secret far more often than it holds one.
_STANDS_FOR_ONE = re.compile(
    r"[$<{%\[/*~].*|[\w.]+[(\[].*|[a-z_]+(?:\.[a-z_]+)+\)?|[a-z_]*(?:password|passwd|secret|token|key)\)?"
    r"|(?:none|null|nil|true|false|str|string|bytes|required|undefined|optional|changeme|redacted|removed|todo)\W*"
    r"|.*(?:xxxx|\*\*\*|\.\.\.|your[-_ ]|[-_]here\b|placeholder|example$).*|(?-i:[A-Z]+(?:_[A-Z]+)+)",
    re.IGNORECASE,
)
_RUN = re.compile(r"(?<![\w+/.=%:-])[A-Za-z\d][\w+/.~=:-]{18,}+(?<![.:])|(?<=[=:])[A-Za-z\d][\w+~=-]{18,}+")
_PREFIX = re.compile(r"[A-Za-z][A-Za-z\d]{0,11}(?:[-_.:][A-Za-z\d]{1,8}){0,3}?[-_.:](?=[\w+/=.~-]{20,})")
_SECRET_PREFIX = re.compile(r"(?:^|[-_.])(?:[srpa]k|key|pat|tok|token|secret|live|prod|api|xox\w|xapp)[-_.]", re.I)
_AN_ID = re.compile(
    r"(?:\b|_|(?<=[a-z])(?=[A-Z]))(?i:ids?|uid|guid|sha\d*|hash|digest|checksum|commit|etag|cursor|nonce|ref|integrity"
    r"|boundary|(?:page|next|sync)_?token|ssh-\w+|order|tracking|doc|document|file|sheet|folder|thread)\W{0,4}$"
)
_ID_PREFIX = re.compile(r"(?i:sha\d+|md5|toolu|call|msg|req|evt|run|job|cus|sub|ch|pi|in|file|doc|id|thread|urn|arn)\b")
_WEBHOOK = re.compile(r"://(?=[^\s]{0,60}hook)[\w./-]{1,200}/((?=[\w-]*\d)[\w-]{20,200}+)")
_HEX = re.compile(r"[\da-f-]+|[\dA-F-]+")
_AWS = re.compile(r"A[KS]IA[A-Z\d]{16}")
_LONGEST = 400  # Anything longer is encoded data.


def credentials_in(text: str) -> Iterator[Span]:
    """Where two overlap, the first is the better."""
    for data_type, pattern in _PATTERNS.items():
        yield from (Span(*match.span(), "credentials", data_type) for match in pattern.finditer(text))
    for given in _GIVEN.finditer(text):
        is_flag = given["name"].startswith("--")
        if (given["sign"] != " " or is_flag) and (kind := secret_named(given["name"], given["value"])):
            is_literal = given["quote"] or is_flag or given["sign"] == "=" or any(map(str.isdigit, given["value"]))
            if is_literal:
                yield Span(*given.span("value"), "credentials", kind)
    for url in _WEBHOOK.finditer(text):
        yield Span(*url.span(1), "credentials", "access token")
    for run in _RUN.finditer(text):
        if _is_a_key(run[0]) and not _AN_ID.search(text, max(0, run.start() - 30), run.start()):
            yield Span(*run.span(), "credentials", "api key")


def stands_for_a_secret(value: str) -> bool:
    return _STANDS_FOR_ONE.fullmatch(value) is not None


def secret_named(name: str, value: str) -> str | None:
    """The kind of secret that a value is, if its name and its looks agree."""
    words = words_of(name)
    if stands_for_a_secret(value) or _NO_SECRET.search(words):
        return None
    if _PASSWORD.search(words):
        return "password" if words.replace(" ", "") not in value.lower().replace("_", "") else None
    if len(value) >= 10 and " " not in value and "://" not in value and _changes(value) > 0.15:
        return "access token" if _TOKEN.search(words) else "api key" if _KEY.search(words) else None
    return None


def _is_a_key(run: str) -> bool:
    """Digests and ids are random too, so hexadecimal counts only after a prefix that a vendor may have given it."""
    if _AWS.fullmatch(run):
        return True
    if len(run) > _LONGEST or "://" in run or stands_for_a_secret(run) or _ID_PREFIX.match(run.replace("_", " ")):
        return False
    prefix = _PREFIX.match(run)
    body = max(re.split(r"[.:]", run[prefix.end() if prefix else 0 :]), key=len)
    if _changes(body) < 0.3 or re.search(r"[a-z]{3}[-_/][a-z]{4,}(?:[-_/]|$)", body):
        return False
    if prefix and _SECRET_PREFIX.search(prefix[0]):
        return True
    if _HEX.fullmatch(body):
        return bool(prefix) and not _HEX.fullmatch(run) and len(body) >= 32 and "-" not in body
    return len(body) >= (20 if prefix else 30) and any(map(str.isdigit, body)) and "/" not in body[:4]


def _changes(text: str) -> float:
    """How often a digit, a capital or a small letter follows one of another sort. Words seldom do that."""
    sorts = ["9" if each.isdigit() else "A" if each.isupper() else "a" for each in text if each.isalnum()]
    changes = sum(0.5 if pair == ("A", "a") else pair[0] != pair[1] for pair in pairwise(sorts))
    return changes / max(1, len(sorts))
