"""Routes for bringing judgments in as files, and taking data away."""

from ariel.api.callers import keyed_router

router = keyed_router("files")
