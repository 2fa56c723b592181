"""Checks: a whole tool call is read, decided as its flows, and asked about in one question."""
