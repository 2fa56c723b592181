import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from ariel_client import files

PAGE = b"BT /F1 12 Tf 20 100 Td (My passport number is X1234567) Tj ET"


def pdf(content):
    writer = PdfWriter()
    page, stream = writer.add_blank_page(300, 300), ContentStream(None, writer)
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Helvetica")}
    )
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject("/Font"): DictionaryObject({NameObject("/F1"): font})}
    )
    stream.set_data(content)
    page.replace_contents(stream)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("name,city\nZoë,Köln".encode("utf-16"), "name,city\nZoë,Köln"),
        (pdf(PAGE), "My passport number is X1234567"),
        (pdf(b""), None),
        (b"%PDF cut short", None),
        (b"\x89PNG\0\0", None),
        (b"a" * (files.MOST_CHARACTERS + 1), None),
    ],
    ids=["text", "PDF", "scan", "broken", "image", "long"],
)
def test_a_named_file_gives_its_text_or_none(tmp_path, content, text):
    (tmp_path / "a.bin").write_bytes(content)
    named = files.named_in({"to": "a.example", "attach": [{"path": "a.bin"}]}, str(tmp_path))
    assert files.texts_of(named, str(tmp_path)) == {"a.bin": text}
