"""The longer studies by name, apart from their code so that the command line can list them without loading it."""

from enum import StrEnum


class Study(StrEnum):
    HISTORY = "history"
    ABLATIONS = "ablations"
    LIFE_CYCLE = "life-cycle"
    COLD_START = "cold-start"
    COMMUNITY = "community"
