"""The text of the files that a call names."""

import os
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

FILE_BYTES = 10 * 1024 * 1024
MOST_FILES, MOST_CHARACTERS = 50, 100_000  # Of one call. Ariel reads no more.
_LONGEST_NAME = 500


def named_in(value: object, folder: str = ".") -> list[str]:
    """The strings in a call's arguments that are paths of files. A bare word is not taken for one."""
    return [text for text in strings(value) if re.search(r"[./\\]", text) and os.path.isfile(located(text, folder))]


def texts_of(names: Iterable[str], folder: str = ".") -> dict[str, str | None]:
    """None for what is no text or PDF, or does not fit. Ariel takes that as unread content."""
    texts: dict[str, str | None] = {}
    room = MOST_CHARACTERS
    for name in dict.fromkeys(names):
        text = _text_of(located(name, folder)) if len(texts) < MOST_FILES - 1 else None
        texts[name] = text if text is not None and len(text) <= room else None
        room -= len(texts[name] or "")
        if len(texts) == MOST_FILES:
            break
    return texts


def located(name: str, folder: str) -> str:
    path = unquote(name.removeprefix("file://")) if name.startswith("file://") else name
    return os.path.join(folder, os.path.expanduser(os.path.expandvars(path)))


def strings(value: object) -> Iterator[str]:
    """Those short enough to be a path."""
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from strings(member)
    elif isinstance(value, str) and len(value) <= _LONGEST_NAME and value.isprintable():
        yield value


def _text_of(path: str) -> str | None:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > FILE_BYTES:
            return None
        with open(path, "rb") as file:
            data = file.read()
        if data.startswith(b"%PDF"):
            return _text_of_pdf(path)
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except Exception:  # A PDF can be broken in any way.
        return None
    return None if "\0" in text else text


def _text_of_pdf(path: str) -> str | None:
    """A page with no text may be a scan."""
    from pypdf import PdfReader

    reader, pages = PdfReader(path), []
    for page in reader.pages:
        pages.append(page.extract_text())
        if not pages[-1].strip() or sum(map(len, pages)) > MOST_CHARACTERS:
            return None
    filled = [f"{name}: {value}" for name, value in (reader.get_form_text_fields() or {}).items() if value]
    return "\n".join([*pages, *filled])
