"""The questions that wait for a user."""
