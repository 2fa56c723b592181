"""`ariel demo`."""


def demo() -> None:
    raise NotImplementedError
