"""Errors with stable codes. A message goes to the caller and never to a log."""


class ArielError(Exception):
    code = "error"


class Malformed(ArielError):
    code = "malformed"


class Unauthenticated(ArielError):
    code = "unauthenticated"

    def __init__(self, cause: str = "Send a valid key as 'Authorization: Bearer KEY'.") -> None:
        super().__init__(cause)


class Forbidden(ArielError):
    code = "forbidden"


class NotFound(ArielError):
    code = "not_found"

    def __init__(self, noun: str) -> None:
        super().__init__(f"There is no such {noun}.")


class Conflict(ArielError):
    code = "conflict"


class TooLarge(ArielError):
    code = "too_large"


class UnsupportedType(ArielError):
    code = "unsupported_type"


class Invalid(ArielError):
    code = "invalid"

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")
        self.field, self.problem = field, problem


class TooFast(ArielError):
    code = "too_many_requests"

    def __init__(self, seconds: int) -> None:
        super().__init__("This key has made too many requests. Retry after the time in Retry-After.")
        self.seconds = max(1, seconds)


class Unavailable(ArielError):
    code = "unavailable"
