"""Cutting the inputs into shards, the same way each time."""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import bitdoku._core as _core
from bitdoku._files import Files, encoded, is_parquet
from bitdoku.cluster._request import Request
from bitdoku.cluster._shard import Shard, stamp_of

# Enough shards to keep a cluster busy, each worth the few milliseconds that Dask spends on it.
_USUAL_SHARDS = 256
_SMALLEST_SHARD = 256 << 10
_LARGEST_SHARD = 1 << 30
_MOST_SHARDS = 1 << 30  # that --shard takes
_PLAN_NAME = re.compile(r"plan-[0-9a-f]{16}")


@dataclass(frozen=True)
class Plan:
    folder: Path  # named after all that the shards' outputs depend on
    shards: list[Shard]


def _check_files(request: Request) -> None:
    for name in request.files:
        if not stat.S_ISREG(os.stat(name).st_mode):
            raise _core.Error(f"{name}: workers can read only regular files")
    outputs = [request.output, *filter(None, [request.report])]
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise _core.Error(f"{request.output}: two outputs would go to this file")
    for output in outputs:
        folder = os.path.dirname(os.path.abspath(output))
        if os.path.isdir(output) or not os.path.isdir(folder):
            raise _core.Error(f"{output}: cannot write a file there")
        if os.path.exists(output) and any(os.path.samefile(output, n) for n in request.files):
            raise _core.Error(f"{output}: this output is also an input; write to another file")


def _obstacle(request: Request, name: str) -> str | None:
    """Why the file cannot be cut."""
    if is_parquet(name):
        return None
    obstacle, has_count_line = _core.cutting_of(encoded([*request.arguments, "--", name]))
    if has_count_line and request.arguments[0] == "validate":
        return "no shard could check its count line"
    return obstacle or None


def make_plan(request: Request, tell: Callable[[str], None]) -> Plan:
    _check_files(request)
    # A run on nothing, so that a bad option fails now and not on every worker.
    Files().run([*request.arguments, "--quiet", "--output", os.devnull, os.devnull])
    stamps = [stamp_of(name) for name in request.files]
    usual = sum(size for size, _ in stamps) // _USUAL_SHARDS
    shard_bytes = request.shard_bytes or min(max(usual, _SMALLEST_SHARD), _LARGEST_SHARD)

    inputs = []
    for name, stamp in zip(request.files, stamps, strict=True):
        count = max(1, -(-stamp[0] // shard_bytes))
        if (obstacle := _obstacle(request, name)) and count > 1:
            tell(f"{name} goes whole to one worker: {obstacle}")
            count = 1
        inputs.append((name, os.path.abspath(name), stamp, count))

    extension = _core.format_extension(os.fsencode(request.output))
    if extension in (".gz", ".zst", ".done", ".report"):
        extension = ""
    recipe = json.dumps([_core.VERSION, request.arguments, extension, inputs])
    digest = hashlib.sha256(recipe.encode()).hexdigest()
    folder = Path(request.work_folder).absolute() / f"plan-{digest[:16]}"
    shards = [
        Shard(request.arguments, name, path, stamp, k, count, folder / f"{file}-{k}{extension}")
        for file, (name, path, stamp, count) in enumerate(inputs, 1)
        for k in range(1, count + 1)
    ]

    folder.mkdir(parents=True, exist_ok=True)
    for other in folder.parent.iterdir():
        if other != folder and _PLAN_NAME.fullmatch(other.name):
            tell("the input or the options have changed, so no earlier shard is used")
            shutil.rmtree(other, ignore_errors=True)
    return Plan(folder, shards)
