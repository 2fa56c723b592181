"""Parsing: text goes in, and terms that can be compared come out."""
