"""Street addresses and coordinates, by the ways in which many countries write them."""

import re
from collections.abc import Iterator

from ariel.reading.pieces import Span

_CAPITAL = "A-ZÀ-ÖØ-ÞĄĆČĎĐĽŁŃŘŚŠŞŤŹŻŽİ"
_NAME = rf"(?:[{_CAPITAL}][\w'.-]{{0,24}}+|\d{{1,3}}(?:st|nd|rd|th))"
_WORD = r"[^\W\d][\w'.-]{0,24}+"
_HOUSE = r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?(?![\w%]|[:.,]\d)"
_JOINING = r"(?:de|del|della|dei|des|du|da|do|dos|das|di|la|le|los|las|van|von|der|den|y|e|al|el)"
_NAMES = rf"(?:{_JOINING} ){{0,2}}(?:[dl]')?{_NAME}(?: (?:{_JOINING} ){{0,2}}{_NAME}){{0,4}}"

# After a name in any case. The next are common words too, so they count only after a capitalised name.
_SURELY_STREET = "street|road|avenue|boulevard|lane|crescent|terrace|parkway|highway|mews|ave|blvd|rd|pkwy|hwy"
_MAYBE_STREET = (
    "st|str|drive|dr|court|ct|place|pl|square|sq|way|close|gardens|grove|row|walk|hill|circle|cir|trail|loop|ln"
    "|plaza|park|parade|quay|wharf|alley|pike|heights|ridge|crossing|green|rise|view|cove|esplanade|broadway|turnpike"
)
_BEFORE_NAME = (
    "rue|avenue|av|avda|avenida|boulevard|bd|chemin|allée|impasse|quai|route|cours|place|via|viale|vicolo|piazza"
    "|piazzetta|corso|strada|largo|calle|carrer|carrera|carretera|camino|paseo|plaza|rua|travessa|praça|alameda"
    "|estrada|ul|ulica|al|aleja|os|str|jalan|jl"
)
_ENDINGS = (
    "stra(?:ss|ß)e|str|weg|gasse|platz|allee|damm|ufer|chaussee|straat|laan|plein|gracht|kade|dreef|singel|gatan?"
    "|vägen|gränd|veien|vegen|vei|vej|gade|stræde|katu|tie|kuja|polku|braut|vegur|stræti|utca|ova|ská|ska"
)
_AFTER_NAME = (
    r"stra(?:ss|ß)e|str|weg|platz|allee|gate|vei|vej|väg|u|utca|út|útja|tér|körút|krt|rkp|tee|mnt|iela|cad|sok"
)
_NO_NAME = r"(?!(?i:the|a|an|to|on|in|at|of|for|and|or|by|my|ur|your|this|that|min\w*|miles?|km|hours?|am|pm|more)\b)"
_UNIT = rf"(?i:apt|apartment|suite|ste|unit|flat|floor)\.? ?#?{_HOUSE}"
_BRITISH_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b"
_POSTCODE = r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]{2},? \d{5}(?:-\d{4})?)\b"
_BREAK = r"(?:, ?|\s)\s{0,3}"

