"""What may be kept of a URL: never its query, fragment or credentials."""

import hashlib
import re
from urllib.parse import parse_qsl, unquote

SCHEME = r"[a-z][a-z\d+.-]{0,30}://"
DIGEST = "/~digest-"  # Stands in a path for what tells two addresses apart and cannot be kept.

_LONGEST_PATH = 200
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
    if (query := query.removesuffix(closing)) and _ADDRESS_IN_QUERY.fullmatch((host + path).lower()):
        path = path.rstrip("/") + _digest(query)
    if len(path) > _LONGEST_PATH:
        path = path[: _LONGEST_PATH // 2].rstrip("/") + _digest(path)
    return start + path + closing


def _closing(text: str) -> str:
    """The punctuation that ends a URL and belongs to the words around it."""
    return text[len(text.rstrip(_CLOSING)) :][-2:]


def _digest(text: str) -> str:
    return DIGEST + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
