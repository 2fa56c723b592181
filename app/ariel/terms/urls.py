"""What may be kept of a URL: never its query, fragment or credentials, nor a secret in its path."""

import hashlib
import re
from collections.abc import Callable
from urllib.parse import parse_qsl, unquote

SCHEME = r"[a-z][a-z\d+.-]{0,30}://"
DIGEST = "/~digest-"  # Stands in a path for what tells two addresses apart and cannot be kept.

_LONGEST_PATH = 200
# A piece of a path that looks made by a machine may be one customer's form, file or hook.
TOKEN = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]|\d[A-Za-z]|[A-Za-z]\d\w|[A-Za-z]{2}\d|\d{5}")
_SHORTEST_SECRET, _SHORTEST_IN_A_HOOK = 20, 6  # Of such a piece.
_DIGITS_OF_A_VALUE = 13  # It may be a card number.
_NEXT_URL = rf"(?![,;]{SCHEME})"
_PATH_AND_QUERY = rf"(?P<path>/(?:{_NEXT_URL}[^\s?#<>])*)?(?P<query>[?#](?:{_NEXT_URL}\S)*)?"
_WITH_SCHEME = re.compile(rf"(?P<scheme>{SCHEME})(?P<authority>(?:{_NEXT_URL}[^\s/?#<>])*){_PATH_AND_QUERY}", re.I)
_HOST = r"(?:[\w-]+\.)+[\w-]+\.?(?::\d+)?|localhost(?::\d+)?"
_BARE = re.compile(
    rf"(?<![^\s,;(<\[\"'])(?P<scheme>)(?P<authority>(?:[^\s/?#<>@,;(\[\"']+@)?(?:{_HOST})(?=[/?#])){_PATH_AND_QUERY}",
    re.I,
)
_MAILTO = re.compile(r"\bmailto:(?P<to>[^\s?<>]*)(?:\?(?P<query>\S*))?", re.I)
_MESSAGE = re.compile(r"\b((?:tel|sms|smsto):[^\s?]{0,200})\?(\S*)", re.I)
_CLOSING = ",;)>]\"'"

# On these pages the query or fragment says whose form, file or account it is.
_ADDRESS_IN_QUERY = re.compile(
    r"(?:www\.|m\.)?(?:"
    r"forms\.(?:office\.com|microsoft\.com|cloud\.microsoft)/pages/.*|(?:drive|docs)\.google\.com/(?:open|uc)"
    r"|google\.[a-z.]+/url|(?:l\.)?facebook\.com/\w+\.php|youtube\.com/(?:watch|playlist|redirect)"
    r"|(?:api|web)\.whatsapp\.com/send|paypal\.com/(?:donate|cgi-bin/webscr)|onedrive\.live\.com(?:/\w+)?"
    r"|[\w.]+\.safelinks\.protection\.outlook\.com|mega\.nz|privatebin\.net|webhook\.site"
    r")/?"
)


def without_secrets(text: str) -> str:
    """The text with each URL in it cut down to its scheme, host and a path of modest length."""
    if ":" not in text and "/" not in text and "?" not in text and "#" not in text:
        return text
    text = _MESSAGE.sub(lambda found: found[1] + _closing(found[2]), _MAILTO.sub(_mailboxes, text))
    return _BARE.sub(_cut_down, _WITH_SCHEME.sub(_cut_down, text))


def without_paths(text: str, keep: Callable[[str], bool] = lambda _: False) -> str:
    """The text with each URL in it cut down to its scheme and host, but for those to `keep`."""

    def cut(url: re.Match[str]) -> str:
        closing = _closing(url["path"] or "")
        return url[0] if keep(url[0].removesuffix(closing)) else url["scheme"] + url["authority"] + closing

    return _WITH_SCHEME.sub(cut, text)


def _mailboxes(link: re.Match[str]) -> str:
    query = link["query"] or ""
    copies = [
        value
        for name, value in parse_qsl(query.rstrip(_CLOSING).replace("+", "%2B"))
        if name.lower() in ("to", "cc", "bcc")
    ]
    return ", ".join(filter(None, [unquote(link["to"]), *copies])) + _closing(query)


def _cut_down(url: re.Match[str]) -> str:
    path, query = url["path"] or "", url["query"] or ""
    credentials, _, host = url["authority"].rpartition("@")
    user = credentials.partition(":")[0]
    is_mailbox = not url["scheme"] and not path
    # Programs disagree on which host such a URL names, so both stay in sight.
    is_ambiguous = any(character in user for character in "\\,;")
    start = url["scheme"] + (f"{user}@" if user and (is_mailbox or is_ambiguous) else "") + host
    closing = _closing(query or path)
    if not query:
        path = path.removesuffix(closing)
    path = _without_tokens(host, path)
    if (query := query.removesuffix(closing)) and _ADDRESS_IN_QUERY.fullmatch((host + path).lower()):
        path = path.rstrip("/") + _digest(query)
    if len(path) > _LONGEST_PATH:
        path = path[: _LONGEST_PATH // 2].rstrip("/") + _digest(path)
    return start + path + closing


def _without_tokens(host: str, path: str) -> str:
    """Each step gets a digest of its own, so that what lies below an address still does."""
    is_hook, kept = "hook" in (host + path).lower(), ""
    for step in path.split("/")[1:]:
        plain = unquote(step)
        is_secret = len(plain) >= _SHORTEST_SECRET and (plain.isalnum() or TOKEN.search(plain))
        is_secret = is_secret or sum(map(str.isdigit, plain)) >= _DIGITS_OF_A_VALUE
        if is_hook and len(plain) >= _SHORTEST_IN_A_HOOK:
            is_secret = is_secret or TOKEN.search(plain) or DIGEST in kept  # What follows a hook's id is its key.
        kept += _digest(plain) if is_secret and not f"/{step}".startswith(DIGEST) else f"/{step}"
    return kept


def _closing(text: str) -> str:
    """The punctuation that ends a URL and belongs to the words around it."""
    return text[len(text.rstrip(_CLOSING)) :][-2:]


def _digest(text: str) -> str:
    return DIGEST + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
