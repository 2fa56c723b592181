"""Reads pages as a person does."""

import html
import re


def text(answer):
    return " ".join(html.unescape(re.sub("<.*?>", "", answer.text)).split())
