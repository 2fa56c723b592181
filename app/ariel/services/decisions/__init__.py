"""Decides on flows: snapshot, plan, commit."""
