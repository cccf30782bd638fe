from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, TypeAlias, TypedDict

from numpy.typing import NDArray

MISSING: int
MOST_LOCATED: int
NOT_SQUARE: int
STATUS_NAMES: list[str]
VERSION: str

class Error(ValueError): ...

class ItemKind(Enum):
    TEXT = ...
    JSON = ...
    SIGNED = ...
    UNSIGNED = ...

class ColumnType(Enum):
    TEXT = ...
    GRID = ...
    INTEGER = ...
    REAL = ...
    BOOLEAN = ...

class ReadOptions:
    reads_stored: bool
    keeps_fields: bool
    shard: tuple[int, int]

class Diagnostic(TypedDict):
    """As in operations/run/diagnostic.hpp."""

    kind: str
    file: str
    line: int
    subject: str
    detail: str
    count: int
    total: int

_Table: TypeAlias = dict[str, NDArray[Any]]

# Operations on arrays. `call` is a bitdoku._call.Call.
def solve(call: object, first: bool, solutions: NDArray[Any], codes: NDArray[Any], /) -> None: ...
def count(call: object, limit: int | None, /) -> _Table: ...
def validate(
    call: object, allow: str | None, require: str | None, ratings: list[float], tolerance: str, /
) -> _Table: ...
def analyze(call: object, /) -> _Table: ...
def explain(call: object, rows: int, scale: str, /) -> list[str | None]: ...
def generate(
    call: object,
    count: int,
    seed: int,
    symmetry: str | None,
    clues: str | None,
    rating: str | None,
    er: str | None,
    grade: str | None,
    attempts: int | None,
    pattern: str | None,
    /,
) -> _Table: ...
def shuffle(call: object, copies: int, seed: int, /) -> _Table: ...
def vicinity(
    call: object,
    off: int,
    on: int,
    same_pattern: bool,
    minimal: bool,
    conditions: list[str],
    rounds: int,
    limit: int | None,
    time_limit: float,
    /,
) -> _Table: ...
def filter(call: object, conditions: list[str], by: str, sort: str, reverse: bool, /) -> _Table: ...

# The command line. `files` is a bitdoku._files.Files.
def run(
    arguments: Sequence[bytes],
    files: object,
    as_program: bool,
    diagnostics: list[Diagnostic] | None,
    /,
) -> int: ...
def describe(diagnostic: Diagnostic, is_quiet: bool, /) -> str | None: ...
def flags_of(command: str, /) -> list[tuple[list[str], str, str]]: ...
def layout_of(arguments: Sequence[bytes], /) -> tuple[str, str, list[str]]: ...
def cutting_of(arguments: Sequence[bytes], /) -> tuple[str, bool]: ...
def add_reports(reports: Sequence[str], /) -> str: ...

# Files.
def write_file(path: bytes, pieces: Iterable[bytes], /) -> None: ...
def format_extension(path: bytes, /) -> str: ...
def find_columns(
    names: list[str], rows: list[list[bytes]], options: ReadOptions, /
) -> tuple[str, str | None, str | None]: ...
