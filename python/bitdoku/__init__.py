"""A very fast batch Sudoku solver. See docs/python.md."""

from typing import TYPE_CHECKING

from bitdoku._core import STATUS_NAMES, VERSION, Error

__version__ = VERSION
__all__ = [
    "STATUS_NAMES",
    "Columns",
    "Error",
    "Puzzles",
    "Solved",
    "analyze",
    "count",
    "explain",
    "generate",
    "run",
    "shuffle",
    "solve",
    "validate",
    "vicinity",
]
_NAMES = [*__all__, "filter"]  # which `import *` must not put in place of the built-in

if TYPE_CHECKING:
    from bitdoku._api import analyze, count, explain, generate, run, shuffle, solve, validate
    from bitdoku._arrays import Puzzles
    from bitdoku._mining import filter as filter
    from bitdoku._mining import vicinity
    from bitdoku._results import Columns, Solved
else:
    # Importing NumPy takes far longer than most runs of the command, which has no need of it.
    def __getattr__(name):
        if name not in _NAMES:
            raise AttributeError(f"module 'bitdoku' has no attribute {name!r}")
        import bitdoku._api as _api

        globals()[name] = getattr(_api, name)
        return globals()[name]

    def __dir__():
        return [*_NAMES, "__version__"]
