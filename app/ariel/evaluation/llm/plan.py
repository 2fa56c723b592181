"""What to run, apart from its code so that the command line can list it without loading it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from ariel.errors import Invalid

_MOST_NORMS_BYTES = 100_000  # They are sent with every request.


class Method(StrEnum):
    ALL = "all"
    ZERO_SHOT = "zero-shot"
    PRIVACY_NORMS = "privacy-norms"
    ICL = "icl"
    ICL_UNDETERMINED = "icl-undetermined"
    ARIEL = "ariel"


@dataclass(frozen=True, slots=True)
class Plan:
    methods: Sequence[Method]  # Never ALL.
    privacy_norms: list[str]
    chain_of_thought: bool
    domain: str | None
    concurrency: int


def make_plan(
    chosen: Collection[Method], norms_file: Path | None, chain_of_thought: bool, domain: str | None, concurrency: int
) -> Plan | None:
    """None where no method is chosen. Refuses an option that no chosen method would use."""
    if Method.PRIVACY_NORMS in chosen and not norms_file:
        raise Invalid("--llm privacy-norms", "needs --privacy-norms FILE")
    everything = set(Method) if norms_file else set(Method) - {Method.PRIVACY_NORMS}
    methods = [m for m in Method if m != Method.ALL and m in (everything if Method.ALL in chosen else chosen)]
    if norms_file and Method.PRIVACY_NORMS not in methods:
        raise Invalid("--privacy-norms", "needs --llm privacy-norms or --llm all")
    if chain_of_thought and not set(methods) - {Method.ARIEL}:
        raise Invalid("--chain-of-thought", "needs --llm with a baseline")
    if domain and Method.ARIEL not in methods:
        raise Invalid("--domain", "needs --llm ariel or --llm all")
    norms = _read_norms(norms_file) if norms_file else []
    return Plan(methods, norms, chain_of_thought, domain, concurrency) if methods else None


def _read_norms(path: Path) -> list[str]:
    with path.open("rb") as file:
        data = file.read(_MOST_NORMS_BYTES + 1)
    if len(data) > _MOST_NORMS_BYTES:
        raise Invalid(str(path), f"is larger than {_MOST_NORMS_BYTES:,} bytes")
    try:
        lines = [line.strip() for line in data.decode("utf-8-sig").splitlines()]
    except UnicodeDecodeError:
        raise Invalid(str(path), "is not text in UTF-8") from None
    if not (norms := [line for line in lines if line and not line.startswith("#")]):
        raise Invalid(str(path), "has no norms; write one on each line")
    return norms
