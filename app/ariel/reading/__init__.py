"""Finds what is personal in the arguments of a tool call. Nothing here keeps, logs or sends a value."""
