"""Makes other people's text visible: what draws nothing could hide or reorder what the person is agreeing to."""

import re
import unicodedata

from markupsafe import Markup

from ariel.terms.folding import is_invisible

_MOST_MARKS = 3

# By block, so that an emoji which is newer than Python's tables is one too.
_EMOJI = (
    "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935\u2b05-\u2b55"
    "\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)
_STYLED_EMOJI = f"{_EMOJI}[\ufe0e\ufe0f]?"
_KEYCAP = "[0-9#*]\ufe0f\u20e3"
# Tag characters can spell anything unseen, so only the three flags that are made of them pass.
_FLAGS = "|".join(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{code}\x7f")
    for code in ("gbeng", "gbsct", "gbwls")
)
# Arabic and Indic scripts spell with a joiner or a non-joiner after a letter.
_JOINING = "[\u0620-\u065f\u066e-\u06d3\u06d5\u06f0-\u06f9\u0900-\u0dff]"
_RIGHT_TO_LEFT = "[\u05d0-\u05ea\u060c\u061b\u061f-\u065f\u066e-\u06d5]"
_SPELLING = f"(?<={_JOINING})[\u200c\u200d]|(?<={_RIGHT_TO_LEFT})\u200f"
_ORDINARY = f"{_FLAGS}|{_KEYCAP}|{_STYLED_EMOJI}(?:\u200d{_STYLED_EMOJI})*|{_SPELLING}"
_UNUSUAL = re.compile(f"(?P<ordinary>{_ORDINARY})|[^ -~\t\r\n]")


def _reveal(match: re.Match[str]) -> str:
    if match["ordinary"]:
        return match[0]
    character = match[0]
    hidden = is_invisible(character) or unicodedata.category(character) in ("Cc", "Cn", "Co", "Cs", "Zl", "Zp")
    # Marks stacked higher than any script needs would print over the lines around them.
    stack = match.string[max(0, match.start() - _MOST_MARKS) : match.end()]
    towering = len(stack) > _MOST_MARKS and all(unicodedata.category(each) in ("Mn", "Me") for each in stack)
    return f"[U+{ord(character):04X}]" if hidden or towering else character


def revealed(value: object) -> object:
    """Spells out invisible and direction-changing characters. Every value in a template passes through here."""
    return _UNUSUAL.sub(_reveal, value) if isinstance(value, str) and not isinstance(value, Markup) else value
