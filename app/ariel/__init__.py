"""Ariel's public surface is its HTTP API, its command line and its settings. Every module here is internal."""

from importlib.metadata import version

__version__ = version("ariel-privacy")
