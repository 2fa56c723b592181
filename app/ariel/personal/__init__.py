"""Ariel on one person's own computer, in front of their assistants."""
