"""Pages and redirects are written as if Ariel were at the root. This moves them under the path of ARIEL_PUBLIC_URL."""

import re

from fastapi import Request, Response

# Only a template can write this, since a quotation mark in anyone's text is escaped.
_ADDRESS = re.compile(r'(\s(?:href|src|action|formaction)=")/')


def path_prefix(request: Request) -> str:
    return str(request.state.runtime.settings.path_prefix)


def prefixed_page(request: Request, html: str) -> str:
    prefix = path_prefix(request)
    return _ADDRESS.sub(rf"\g<1>{prefix}/", html) if prefix else html


def prefix_redirect(request: Request, response: Response) -> None:
    if (location := response.headers.get("location", "")).startswith("/"):
        response.headers["location"] = path_prefix(request) + location