_STREET = "|".join(
    [
        rf"{_HOUSE},? (?:{_NO_NAME}(?:{_WORD}|{_NAME}) ){{1,4}}(?i:{_SURELY_STREET})\b",
        rf"{_HOUSE},? (?:{_NO_NAME}{_NAME} ){{1,4}}(?=[A-Z])(?i:{_MAYBE_STREET})\b",
        rf"{_HOUSE} (?:{_NO_NAME}{_WORD} ){{1,2}}(?i:st|ln)\b",
        rf"{_HOUSE},? (?i:rue|chemin|allée|impasse|quai)(?: {_JOINING}){{0,2}} {_WORD}",
        rf"{_HOUSE},? (?!via|al|os)(?i:{_BEFORE_NAME})\.? {_NAMES}",
        rf"(?!via|route|place)(?i:{_BEFORE_NAME})\.? {_NAMES},? (?:n[o.]{{1,2}} ?)?{_HOUSE}",
        rf"(?=[{_CAPITAL}])[^\W\d_][\w-]{{2,30}}?(?:{_ENDINGS})\.? {_HOUSE}",
        rf"{_NAME} (?i:{_AFTER_NAME}|{_SURELY_STREET})\.? {_HOUSE}",
        rf"(?i:p\.? ?o\.? box|postfach|psc \d{{1,5}},? box|unit \d{{1,5}},? box) {_HOUSE}",
        rf"(?:{_HOUSE} )?{_NAMES}(?: {_HOUSE})?\.?{_BREAK}(?i:apt|apartment|suite|flat)\.? ?#?{_HOUSE}",
        rf"{_HOUSE} {_NAMES}(?=(?:{_BREAK}{_NAMES}){{1,2}}{_BREAK}{_POSTCODE})",
        rf"{_NAMES} {_HOUSE}(?=(?:, ?|\n)\d{{4,5}} {_NAME})",
        # A postcode makes up for a name in small letters, or for a house with no number.
        rf"{_HOUSE},? (?:{_WORD} ){{1,3}}(?i:{_MAYBE_STREET})(?:{_BREAK}{_WORD}){{0,3}}"
        rf"{_BREAK}(?i:{_BRITISH_POSTCODE}|[a-z]{{2}} \d{{5}}\b)",
        rf"(?:{_NAME}{_BREAK}){{1,7}}{_BRITISH_POSTCODE}",
        r"[ADF]PO A[AEP] \d{5}",
    ]
)
# The town and postcode belong to the address, so that trimming takes them too.
_TOWN = (
    rf"(?:\.?{_BREAK}{_UNIT})?"
    rf"(?:(?:{_BREAK}{_NAMES}){{0,2}}?{_BREAK}(?:{_POSTCODE}|\d{{5}}\b(?: {_NAME})?)|, (?!I\b){_NAME}(?<!\.))?"
)
_ADDRESS = re.compile(rf"(?<![\w'.$-])(?<![\d/][:/])(?:{_UNIT}{_BREAK})?(?:{_STREET}){_TOWN}")
_INTRODUCED = re.compile(
    r"(?i:\b(?:(?<!mail )(?<!ip )address(?: is|:| to| of| as)?|(?:live|lives|living|lived|reside|resides|located"
    r"|moved|moving|ship|shipped|deliver|delivered)(?: it| them| this)? (?:at|on|to))):?\s{1,3}"
    rf"((?:{_HOUSE},? (?![AP]M\b){_NAMES}|{_NAMES}(?: {_WORD})? {_HOUSE}){_TOWN})"
)
_CORNER = re.compile(rf"\bcorner of (?:{_HOUSE} )?{_NAMES}(?: {_HOUSE})? and {_NAMES}")
_COORDINATES = re.compile(
    r"(?<![\w.])-?[1-8]?\d\.\d{4,8}°? ?[NS]?, ?-?1?\d?\d\.\d{4,8}(?!\d|, ?-?\d)|\b\d\d?° ?\d\d?' ?[\d.]{1,7}\" ?[NS]"
)
_DIGIT = re.compile(r"\d")


def addresses_in(text: str) -> Iterator[Span]:
    for match in _CORNER.finditer(text):
        yield Span(*match.span(), "address", "home address")
    if not _DIGIT.search(text):
        return
    streets = [match.span() for match in _ADDRESS.finditer(text)]
    taken = {place for start, end in streets for place in range(start, end)}
    introduced = [match.span(1) for match in _INTRODUCED.finditer(text) if match.start(1) not in taken]
    for start, end in streets + introduced:
        yield Span(start, end, "address", "home address")
    for match in _COORDINATES.finditer(text):
        yield Span(*match.span(), "location", "precise location")
