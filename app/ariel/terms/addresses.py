"""One email address, host, URL or phone number, in the form that all its usual spellings share."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

import idna
import phonenumbers

from ariel.terms.urls import SCHEME

_MAILBOX = re.compile(r"(?P<user>[^\s@<>()\[\],;:\"\\/]+)@(?P<host>[^\s@/:]+)")
_SITE = re.compile(
    rf"(?P<scheme>{SCHEME})?(?P<host>\[[\da-f:.]+\]|[^\s/:@\\]+)(?::(?P<port>\d{{0,5}}))?(?P<path>/\S*)?", re.I
)
_HOST = re.compile(r"(?:[a-z\d_-]{1,63}\.)*[a-z\d_-]{1,63}")
_DOMAIN = re.compile(r".+\.[a-z][a-z\d-]+")
_PHONE = re.compile(
    r"(?:(?:tel|sms|smsto|whatsapp):)? ?(?P<number>\(?\+?[ ().\-/]*(?:\d[ ().\-/]*){7,17})"
    r"(?:[,;]? ?(?:ext[.=]?|x) ?(?P<extension>\d{1,6}))?",
    re.I,
)
_SIGN_OF_AN_ADDRESS = re.compile(r"[@:.\u3002\uff0e\uff61]|\d(?:\W*\d){6}")
_DASHES_AND_SPACES = re.compile(r"[\s\u2010-\u2015]")
_WEB = ("", "http://", "https://")
_GMAIL = ("gmail.com", "googlemail.com")
_TELLING_DIGITS = 9  # The end of a number, which is the same with or without its country and trunk prefix.


@dataclass(frozen=True, slots=True)
class Mailbox:
    user: str
    host: str

    @property
    def name(self) -> str:
        return f"{self.user}@{self.host}"

    @property
    def untagged(self) -> str:
        return f"{self.user.partition('+')[0] or self.user}@{self.host}"


@dataclass(frozen=True, slots=True)
class Site:
    host: str  # Lower case and ASCII, so that a look-alike letter shows as "xn--".
    port: str = ""
    path: str = ""
    scheme: str = ""  # Empty for the web.

    @property
    def has_domain(self) -> bool:
        return _DOMAIN.fullmatch(self.host) is not None


@dataclass(frozen=True, slots=True)
class Phone:
    name: str  # In E.164 if its country is known, and otherwise its digits.
    ending: str


Address = Mailbox | Site | Phone


def may_hold_an_address(text: str) -> bool:
    """Far quicker than reading it."""
    return _SIGN_OF_AN_ADDRESS.search(text) is not None


def read_address(text: str, phone_region: str | None = None) -> Address | None:
    """The address that the whole text is. URLs have been through `without_secrets`."""
    if not may_hold_an_address(text):
        return None
    return _mailbox(text) or _site(text) or _phone(text, phone_region)


def read_host(typed: str) -> str | None:
    try:
        host = typed.lower() if typed.isascii() else idna.encode(typed, uts46=True).decode()
    except UnicodeError:
        return None
    host = host.removesuffix(".")
    return host if len(host) <= 253 and _HOST.fullmatch(host) else None


def _mailbox(text: str) -> Mailbox | None:
    if not (found := _MAILBOX.fullmatch(text)) or not (host := read_host(found["host"])):
        return None
    user = found["user"].lower()
    if host in _GMAIL:
        # Gmail alone says that dots make no other mailbox.
        plain, plus, tag = user.partition("+")
        return Mailbox((plain.replace(".", "") or plain) + plus + tag, _GMAIL[0])
    return Mailbox(user, host)


def _site(text: str) -> Site | None:
    if not (found := _SITE.fullmatch(text)):
        return None
    scheme, path = (found["scheme"] or "").lower(), _path(found["path"] or "")
    port = (found["port"] or "").lstrip("0")
    number = _ip_address(found["host"])
    if not (host := number or read_host(found["host"])):
        return None
    if not (scheme or number or _DOMAIN.fullmatch(host) or (host == "localhost" and port)):
        return None
    if scheme not in _WEB:
        # The "host" of slack://U123 or s3://bucket is whatever that program makes of it.
        return Site(found["host"] if found["host"].isascii() and "." not in host else host, port, path, scheme)
    while host.startswith("www.") and _DOMAIN.fullmatch(host[4:]):
        host = host[4:]
    return Site(host, "" if port in ("80", "443") else port, path)


def _ip_address(typed: str) -> str | None:
    if not typed[-1].isdigit() and typed[-1] != "]":
        return None
    try:
        number = ipaddress.ip_address(typed.strip("[]"))
    except ValueError:
        return None
    return f"[{number}]" if number.version == 6 else str(number)


def _path(typed: str) -> str:
    """With "." and ".." resolved, as a client does before it sends: /mine/../theirs is /theirs."""
    segments: list[str] = []
    for segment in typed.replace("\\", "/").split("/"):
        plain = unquote(segment, errors="surrogateescape")
        if plain == "..":
            del segments[-1:]
        elif plain not in ("", "."):
            segments.append(quote(plain, safe="@:+=!$&*", errors="surrogateescape"))
    return "".join(f"/{segment}" for segment in segments)


def _phone(text: str, region: str | None) -> Phone | None:
    if not (found := _PHONE.fullmatch(_DASHES_AND_SPACES.sub(" ", text))):
        return None
    extension = f" x{found['extension']}" if found["extension"] else ""
    digits = phonenumbers.normalize_digits_only(found["number"])
    name, national = ("+" if "+" in found["number"] else "") + digits, digits
    try:
        # "00" leads abroad from most countries, and starts no national number.
        number = phonenumbers.parse("+" + digits[2:] if name.startswith("00") and not region else name, region)
    except phonenumbers.NumberParseException:
        pass
    else:
        if phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE:
            name = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
            national = phonenumbers.national_significant_number(number)
    return Phone(name + extension, national.lstrip("0")[-_TELLING_DIGITS:])
