"""`ariel import` and `ariel export`."""


def import_file() -> None:
    raise NotImplementedError


def export_file() -> None:
    raise NotImplementedError
