"""The route for a new user's first questions."""

from ariel.api.callers import keyed_router

router = keyed_router("judgments")
