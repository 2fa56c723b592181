class SetupError(Exception):
    """Something that the user must mend. The message names it."""
