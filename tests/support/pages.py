"""Reads pages as a person does."""

import html
import re


def text(answer):
    return " ".join(html.unescape(re.sub("<.*?>", "", answer.text)).split())


def link(answer, words):
    """The address of the first link with these words."""
    return html.unescape(re.search(f'<a [^>]*href="([^"]*)"[^>]*>{words}</a>', answer.text)[1])
