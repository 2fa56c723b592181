"""The TOML file that says what each tool's arguments carry."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, ValidationError, model_validator

from ariel_client import paths
from ariel_client.mcp.errors import SetupError
from ariel_client.mcp.schemas import arguments_of

MAX_TERM = 500
Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TERM)]
Listed = BeforeValidator(lambda given: given if isinstance(given, list) else [given])

# With one of these, a schema can take arguments that its `properties` do not list.
OPEN_SCHEMA = ("additionalProperties", "patternProperties", "$ref", "allOf", "anyOf", "oneOf", "if")


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            raise ValueError("must be a table")
        for key in table:
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}{_hint(key, cls.model_fields)}")
        return table


def _flattened(table: Any) -> Any:
    """TOML reads `sends.guest.phone` as a table in a table."""
    if not isinstance(table, dict):
        return table
    flat: dict[str, Any] = {}
    for key, value in table.items():
        nested = isinstance(value, dict) and value
        flat |= {f"{key}.{path}": each for path, each in _flattened(value).items()} if nested else {key: value}
    return flat


class Declaration(Table):
    sends: Annotated[dict[str, Annotated[list[Term], Listed]], BeforeValidator(_flattened)] = {}
    not_personal: Annotated[list[str], Listed] = []
    to: Term | None = None
    to_argument: Annotated[list[str], Listed] = []
    tool_argument: str | None = None
    role: Term | None = None
    purpose: Term | None = None
    subject: Term = "user"

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.to is not None and self.to_argument:
            raise ValueError("give `to` or `to_argument`, not both")
        if both := sorted(self.sends.keys() & self.not_personal):
            raise ValueError(f"{both[0]!r} is in both `sends` and `not_personal`")
        return self

    @property
    def arguments(self) -> list[str]:
        return [*self.sends, *self.not_personal, *self.to_argument, *filter(None, [self.tool_argument])]


class Declarations(Table):
    name: Term | None = None
    tools: dict[str, Declaration] = {}

    def mismatches(self, schemas: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
        """What is declared, but missing from the server's input schemas, which are given by tool."""
        for tool, declaration in self.tools.items():
            if tool not in schemas:
                yield f"The server has no tool {tool!r}{_hint(tool, schemas)}"
            elif all(schemas[tool].get(keyword, False) is False for keyword in OPEN_SCHEMA):
                known = arguments_of(schemas[tool])
                for argument in declaration.arguments:
                    if not any(paths.below([argument], name) for name in known):
                        yield f"The tool {tool!r} has no argument {argument!r}{_hint(argument, known)}"


def read(path: Path) -> Declarations:
    try:
        return Declarations.model_validate(tomllib.loads(path.expanduser().read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8. Save it with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            where = ".".join(key for key in fault["loc"] if isinstance(key, str)) or "the top level"
            faults.append(f"{path}, at {where}: {fault['msg'].removeprefix('Value error, ')}")
        raise SetupError("\n".join(faults)) from None


def _hint(word: str, known: Collection[str]) -> str:
    if close := get_close_matches(word, known, n=1):
        return f". Did you mean {close[0]!r}?"
    return f". There are: {', '.join(map(repr, known)) or 'none'}."
