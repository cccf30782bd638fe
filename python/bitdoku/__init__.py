"""A very fast batch Sudoku solver. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from bitdoku._core import STATUS_NAMES, VERSION, Error

__version__ = VERSION
__all__ = [
    "STATUS_NAMES",
    "Columns",
    "Error",
    "Puzzles",
    "Solved",
    "Transforms",
    "analyze",
    "augment",
    "check_moves",
    "count",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "overlap",
    "run",
    "score",
    "shuffle",
    "sniff",
    "solve",
    "split",
    "stats",
    "validate",
    "vicinity",
]
_NAMES = [*__all__, "filter"]  # which `import *` must not put in place of the built-in
_MODULES = ("_api", "_augment", "_datasets", "_mining", "_score")

if TYPE_CHECKING:
    from bitdoku._api import analyze, count, generate, run, shuffle, solve, validate
    from bitdoku._arrays import Puzzles
    from bitdoku._augment import Transforms, augment
    from bitdoku._datasets import dedupe, explain, minimize, overlap, sniff, split, stats
    from bitdoku._mining import filter as filter
    from bitdoku._mining import vicinity
    from bitdoku._results import Columns, Solved
    from bitdoku._score import check_moves, score
else:
    # Importing NumPy takes far longer than most runs of the command, which has no need of it.
    def __getattr__(name):
        if name not in _NAMES:
            raise AttributeError(f"module 'bitdoku' has no attribute {name!r}")
        modules = (import_module(f"bitdoku.{module}") for module in _MODULES)
        globals()[name] = next(getattr(each, name) for each in modules if hasattr(each, name))
        return globals()[name]

    def __dir__():
        return [*_NAMES, "__version__"]
