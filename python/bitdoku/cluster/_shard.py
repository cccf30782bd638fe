"""One shard: running it on a worker, and the files that it leaves on the shared file system."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bitdoku._core as _core
from bitdoku._files import Files


@dataclass(frozen=True)
class Receipt:
    """Written last, so a shard that has one is finished."""

    exit_code: int
    report: dict[str, Any]
    diagnostics: list[_core.Diagnostic]  # with lines counted from the shard's start
    output_bytes: int


def stamp_of(path: str) -> list[int]:
    """Changes when the file does, and is the same on every machine that mounts it."""
    status = os.stat(path)
    return [status.st_size, status.st_mtime_ns]


def write_json(path: str | Path, value: object) -> None:
    _core.write_file(os.fsencode(path), [json.dumps(value, indent=1).encode() + b"\n"])


class _RenamedFile(Files):
    """Reads the file at `path`, whatever it is called."""

    def __init__(self, path: str) -> None:
        super().__init__()
        self._path = path

    def locate(self, name: str) -> str:
        return self._path


@dataclass(frozen=True)
class Shard:
    arguments: list[str]
    name: str  # of the input, as the user gave it
    path: str  # absolute: workers have other working folders
    stamp: list[int]
    index: int  # from 1, in its file
    count: int
    output: Path
    version: str = _core.VERSION

    def receipt(self) -> Receipt | None:
        try:
            return Receipt(**json.loads(self._receipt_path().read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):  # a crash can leave an empty file
            return None

    def is_finished(self, listed: set[Path]) -> bool:
        """`listed` is what its folder holds."""
        receipt = self.receipt() if {self._receipt_path(), self.output} <= listed else None
        return receipt is not None and self.output.stat().st_size == receipt.output_bytes

    def run(self, threads: int) -> None:
        """May run twice, even at the same time: each file appears whole, with the same rows."""
        if self.version != _core.VERSION:
            raise _core.Error(f"a worker has bitdoku {_core.VERSION}, not {self.version}")
        if not (os.path.exists(self.path) and self.output.parent.is_dir()):
            raise _core.Error(
                f"a worker cannot see {self.path} or {self.output.parent}: all machines must "
                "share them, under the same paths"
            )
        report = self.output.with_suffix(".report")
        arguments: list[str | Path] = [*self.arguments, "--quiet", "--threads", str(threads)]
        arguments += ["--output", self.output, "--report", report]
        if self.count > 1:
            arguments += ["--shard", f"{self.index}/{self.count}"]
        diagnostics: list[_core.Diagnostic] = []
        files = _RenamedFile(self.path)
        exit_code = files.run([*arguments, "--", self.name], diagnostics=diagnostics)
        if stamp_of(self.path) != self.stamp:
            raise _core.Error(f"{self.name} changed during the run")
        size = self.output.stat().st_size
        receipt = Receipt(exit_code, json.loads(report.read_bytes()), diagnostics, size)
        write_json(self._receipt_path(), vars(receipt))

    def _receipt_path(self) -> Path:
        return self.output.with_suffix(".done")
