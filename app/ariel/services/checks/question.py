"""What the user is shown of a call, if they come to be asked about it."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ariel import limits
from ariel.inputs.checks import CheckInput
from ariel.reading.paths import dotted, leaves
from ariel.reading.pieces import Path, Piece
from ariel.records import new_id
from ariel.records.checks import AskedCheck, Category, MaskedFinding, ShownText
from ariel.services.checks.digests import Digest

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MASK = "…"


def question_about(given: CheckInput, pieces: Sequence[Piece], digest: Digest) -> AskedCheck:
    """Its recipients and flows are left for the plan, which knows those that are open."""
    # A key may be a value too. One that was not read is in the last step of a piece that stands for the rest.
    telling = {piece.path for piece in pieces if piece.place != "value"}
    sentences: dict[tuple[Path, int | None], int] = {}

    def masked(path: Path) -> str:
        return _storable(dotted(tuple(_MASK if path[: at + 1] in telling else step for at, step in enumerate(path))))

    def shown(piece: Piece, category: Category) -> MaskedFinding:
        place = (piece.start, piece.end) if given.show else (None, None)
        hint, sentence = piece.hint and _storable(piece.hint), digest.of_sentence(piece)
        number = sentences.setdefault((piece.path, piece.start), len(sentences)) if sentence else None
        found = piece.data_type, hint, piece.whose, *place, sentence, piece.is_guess, number
        return MaskedFinding(masked(piece.path), category, *found)

    findings = list(dict.fromkeys(shown(piece, piece.category) for piece in pieces if piece.category))
    text, cut = _text(given.arguments) if given.show else (None, False)
    cut = cut or len(findings) > limits.SHOWN_FINDINGS
    server = given.server.name if given.server else None
    return AskedCheck(new_id(), given.tool, [], [], findings[: limits.SHOWN_FINDINGS], text, cut, [], server=server)


def _text(arguments: dict[str, Any]) -> tuple[list[ShownText], bool]:
    shown, room = [], limits.READ_CHARACTERS
    for path, value in leaves(arguments):
        name, text = dotted(path), value if isinstance(value, str) else json.dumps(value)
        shown.append(ShownText(_storable(name), _storable(text[:room])))
        room -= len(name) + len(text)
        if room < 0:
            return shown, True
    return shown, False


def _storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
