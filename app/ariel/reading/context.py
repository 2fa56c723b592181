"""What the patterns share."""

import re

_NEAR = 40  # Characters.
_NUMBERED = re.compile(
    r"(?:(?<![a-z])(?:(?<!my )id|ids|order|invoice|ref|reference|tracking|ticket|isbn|serial|build|run"
    r"|job|size|bytes|seed|offset"
    r"|count|limit|timestamp|commit|index|port|version|amount|total"
    r"|max|min|booking|parcel|shipment|transaction|receipt|sku|imei|barcode|bestellung|pedido|commande|ordine)\b"
    r"(?: number| no)?(?: is| was)?\W{0,4})$",
    re.IGNORECASE,
)
_DIGEST = re.compile(r"(?<![\w-])(?=[\d-]{0,40}[a-f])(?:[0-9a-f]{32,}+|[0-9a-f]{8}(?:-[0-9a-f]{4}){4}[0-9a-f]{8})\b")


def without_digests(text: str) -> str:
    """Hashes and UUIDs hold runs of digits that pass any test by chance."""
    return _DIGEST.sub(lambda digest: "x" * len(digest[0]), text)


def said_before(words: re.Pattern[str], text: str, place: int) -> bool:
    return words.search(text, max(0, place - _NEAR), place) is not None


def said_after(words: re.Pattern[str], text: str, place: int) -> bool:
    return words.match(text, place, place + _NEAR) is not None


def digits_of(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def is_numbered(text: str, place: int) -> bool:
    """Whether the words before a number call it an order's, a job's or the like. A checksum is then chance."""
    return said_before(_NUMBERED, text, place)
