"""Scores the engine on people's real judgments, with no server."""
