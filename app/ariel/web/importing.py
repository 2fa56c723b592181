"""Importing answers: see what a file would change, and confirm.

The file travels in the page from one step to the next.
"""

import re
from base64 import b64decode, b64encode
from functools import partial

from fastapi import Response
from starlette.datastructures import UploadFile

from ariel import limits
from ariel.errors import Conflict, Invalid
from ariel.files.text import Text, decode
from ariel.services.changes.effect import effect_of
from ariel.services.judgments.importing import import_judgments, preview_import
from ariel.web import wording
from ariel.web.answers import answers
from ariel.web.changing import make
from ariel.web.visits import PageRoute, UploadRoute, Visit, download, or_again, page_router
from ariel.web.zones import zone_named

EXAMPLE = """\
What,With,For,Answer,About,Until
phone number,restaurant,table reservation,allow,,
home address,advertiser,marketing,refuse,,
date of birth,school,enrolment,allow,my child,2099-08-31
"""
# Starlette takes at most 1 MiB in a field.
_PIECE_BYTES = 3 * 2**17
_NAMES = {name: wording.FIELDS[name] for name in wording.FIELDS if "_" in name} | {
    "judgment": "Answer",
    "recipient_role": "Role",
    "expires_at": "Until",
    "key_id": "Key",
}
_PLAIN_WORDS = (
    (r"^judgments\.(\d+)", lambda found: f"Answer {int(found[1]) + 1}"),
    (r"\.(flow\.)?(?=\w)", ", "),
    (r"^judgments$|^file$", "The file"),
    (r"^header$", "The first row"),
    (r"\ba judgment\b", "an answer"),
    (r"\b(standing )?judgments\b", "answers"),
    (rf"\b({'|'.join(_NAMES)})\b", lambda found: f"“{_NAMES[found[1]]}”"),
    (r"must be appropriate or inappropriate.*", "must be allow or refuse (or yes or no)"),
    (r"String should have at least 1 character|Field required", "must be filled in"),
    (r", or name its charset", ""),
    (r"^(String|Input) should", "must"),
    (r"Extra inputs are not permitted", "is nothing that Ariel knows"),
)


class CarriedRoute(PageRoute):
    most_bytes = limits.IMPORT_BYTES * 4 // 3 + limits.JSON_BYTES


router, uploads, carried = page_router(), page_router(UploadRoute), page_router(CarriedRoute)


@router.get("/answers/import/example")
def example(visit: Visit) -> Response:
    return download("ariel-example.csv", iter([EXAMPLE.encode()]))


@uploads.post("/answers/import")
@or_again(answers)
def upload(visit: Visit) -> Response:
    if not isinstance(file := visit.form.get("file"), UploadFile):
        raise Invalid("File", "choose a CSV or JSON file")
    return _preview(visit, file.file.read())


@carried.post("/answers/import/confirm")
def confirm(visit: Visit) -> Response:
    data = _carried(visit)
    if not re.fullmatch("[0-9]{1,18}", revision := visit.field("revision")):
        raise Invalid("File", "choose it again")
    try:
        action = partial(import_judgments, user_id=visit.user, file=_file(visit, data), previewed_at=int(revision))
        return make(visit, action, effect_of(visit.runtime, visit.user, action), "/answers", "imported")
    except Conflict:
        return _preview(visit, data, changed=True)
    except Invalid as error:
        raise _in_plain_words(error) from None


def _preview(visit: Visit, data: bytes, *, changed: bool = False) -> Response:
    try:
        file = _file(visit, data)
        found = preview_import(visit.runtime, visit.user, file)
        effect = effect_of(visit.runtime, visit.user, partial(import_judgments, user_id=visit.user, file=file))
    except Invalid as error:
        raise _in_plain_words(error) from None
    return visit.page(
        "import_preview", found=found, effect=effect, changed=changed, pieces=_pieces(data), zone=visit.field("zone")
    )


def _file(visit: Visit, data: bytes) -> Text:
    return decode(data)._replace(zone=zone_named(visit.field("zone")))


def _pieces(data: bytes) -> list[str]:
    return [b64encode(data[start : start + _PIECE_BYTES]).decode() for start in range(0, len(data), _PIECE_BYTES)]


def _carried(visit: Visit) -> bytes:
    try:
        return b"".join(b64decode(str(piece), validate=True) for piece in visit.form.getlist("piece"))
    except ValueError:
        raise Invalid("File", "choose it again") from None


def _in_plain_words(error: Invalid) -> Invalid:
    """The API names fields as programs know them, and the page as its own headings do."""
    field, problem = error.field, error.problem
    for pattern, plain in _PLAIN_WORDS:
        field, problem = re.sub(pattern, plain, field), re.sub(pattern, plain, problem)
    return Invalid(field[:1].upper() + field[1:], problem)
